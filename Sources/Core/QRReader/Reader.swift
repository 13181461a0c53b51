/// Finds and decodes the QR codes in a picture.
package struct Reader: Sendable {
    /// Judges a code's bytes: true if they are the caller's and their own checksum holds, false if they are the
    /// caller's and it fails, nil if they are not the caller's. Bytes that are vouched for are accepted with less
    /// of the error correction held back as a check.
    package typealias Vouch = @Sendable ([UInt8]) -> Bool?

    let runner: Runner
    let vouch: Vouch

    /// `runner` may work on several codes of one picture at once. The reading is the same either way.
    package init(runner: Runner = .plain, vouch: @escaping Vouch = { _ in nil }) {
        (self.runner, self.vouch) = (runner, vouch)
    }

    /// Reads `image`. If it is asked to stop, it returns early with what was read so far.
    package func read(_ image: GrayImage) -> Reading {
        guard min(image.width, image.height) >= Pyramid.smallestSide else {
            return Reading(symbols: [], unread: [], mayHaveMissed: false)
        }
        var search = Search(image, reader: self)
        return search.run()
    }
}
