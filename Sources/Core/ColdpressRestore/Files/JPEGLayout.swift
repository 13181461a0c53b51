/// What the segments of one JPEG say, and where it ends. No pixels are decoded.
package struct JPEGLayout {
    package struct Frame {
        /// The most pixels a side that libjpeg takes.
        static let longestSide = 65_500

        package let (width, height, components): (Int, Int, Int)
        /// Where the two bytes of the height are.
        package let heightOffset: Int
        package let isProgressive: Bool
        /// False for lossless, hierarchical and 12-bit files, which few programs show.
        package let isOrdinary: Bool

        package var pixels: Int { width * height }
        /// A sheet feeder starts a file before it knows how long the sheet is, and writes 0 or 65,535.
        package var hasHeight: Bool { (1...Self.longestSide).contains(height) }
    }

    /// No sheet in a feeder is more than this many times as long as it is wide.
    private static let tallestShape = 2
    private static let (startOfImage, endOfImage, numberOfLines): (UInt8, UInt8, UInt8) = (0xD8, 0xD9, 0xDC)
    private static let (exifSegment, multiPictureSegment): (UInt8, UInt8) = (0xE1, 0xE2)
    private static let (startOfScan, adobeSegment): (UInt8, UInt8) = (0xDA, 0xEE)

    package private(set) var frame: Frame?
    package private(set) var orientation = Orientation.upright
    /// The height that is given after the first scan, if one is.
    package private(set) var lateHeight: Int?
    /// Whether what follows it is its own gain map, depth map or preview.
    package private(set) var hasCompanions = false
    /// The offset after its end marker; without one, that of the next JPEG or of the end of the bytes.
    package private(set) var end: Int
    /// Whether it has its end marker.
    package private(set) var isClosed = false
    /// The scans of a progressive file that hold only details of its second and third components.
    private var laterScans: [Range<Int>] = []
    /// Whether those are sure to be colour alone: they are numbered as JFIF's, and Adobe's segment has no say.
    private var (hasUsualComponents, hasAdobeSegment) = (false, false)

    /// Looks at the JPEG that begins at `start`, and not far beyond the offset `limit`.
    package init<File: Peekable>(_ file: File, from start: Int = 0, limit: Int) throws(File.Failure) {
        end = start + 2
        var laterScan: Int?
        while end < limit, let marker = try nextMarker(in: file, limit: limit) {
            if let start = laterScan.take() { laterScans.append(start..<end) }
            if marker == Self.startOfImage, frame != nil { return }
            end += 2
            if marker == Self.endOfImage, frame != nil {
                isClosed = true
                // Some feeders give the height only after the end marker.
                if frame?.hasHeight == false, lateHeight == nil,
                    case let rest = try file.peek(at: end, count: 6),
                    rest.starts(with: [0xFF, Self.numberOfLines])
                {
                    note(Self.numberOfLines, body: Array(rest.dropFirst(4)))
                }
                return
            }
            guard marker != Self.startOfImage, marker != Self.endOfImage,
                let length = try file.peek(at: end, count: 2).integer(at: 0, bytes: 2, bigEndian: true)
            else { continue }
            let body = try file.peek(at: end + 2, count: max(0, length - 2))
            note(marker, body: body)
            if marker == Self.startOfScan, body.count == 6, body[1] > 1, body[3] > 0 { laterScan = end - 2 }
            end += length
        }
    }

    /// Writes the true height into the header of `bytes`, which are this JPEG's, and returns it. Nil without a frame.
    @discardableResult
    package func mendHeight(in bytes: inout [UInt8]) -> Int? {
        guard let frame else { return nil }
        // A feeder's file that has lost its end has no height at all. Rows that are not there stay blank.
        let guess = min(
            Self.tallestShape * frame.width, Limits.pixels / max(1, frame.width), Frame.longestSide)
        let height = lateHeight ?? (frame.hasHeight ? frame.height : guess)
        if height != frame.height {
            (bytes[frame.heightOffset], bytes[frame.heightOffset + 1]) = (
                UInt8(height >> 8), UInt8(height & 0xFF)
            )
        }
        return height
    }

    /// Takes out of `bytes`, which are this JPEG's, what grey pixels do not need. That saves a quarter of the decoding.
    package func dropColour(in bytes: inout [UInt8]) {
        guard frame?.isProgressive == true, isClosed, hasUsualComponents, !hasAdobeSegment else { return }
        var (kept, start) = ([UInt8](), 0)
        for scan in laterScans {
            kept += bytes[start..<scan.lowerBound]
            start = scan.upperBound
        }
        bytes = kept + bytes[start..<end]
    }

    /// Moves `end` to the next marker, over coded data and the restart markers in it.
    private mutating func nextMarker<File: Peekable>(in file: File, limit: Int) throws(File.Failure) -> UInt8?
    {
        var piece = try file.peek(at: end, count: 2)
        while piece.count >= 2, end < limit {
            if let index = piece.withUnsafeBufferPointer(Self.firstMarker) {
                end += index
                return piece[index + 1]
            }
            end += piece.count - 1
            piece = try file.piece(at: end, least: 2)
        }
        end += piece.count
        return nil
    }

    private static func firstMarker(in bytes: UnsafeBufferPointer<UInt8>) -> Int? {
        /// 1 for 0xFF and then 0xC0 to 0xFE, other than the restart markers 0xD0 to 0xD7; else 0.
        @inline(__always) func mark(_ index: Int) -> UInt8 {
            let (first, second) = (bytes[index], bytes[index &+ 1])
            return (first == 0xFF ? 1 : 0) & (second &- 0xC0 < 0x3F ? 1 : 0) & (second & 0xF8 != 0xD0 ? 1 : 0)
        }
        // A stretch is ruled out by a loop that has no branch, and so gets vector instructions.
        let (stretchBytes, last) = (512, bytes.count - 1)
        for start in stride(from: 0, to: last, by: stretchBytes) {
            let stretch = start..<min(start + stretchBytes, last)
            var marks: UInt8 = 0
            for index in stretch { marks |= mark(index) }
            if marks != 0 { return stretch.first { mark($0) != 0 } }
        }
        return nil
    }

    private mutating func note(_ marker: UInt8, body: [UInt8]) {
        let exif = Array("Exif\0\0".utf8)
        if marker == Self.numberOfLines {
            let height = body.integer(at: 0, bytes: 2, bigEndian: true) ?? 0
            if lateHeight == nil, (1...Frame.longestSide).contains(height) { lateHeight = height }
        } else if marker == Self.adobeSegment {
            hasAdobeSegment = true
        } else if frame != nil {
            return
        } else if marker == Self.exifSegment, body.starts(with: exif) {
            orientation = Orientation(exif: Array(body.dropFirst(exif.count)))
        } else if marker == Self.multiPictureSegment, body.starts(with: "MPF\0".utf8) {
            hasCompanions = true
        } else if marker <= 0xCF, ![0xC4, 0xC8, 0xCC].contains(marker), body.count >= 6 {
            let field = body.prefix(6).map(Int.init)
            hasUsualComponents = body.count == 15 && (body[6], body[9], body[12]) == (1, 2, 3)
            frame = Frame(
                width: field[3] << 8 | field[4], height: field[1] << 8 | field[2], components: field[5],
                heightOffset: end + 3, isProgressive: marker & 3 == 2,
                isOrdinary: marker & 7 <= 2 && field[0] == 8)
        }
    }
}

extension JPEGLayout {
    /// For each JPEG in a PDF that gives its height only at its end: that height, and where it belongs.
    package static func lateHeights<File: Peekable>(inPDF file: File, size: Int, atMost most: Int)
        throws(File.Failure) -> [(offset: Int, height: Int)]
    {
        let pieceBytes = 1 << 16
        var heights: [(offset: Int, height: Int)] = []
        var offset = 0
        while offset < size, heights.count < most {
            let piece = try file.peek(at: offset, count: pieceBytes + 3)
            // A stream's data follows the end of a line.
            let found = piece.indices.dropLast(3).first {
                piece[$0 + 1] == 0xFF && piece[$0 + 2] == startOfImage && piece[$0 + 3] == 0xFF
                    && (piece[$0] == 0x0A || piece[$0] == 0x0D)
            }
            guard let start = found.map({ offset + $0 + 1 }) else {
                offset += pieceBytes
                continue
            }
            let jpeg = try JPEGLayout(file, from: start, limit: size)
            if let frame = jpeg.frame, !frame.hasHeight, let height = jpeg.lateHeight {
                heights.append((frame.heightOffset, height))
            }
            offset = jpeg.end
        }
        return heights
    }
}
