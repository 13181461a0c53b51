/// Finds and decodes the QR codes in a picture.
package struct Reader: Sendable {
    package struct Options: Sendable {
        /// How many codes of one picture are worked on at once.
        package var jobs: Int
        /// Judges a code's bytes: true if they are the caller's and their own checksum holds, false if
        /// they are the caller's and it fails, nil if they are not the caller's. Bytes that are vouched for
        /// are accepted with less of the error correction held back as a check.
        package var vouch: @Sendable ([UInt8]) -> Bool?

        package init(jobs: Int = 1, vouch: @escaping @Sendable ([UInt8]) -> Bool? = { _ in nil }) {
            self.jobs = jobs
            self.vouch = vouch
        }
    }

    private let options: Options

    package init(_ options: Options = Options()) {
        self.options = options
    }

    /// Reads `image`. If the task is cancelled, returns early with what was read so far.
    package func read(_ image: GrayImage) async -> Reading {
        guard min(image.width, image.height) >= Pyramid.smallestSide else {
            return Reading(symbols: [], unread: [], mayHaveMissed: false)
        }
        var search = Search(image, options: options)
        return await search.run()
    }
}
