/// What the segments of one JPEG say, and where it ends. No pixels are decoded.
struct JPEGLayout {
    struct Frame {
        /// The most pixels a side that libjpeg takes.
        static let longestSide = 65_500

        let (width, height, components): (Int, Int, Int)
        /// Where the two bytes of the height are.
        let heightOffset: Int
        let isProgressive: Bool
        /// False for lossless, hierarchical and 12-bit files, which few programs show.
        let isOrdinary: Bool

        var pixels: Int { width * height }
        /// A sheet feeder starts a file before it knows how long the sheet is, and writes 0 or 65,535.
        var hasHeight: Bool { (1...Self.longestSide).contains(height) }
    }

    private static let (startOfImage, endOfImage, numberOfLines): (UInt8, UInt8, UInt8) = (0xD8, 0xD9, 0xDC)
    private static let (exifSegment, multiPictureSegment): (UInt8, UInt8) = (0xE1, 0xE2)

    private(set) var frame: Frame?
    private(set) var orientation = Orientation.upright
    /// The height that is given after the first scan, if one is.
    private(set) var lateHeight: Int?
    /// Whether what follows it is its own gain map, depth map or preview.
    private(set) var hasCompanions = false
    /// The offset after its end marker; without one, that of the next JPEG or of the end of the bytes.
    private(set) var end: Int
    /// Whether it has its end marker.
    private(set) var isClosed = false

    /// Looks at the JPEG that begins at `start`, and not far beyond the offset `limit`.
    init(_ spool: Spool, from start: Int = 0, limit: Int) throws {
        end = start + 2
        while end < limit, let marker = try nextMarker(in: spool, limit: limit) {
            if marker == Self.startOfImage, frame != nil { return }
            end += 2
            if marker == Self.endOfImage, frame != nil {
                isClosed = true
                // Some feeders give the height only after the end marker.
                if frame?.hasHeight == false, lateHeight == nil,
                    case let rest = try spool.peek(at: end, count: 6),
                    rest.starts(with: [0xFF, Self.numberOfLines])
                {
                    note(Self.numberOfLines, body: Array(rest.dropFirst(4)))
                }
                return
            }
            guard marker != Self.startOfImage, marker != Self.endOfImage,
                let length = try spool.peek(at: end, count: 2).integer(at: 0, bytes: 2, bigEndian: true)
            else { continue }
            note(marker, body: try spool.peek(at: end + 2, count: max(0, length - 2)))
            end += length
        }
    }

    /// Moves `end` to the next marker, over coded data and the restart markers in it.
    private mutating func nextMarker(in spool: Spool, limit: Int) throws -> UInt8? {
        func isMarker(_ first: UInt8, _ second: UInt8) -> Bool {
            first == 0xFF && (0xC0...0xFE).contains(second) && !(0xD0...0xD7).contains(second)
        }
        var piece = try spool.peek(at: end, count: 2)
        while piece.count >= 2, end < limit {
            if let index = piece.indices.dropLast().first(where: { isMarker(piece[$0], piece[$0 + 1]) }) {
                end += index
                return piece[index + 1]
            }
            end += piece.count - 1
            piece = try spool.piece(at: end, least: 2)
        }
        end += piece.count
        return nil
    }

    private mutating func note(_ marker: UInt8, body: [UInt8]) {
        let exif = Array("Exif\0\0".utf8)
        if marker == Self.numberOfLines {
            let height = body.integer(at: 0, bytes: 2, bigEndian: true) ?? 0
            if lateHeight == nil, (1...Frame.longestSide).contains(height) { lateHeight = height }
        } else if frame != nil {
            return
        } else if marker == Self.exifSegment, body.starts(with: exif) {
            orientation = Orientation(exif: Array(body.dropFirst(exif.count)))
        } else if marker == Self.multiPictureSegment, body.starts(with: "MPF\0".utf8) {
            hasCompanions = true
        } else if marker <= 0xCF, ![0xC4, 0xC8, 0xCC].contains(marker), body.count >= 6 {
            let field = body.prefix(6).map(Int.init)
            frame = Frame(
                width: field[3] << 8 | field[4], height: field[1] << 8 | field[2], components: field[5],
                heightOffset: end + 3, isProgressive: marker & 3 == 2,
                isOrdinary: marker & 7 <= 2 && field[0] == 8)
        }
    }
}
