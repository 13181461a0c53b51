/// Makes a PDF that viewers show into one that Poppler's programs take.
enum PDFFile {
    /// The file itself, or a copy in memory: without what stands before a late header, and with the height
    /// of each JPEG that gives it only at its end.
    static func mended(_ file: SourceBytes) throws -> File {
        let head = try file.read(at: 0, count: PDFHeader.mostLeadingBytes)
        let start = PDFHeader.start(ofPDF: head)
        guard file.count <= ScanLimits.heldBytes else { return try file.asFile() }
        let heights = try JPEGLayout.lateHeights(inPDF: file, size: file.count, atMost: ScanLimits.pages + 1)
        guard heights.count <= ScanLimits.pages else { throw ColdpressError.tooManyPages(file.name) }
        guard start > 0 || !heights.isEmpty else { return try file.asFile() }
        var bytes = try file.held()
        for (offset, height) in heights where offset + 2 <= bytes.count {
            (bytes[offset], bytes[offset + 1]) = (UInt8(height >> 8), UInt8(height & 0xFF))
        }
        let copy = try File.inMemory(name: file.name)
        try bytes.dropFirst(start).withUnsafeBytes { try copy.write($0) }
        return copy
    }
}
