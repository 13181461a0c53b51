import ColdpressBase

/// One piece of a scan that can run beside the others.
enum Job: Sendable {
    /// A picture, or one page of a file that has pages. `open` reads no more than its header.
    case picture(name: String, page: Int?, isAlone: Bool, open: @Sendable () throws -> any Picture)
    /// A text file, of which `head` has been read already.
    case text(File, head: [UInt8])
    case unreadable(String, ColdpressError)

    var name: String {
        switch self {
        case .picture(let name, _, _, _), .unreadable(let name, _): name
        case .text(let file, _): file.name
        }
    }

    /// The jobs that one file makes. `pdfResolution` is as in `Scanner`.
    static func all(in entry: FolderWalk.Entry, pdfResolution: Int?) -> [Job] {
        do {
            return try jobs(in: entry.file.get(), wasNamed: entry.wasNamed, pdfResolution: pdfResolution)
        } catch {
            return [.unreadable(entry.name, ColdpressError(error, reading: entry.name))]
        }
    }

    private static func jobs(in input: File, wasNamed: Bool, pdfResolution: Int?) throws -> [Job] {
        let isRegular = try input.status().kind == .file
        if isRegular { try input.rewind() }
        var head: [UInt8] = []
        var hasEnded = false
        while head.count < Content.headBytes, !hasEnded {
            let more = try input.read(upTo: Content.headBytes - head.count)
            head += more
            hasEnded = more.isEmpty
        }

        func seekable() throws -> File { isRegular ? input : try held(input, after: head) }
        func single(_ open: @escaping @Sendable (File) throws -> any Picture) throws -> [Job] {
            let file = try seekable()
            return [.picture(name: input.name, page: nil, isAlone: wasNamed) { try open(file) }]
        }
        func paged<Page: Sendable>(_ pages: [Page], _ open: @escaping @Sendable (Page) throws -> any Picture)
            -> [Job]
        {
            pages.enumerated().map { index, page in
                .picture(name: input.name, page: index + 1, isAlone: wasNamed && pages.count == 1) {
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
            let file = try seekable()
            return paged(try PDFPage.all(in: file)) { try PDFPicture(file, page: $0, dpi: pdfResolution) }
        case .text:
            // A terminal that has had its Ctrl-D would wait for another if it were read again.
            return [.text(hasEnded && !isRegular ? try .inMemory(name: input.name) : input, head: head)]
        case .clutter where !wasNamed: return []
        case .clutter: throw unsupported(input.name, what: "not a picture, a PDF or text")
        case .other(let what): throw unsupported(input.name, what: what)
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
