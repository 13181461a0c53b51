/// One piece of a scan that can run beside the others.
enum Job: Sendable {
    /// A picture, or one page of a file that has pages. `open` reads no more than its header.
    case picture(name: String, page: Int?, isAlone: Bool, open: @Sendable () throws -> any Picture)
    case text(name: String, lines: @Sendable () throws -> [String])
    case unreadable(String, ColdpressError)

    var name: String {
        switch self {
        case .picture(let name, _, _, _), .text(let name, _), .unreadable(let name, _): name
        }
    }

    /// The jobs that one file makes. `pdfResolution` is as in `SourceReader`.
    static func all(in entry: FolderWalk.Entry, pdfResolution: Int?) -> [Job] {
        do {
            return try jobs(
                in: entry.source.get(), name: entry.name, wasNamed: entry.wasNamed,
                pdfResolution: pdfResolution)
        } catch {
            return [.unreadable(entry.name, ColdpressError(error, reading: entry.name))]
        }
    }

    private static func jobs(in source: Source, name: String, wasNamed: Bool, pdfResolution: Int?) throws
        -> [Job]
    {
        // Of a pipe, `bytes` are only the first, until it is known to be worth holding.
        let (bytes, pipe) = try start(of: source, name: name)
        let head = try bytes.read(at: 0, count: Content.headBytes)
        func seekable() throws -> SourceBytes {
            try pipe.map { try SourceBytes(held($0, after: head)) } ?? bytes
        }
        func single(_ open: @escaping @Sendable (SourceBytes) throws -> any Picture) throws -> [Job] {
            let file = try seekable()
            return [.picture(name: name, page: nil, isAlone: wasNamed) { try open(file) }]
        }
        func paged<Page: Sendable>(_ pages: [Page], _ open: @escaping @Sendable (Page) throws -> any Picture)
            -> [Job]
        {
            pages.enumerated().map { index, page in
                .picture(name: name, page: index + 1, isAlone: wasNamed && pages.count == 1) {
                    try open(page)
                }
            }
        }

        switch Content(head: head) {
        case .jpeg: return try single { try JPEGPicture($0) }
        case .map where !wasNamed: return []
        case .png, .map: return try single { try PNGPicture($0) }
        case .webp: return try single { try WebPPicture($0) }
        case .heif: return try single { try HEIFPicture($0) }
        case .bmp: return try single { try BMPPicture($0) }
        case .pnm: return try single { try PNMPicture($0) }
        case .tiff:
            let file = try seekable()
            return paged(try TIFFPicture.pageOffsets(in: file)) { try TIFFPicture(file, pageOffset: $0) }
        case .pdf:
            let file = try seekable().asFile()
            return paged(try PDFPage.all(in: file)) { try PDFPicture(file, page: $0, dpi: pdfResolution) }
        case .text: return [.text(name: name) { try lines(of: bytes, then: pipe) }]
        case .clutter where !wasNamed: return []
        case .clutter: throw unsupported(name, what: "not a picture, a PDF or text")
        case .other(let what): throw unsupported(name, what: what)
        }
    }

    /// A source's bytes or, if more are to come down a pipe, the first of them and the pipe.
    private static func start(of source: Source, name: String) throws -> (SourceBytes, File?) {
        guard case .open(let file) = source else {
            guard case .bytes(let bytes, _) = source else { preconditionFailure("The walk opens every path") }
            return (SourceBytes(bytes, name: name), nil)
        }
        guard try file.status().kind != .file else { return (try SourceBytes(file), nil) }
        var head: [UInt8] = []
        while head.count < Content.headBytes {
            let more = try file.read(upTo: Content.headBytes - head.count)
            // A terminal that has had its Ctrl-D would wait for another if it were read again.
            guard !more.isEmpty else { return (SourceBytes(head, name: name), nil) }
            head += more
        }
        return (SourceBytes(head, name: name), file)
    }

    private static func lines(of bytes: SourceBytes, then pipe: File?) throws -> [String] {
        var offset = 0
        return try TextLines.all(name: bytes.name, size: bytes.count) {
            let piece = try bytes.read(at: offset, count: 1 << 16)
            offset += piece.count
            return piece.isEmpty ? try pipe?.read(upTo: 1 << 16) ?? [] : piece
        }
    }

    /// All that comes down a pipe, as a file in memory.
    static func held(_ pipe: File, after head: [UInt8]) throws -> File {
        let file = try File.inMemory(name: pipe.name)
        var (bytes, count) = (head, 0)
        while !bytes.isEmpty {
            count += bytes.count
            guard count <= ScanLimits.heldBytes else {
                throw ColdpressError.tooManyBytes(pipe.name, limit: ScanLimits.heldBytes)
            }
            try file.write(bytes)
            bytes = try pipe.read(upTo: 1 << 16)
        }
        return file
    }

    private static func unsupported(_ name: String, what: String) -> ColdpressError {
        ColdpressError(
            .unsupported, "Passed over \(name): it is \(what).",
            hint: "If it shows sheets, save them as JPEG, PNG, HEIC, WebP, TIFF, BMP, PNM or PDF.")
    }
}
