/// Pictures that follow one another in one file or pipe: PNM, JPEG, PNG, BMP or WebP, in any mix.
final class FrameStream: Film {
    /// A picture whose pipe stays open and silent for this long is taken for the first of several.
    private static let patience = Duration.seconds(1)
    /// Bytes that tell a picture's kind, and that even the smallest picture of a code has.
    private static let signatureBytes = 64
    /// Zeros and line ends between two pictures, up to this many, are padding.
    private static let mostPadding = 1 << 12

    let sampleRate: Int? = nil
    private let spool: Spool
    private var count = 0

    var isLive: Bool { spool.isPipe }

    init(_ spool: Spool) {
        self.spool = spool
    }

    /// Whether another picture follows the first, or may yet. Nothing is taken from `spool`.
    static func isSeveralPictures(_ spool: Spool) throws -> Bool {
        guard let (length, jpeg) = try extent(of: kind(at: 0, in: spool), in: spool) else { return false }
        var end = length
        while end <= limit(for: spool), try !spool.peek(at: end - 1, count: 1).isEmpty {
            guard spool.hasInput(at: end, within: patience) else { return true }
            let start = try end + padding(at: end, in: spool)
            let next = try kind(at: start, in: spool)
            guard case .jpeg = next, jpeg?.hasCompanions == true else { return next.opener != nil }
            // A photo's gain map, depth map and preview follow it, and are smaller.
            let companion = try JPEGLayout(spool, from: start, limit: limit(for: spool) + 1)
            guard companion.frame?.pixels ?? 0 < jpeg?.frame?.pixels ?? 0 else { return true }
            end = companion.end
        }
        return false
    }

    func hasFrame(within time: Duration) -> Bool {
        // Padding that has come says nothing about the next frame.
        let waiting = (try? spool.peek(at: 0, count: min(spool.knownCount, Self.mostPadding))) ?? []
        return spool.hasInput(at: waiting.prefix(while: Self.isPadding).count, within: time)
    }

    func next() throws -> Result<Shot, ColdpressError>? {
        try spool.take(Self.padding(at: 0, in: spool))
        guard try !spool.peek(at: 0, count: 1).isEmpty else { return nil }
        let content = try Self.kind(at: 0, in: spool)
        guard let open = content.opener, let length = try Self.extent(of: content, in: spool)?.length else {
            throw ColdpressError(.damaged, .notAFrame(name: spool.name, count: count))
        }
        count += 1
        let name = "\(spool.name), frame \(count)"
        guard length <= Self.limit(for: spool) else {
            throw ColdpressError.tooManyBytes(name, limit: Self.limit(for: spool))
        }
        let bytes = SourceBytes(try spool.take(length), name: name)
        return Result {
            let picture = try open(bytes)
            return Shot(pixels: try picture.decode(), orientation: picture.orientation)
        }.mapError { ColdpressError($0, reading: name) }
    }

    private static func limit(for spool: Spool) -> Int {
        spool.isPipe ? ScanLimits.frameBytes : ScanLimits.heldBytes
    }

    private static func isPadding(_ byte: UInt8) -> Bool { [0x00, 0x0A, 0x0D].contains(byte) }

    private static func padding(at offset: Int, in spool: Spool) throws -> Int {
        try (0..<mostPadding).first { try spool.peek(at: offset + $0, count: 1).first.map(isPadding) != true }
            ?? 0
    }

    private static func kind(at offset: Int, in spool: Spool) throws -> FileKind {
        let head = try spool.peek(at: offset, count: signatureBytes)
        // Only a PNM's header, with its comments, can be longer.
        return FileKind(
            head: head.first == UInt8(ascii: "P")
                ? try spool.peek(at: offset, count: FileKind.headBytes) : head)
    }

    /// The bytes that the first picture in `spool` takes, which may be past the limit. Nil if it does not say.
    private static func extent(of content: FileKind, in spool: Spool) throws -> (
        length: Int, jpeg: JPEGLayout?
    )? {
        func field(at offset: Int, bigEndian: Bool = false) throws -> Int? {
            try spool.peek(at: offset, count: 4).integer(at: 0, bytes: 4, bigEndian: bigEndian)
        }
        var length: Int?
        switch content {
        case .jpeg:
            let layout = try JPEGLayout(spool, limit: limit(for: spool) + 1)
            return (layout.end, layout)
        case .png, .map:
            // After the signature, each chunk is a length, a type, the data and a checksum.
            var (end, isLast) = (8, false)
            while !isLast, end <= limit(for: spool), let count = try field(at: end, bigEndian: true) {
                let type = try spool.peek(at: end + 4, count: 4)
                isLast = type.elementsEqual("IEND".utf8) || type.contains(0)
                end += 12 + count
            }
            length = end
        case .pnm: length = PNMPicture.length(head: try spool.peek(at: 0, count: FileKind.headBytes))
        case .bmp: length = try field(at: 2)
        case .webp: length = try field(at: 4).map { $0 + 8 }
        default: break
        }
        return length.flatMap { $0 > 0 ? ($0, nil) : nil }
    }
}
