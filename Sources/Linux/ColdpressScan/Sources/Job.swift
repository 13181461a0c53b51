/// One piece of a scan.
enum Job: Sendable {
    /// A picture, or one page of a file that has pages. `open` reads no more than its header.
    case picture(name: String, page: Int?, isAlone: Bool, open: @Sendable () throws -> any Picture)
    case text(name: String, lines: @Sendable () throws -> [String])
    /// Frames, which are read in turn, since what one gives decides whether the next is worth reading.
    case film(name: String, open: @Sendable () throws -> any Film)
    case unreadable(String, ColdpressError)

    var name: String {
        switch self {
        case .picture(let name, _, _, _), .text(let name, _), .film(let name, _), .unreadable(let name, _):
            name
        }
    }

    /// The jobs that one file makes.
    static func all(in entry: FolderWalk.Entry) -> AnySequence<Job> {
        do {
            let spool = try entry.source.get().spool(named: entry.name)
            let content = try FileKind(of: spool)
            guard case .zip = content else {
                return AnySequence(try jobs(in: spool, content: content, wasNamed: entry.wasNamed))
            }
            guard !entry.isInArchive else { throw UnreadKind.innerZIP.refusal(of: entry.name) }
            let file = try spool.whole()
            // Bytes that cannot be read fail the archive's own checksums.
            let zip = try ZIPReader(
                name: entry.name, size: Int64(file.count), mostMemberBytes: ScanLimits.heldBytes
            ) {
                _ = try? file.read(at: Int($0), into: $1)
            }
            let members = IteratorSequence(zip).lazy.map { member in
                FolderWalk.Entry(
                    name: member.name, source: member.content.map { .bytes($0, name: member.name) },
                    wasNamed: false,
                    isInArchive: true)
            }
            return AnySequence(members.lazy.flatMap { all(in: $0) })
        } catch {
            return AnySequence([.unreadable(entry.name, ColdpressError(error, reading: entry.name))])
        }
    }

    private static func jobs(in spool: Spool, content: FileKind, wasNamed: Bool) throws -> [Job] {
        let name = spool.name
        // One job at most takes the spool, and nothing else touches it from then on.
        nonisolated(unsafe) let spool = spool
        func paged<Page: Sendable>(_ pages: [Page], _ open: @escaping @Sendable (Page) throws -> any Picture)
            -> [Job]
        {
            pages.enumerated().map { index, page in
                .picture(name: name, page: index + 1, isAlone: wasNamed && pages.count == 1) {
                    try open(page)
                }
            }
        }

        if case .map = content, !wasNamed { return [] }
        if content.isClutter(at: name), !wasNamed { return [] }
        if let open = content.opener {
            if try FrameStream.isSeveralPictures(spool) { return [.film(name: name) { FrameStream(spool) }] }
            let file = try spool.whole()
            // Frames that are too large to be taken from a pipe one by one show only now.
            if spool.isPipe, try FrameStream.isSeveralPictures(Spool(file)) {
                return [.film(name: name) { FrameStream(Spool(file)) }]
            }
            return [.picture(name: name, page: nil, isAlone: wasNamed) { try open(file) }]
        }
        switch content {
        case .tiff:
            let file = try spool.whole()
            return paged(try TIFFPicture.pageOffsets(in: file)) { try TIFFPicture(file, pageOffset: $0) }
        case .pdf:
            let file = try PDFFile.mended(spool.whole())
            let pages = paged(try PDFPage.all(in: file)) { try PDFPicture(file, page: $0) }
            guard PDFPage.hasAttachments(file) else { return pages }
            return pages + [.unreadable(name, ColdpressError(.unsupported, .attachmentsUnread(pdf: name)))]
        case .text: return [.text(name: name) { try lines(of: spool) }]
        case .y4m: return [.film(name: name) { try Y4MStream(spool) }]
        case .video(let container):
            let file = try spool.whole().asFile()
            return [.film(name: name) { try Video(file, container: container, wasNamed: wasNamed) }]
        case .other(let kind): throw kind.refusal(of: name)
        default: throw UnreadKind.unknownFile.refusal(of: name)
        }
    }

    private static func lines(of spool: Spool) throws -> [String] {
        try TextLines.all(name: spool.name, size: spool.knownCount) { try spool.take(1 << 16) }
    }
}
