/// Makes a PDF that viewers show into one that Poppler's programs take.
enum PDFFile {
    /// How far into a file its header is looked for, behind what mail, web servers and printers put in front.
    private static let mostLeadingBytes = 1 << 16
    private static let pieceBytes = 1 << 16

    /// Where `%PDF-1.7` or the like stands at the end of a line. A text that merely mentions it is no PDF.
    static func headerOffset(in head: [UInt8]) -> Int? {
        head.ranges(of: Array("%PDF-".utf8)).first { mark in
            let rest = head[mark.upperBound...]
            let next = rest.drop { $0 == 0x2E || (0x30...0x39).contains($0) }.drop { $0 == 0x20 }.first
            return [0x31, 0x32].contains(rest.first) && [0x0A, 0x0D, 0x25].contains(next)
        }?.lowerBound
    }

    /// Whether a file, which does not begin like a PDF, has one behind its first bytes.
    static func startsLate(_ spool: Spool) throws -> Bool {
        let head = try spool.peek(at: 0, count: mostLeadingBytes)
        return headerOffset(in: head).map { head[$0...].contains(" obj".utf8) } ?? false
    }

    /// The file itself, or a copy in memory: without what stands before a late header, and with the height
    /// of each JPEG that gives it only at its end.
    static func mended(_ file: SourceBytes) throws -> File {
        let head = try file.read(at: 0, count: mostLeadingBytes)
        let start = head.starts(with: "%PDF-".utf8) ? 0 : headerOffset(in: head) ?? 0
        guard file.count <= ScanLimits.heldBytes else { return try file.asFile() }
        let heights = try missingHeights(in: file)
        guard start > 0 || !heights.isEmpty else { return try file.asFile() }
        var bytes = try file.held()
        for (offset, height) in heights where offset + 2 <= bytes.count {
            (bytes[offset], bytes[offset + 1]) = (UInt8(height >> 8), UInt8(height & 0xFF))
        }
        let copy = try File.inMemory(name: file.name)
        try bytes.dropFirst(start).withUnsafeBytes { try copy.write($0) }
        return copy
    }

    private static func missingHeights(in file: SourceBytes) throws -> [(offset: Int, height: Int)] {
        var heights: [(offset: Int, height: Int)] = []
        var offset = 0
        while offset < file.count {
            let piece = try file.read(at: offset, count: pieceBytes + 3)
            // A stream's data follows the end of a line.
            let found = piece.indices.dropLast(3).first {
                piece[$0 + 1] == 0xFF && piece[$0 + 2] == 0xD8 && piece[$0 + 3] == 0xFF
                    && (piece[$0] == 0x0A || piece[$0] == 0x0D)
            }
            guard let start = found.map({ offset + $0 + 1 }) else {
                offset += pieceBytes
                continue
            }
            let jpeg = try JPEGLayout(Spool(file), from: start, limit: file.count)
            if let frame = jpeg.frame, !frame.hasHeight, let height = jpeg.lateHeight {
                heights.append((frame.heightOffset, height))
            }
            offset = jpeg.end
            guard heights.count <= ScanLimits.pages else { throw ColdpressError.tooManyPages(file.name) }
        }
        return heights
    }
}
