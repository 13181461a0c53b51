/// The files in a ZIP archive of pictures, in its own order, each unpacked into memory when its turn comes.
package final class ZIPReader: IteratorProtocol {
    /// A file in the archive, or something to say about one or about the whole.
    package struct Member {
        package let name: String
        package let content: Result<[UInt8], ColdpressError>
    }

    /// The most entries, and the most bytes in all of them once unpacked.
    package static let mostMembers = 10_000
    package static let mostBytes: Int64 = 8 << 30

    /// The files that mark an XPS, Office, OpenDocument or Pages file, which holds its pictures among much else.
    private static let documentMarks: [Path] = ["[Content_Types].xml", "mimetype", "Index/Document.iwa"]
    /// Where a word processor's file keeps its text.
    private static let textMarks: [Path] = ["word/document.xml", "content.xml", "Index/Document.iwa"]
    private static let unpackByHand =
        "Download it again, or unpack it with another program and give the files."

    private let name: String
    private let mostMemberBytes: Int
    /// Nil once the walk is over.
    private var archive: ArchiveReader?
    private var isDocument = false
    private var hasText = false
    private var memberCount = 0
    private var unpackedBytes: Int64 = 0
    private var hasGivenAny = false
    /// What is to be said next.
    private var complaint: Member?

    /// Throws, before anything is unpacked, if the archive's own list is past a limit.
    package init(name: String, size: Int64, mostMemberBytes: Int, source: @escaping ArchiveReader.Source)
        throws(ColdpressError)
    {
        self.name = name
        self.mostMemberBytes = mostMemberBytes
        guard let list = try? ArchiveReader(.zip, size: size, source: source) else { throw damaged }
        var count = 0
        var claimed: Int64 = 0
        while let (entry, size) = try? list.next() {
            count += 1
            claimed += min(Int64(size), Self.mostBytes + 1)
            try checkLimits(members: count, bytes: claimed)
            isDocument = isDocument || Self.documentMarks.contains(entry.path)
            hasText = hasText || Self.textMarks.contains(entry.path)
        }
        archive = try ArchiveReader(.zip, size: size, source: source)
    }

    package func next() -> Member? {
        if let member = complaint.take() { return member }
        guard let archive else { return nil }
        do {
            while let (entry, size) = try nextEntry(in: archive) {
                memberCount += 1
                try checkLimits(members: memberCount, bytes: unpackedBytes)
                guard entry.kind == .file, !entry.path.components.contains(.batchState),
                    let member = try unpack(entry.path, size: size, from: archive) ?? complaint.take()
                else { continue }
                hasGivenAny = true
                return member
            }
            self.archive = nil
            return lastWord.map { Member(name: name, content: .failure($0)) }
        } catch {
            self.archive = nil
            return Member(name: name, content: .failure(error))
        }
    }

    /// What was not read, once all the rest has been.
    private var lastWord: ColdpressError? {
        guard isDocument else {
            let empty = UnreadKind(what: "a ZIP archive with no files in it", hint: UnreadKind.unknown.hint)
            return hasGivenAny ? nil : empty.refusal(of: name)
        }
        let hint =
            "If it holds typed lines or key words, save a copy as plain text (.txt), and give that instead."
        guard hasGivenAny else {
            let kind = UnreadKind(
                what: "an office document with no pictures in it", hint: "\(hint) \(UnreadKind.unknown.hint)")
            return kind.refusal(of: name)
        }
        return hasText
            ? ColdpressError(.unsupported, "Only the pictures in \(name) were read.", hint: hint) : nil
    }

    private func nextEntry(in archive: ArchiveReader) throws(ColdpressError) -> (Archive.Entry, size: Int)? {
        do { return try archive.next() } catch { throw damaged }
    }

    /// Nil for a part of a document that is no picture. Throws what ends the whole walk.
    private func unpack(_ path: Path, size: Int, from archive: ArchiveReader) throws(ColdpressError)
        -> Member?
    {
        guard !archive.isLocked else {
            throw ColdpressError(
                .unsupported, "Cannot read \(name): the ZIP archive is locked with a password.",
                hint: "Unpack it with that password, and give the files.")
        }
        let name = "\(name)/\(path.bytes.isEmpty ? "entry \(memberCount)" : path.description)"
        let tooLarge = Member(name: name, content: .failure(.tooManyBytes(name, limit: mostMemberBytes)))
        guard size <= mostMemberBytes else { return tooLarge }

        var content: [UInt8] = []
        while case let piece = archive.nextPiece(), piece?.isEmpty != true {
            guard let piece, !archive.hasSize || content.count + piece.count <= size else {
                let error = ColdpressError(
                    .damaged,
                    "Cannot unpack all of \(name): it is damaged, ends early or is packed in an unusual way.",
                    hint: Self.unpackByHand)
                complaint = Member(name: name, content: .failure(error))
                if content.isEmpty { return nil }
                break
            }
            if content.isEmpty {
                switch FileKind(head: Array(piece.prefix(FileKind.headBytes))) {
                case .text where isDocument, .other(.unknown) where isDocument: return nil
                // Its start is enough to name it.
                case .other, .zip, .clutter: return Member(name: name, content: .success(piece))
                default: content.reserveCapacity(size)
                }
            }
            content += piece
            unpackedBytes += Int64(piece.count)
            guard content.count <= mostMemberBytes else { return tooLarge }
            try checkLimits(members: memberCount, bytes: unpackedBytes)
        }
        return isDocument && content.isEmpty ? nil : Member(name: name, content: .success(content))
    }

    private func checkLimits(members: Int, bytes: Int64) throws(ColdpressError) {
        guard members > Self.mostMembers || bytes > Self.mostBytes else { return }
        let excess =
            members > Self.mostMembers
            ? "has more entries than the limit of \(Self.mostMembers.grouped)"
            : "unpacks to more than the limit of \(Self.mostBytes.byteSize)"
        throw ColdpressError(
            .overLimit, "\(name) \(excess).", hint: "Unpack the pictures of the pages, and give those.")
    }

    private var damaged: ColdpressError {
        ColdpressError(
            .damaged, "Cannot read all of \(name): the ZIP archive is damaged or ends early.",
            hint: Self.unpackByHand)
    }
}
