/// A picture whose header has been read and found within the limits, but whose pixels have not.
protocol Picture {
    /// As stored, before `orientation` is applied.
    var size: PictureSize { get }
    var orientation: Orientation { get }
    /// About how much memory decoding takes beside the grey pixels.
    var workingBytes: Int { get }
    /// The same picture with more pixels, where there is such a thing.
    var finer: (any Picture)? { get }

    /// Whether it is a page that coldpress wrote, and not a picture of paper. `codes` were read from `image`.
    func isOwnFile(_ image: GrayImage, codes: [FoundCode]) -> Bool

    func decode() throws -> Pixels
}

extension Picture {
    var orientation: Orientation { .upright }
    var workingBytes: Int { 0 }
    var finer: (any Picture)? { nil }
    func isOwnFile(_: GrayImage, codes _: [FoundCode]) -> Bool { false }
}

/// A width and height that are positive and within the limit.
package struct PictureSize: Equatable {
    /// No real picture has a longer side, and rows up to this long are cheap to hold.
    private static let longestSide = 1_000_000

    let width: Int
    let height: Int

    var pixels: Int { width * height }

    package init(width: some BinaryInteger, height: some BinaryInteger, name: String) throws(ColdpressError) {
        (self.width, self.height) = (Int(clamping: width), Int(clamping: height))
        guard width > 0, height > 0 else {
            throw .damaged(name, format: "a picture", reason: .hasNoPixels)
        }
        guard max(self.width, self.height) <= Self.longestSide, pixels <= Limits.pixels else {
            throw ColdpressError(
                .overLimit,
                .tooManyPixels(
                    name: name, width: self.width, height: self.height, limit: Limits.pixels / 1_000_000,
                    side: Self.longestSide))
        }
    }

    /// A white picture of this size, as `draw` leaves it.
    func image(_ draw: (UnsafeMutableBufferPointer<UInt8>) throws -> Void) rethrows -> GrayImage {
        var levels = [UInt8](repeating: .max, count: pixels)
        try levels.withUnsafeMutableBufferPointer { try draw($0) }
        return GrayImage(width: width, height: height, pixels: levels)
    }

    /// Row `y` of the pixels that `image` lends.
    func row(_ y: Int, of pixels: UnsafeMutableBufferPointer<UInt8>) -> UnsafeMutableBufferPointer<UInt8> {
        UnsafeMutableBufferPointer(rebasing: pixels[(y * width)..<((y + 1) * width)])
    }
}

extension FileKind {
    /// What reads the header of such a file, if it is a kind that holds one picture.
    var opener: (@Sendable (SourceBytes) throws -> any Picture)? {
        switch self {
        case .jpeg: return { try JPEGPicture($0) }
        case .png, .map: return { try PNGPicture($0) }
        case .webp: return { try WebPPicture($0) }
        case .heif: return { try HEIFPicture($0) }
        case .bmp: return { try BMPPicture($0) }
        case .pnm: return { try PNMPicture($0) }
        default: return nil
        }
    }
}
