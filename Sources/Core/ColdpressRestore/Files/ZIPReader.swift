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
    private static let unpackByHand = String.unpackByHand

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
        guard hasGivenAny else {
            return (isDocument ? UnreadKind.officeWithoutPictures : .emptyZIP).refusal(of: name)
        }
        return isDocument && hasText ? ColdpressError(.unsupported, .onlyPicturesRead(name: name)) : nil
    }

    private func nextEntry(in archive: ArchiveReader) throws(ColdpressError) -> (Archive.Entry, size: Int)? {
        do { return try archive.next() } catch { throw damaged }
    }

    /// Nil for a part of a document that is no picture. Throws what ends the whole walk.
    private func unpack(_ path: Path, size: Int, from archive: ArchiveReader) throws(ColdpressError)
        -> Member?
    {
        guard !archive.isLocked else {
            throw ColdpressError(.unsupported, .zipLocked(name: name))
        }
        let name = "\(name)/\(path.bytes.isEmpty ? String.zipEntry(number: memberCount) : path.description)"
        let tooLarge = Member(name: name, content: .failure(.tooManyBytes(name, limit: mostMemberBytes)))
        guard size <= mostMemberBytes else { return tooLarge }

        var content: [UInt8] = []
        while case let piece = archive.nextPiece(), piece?.isEmpty != true {
            guard let piece, !archive.hasSize || content.count + piece.count <= size else {
                let error = ColdpressError(.damaged, .memberDamaged(name: name), hint: Self.unpackByHand)
                complaint = Member(name: name, content: .failure(error))
                if content.isEmpty { return nil }
                break
            }
            if content.isEmpty {
                switch FileKind(head: Array(piece.prefix(FileKind.headBytes))) {
                case .text where isDocument, .other(.unknownFile) where isDocument: return nil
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
        let excess: Message =
            members > Self.mostMembers
            ? .zipTooManyEntries(name: name, limit: Self.mostMembers)
            : .zipTooManyBytes(name: name, limit: Self.mostBytes.byteSize)
        throw ColdpressError(.overLimit, excess, hint: .unpackPictures)
    }

    private var damaged: ColdpressError {
        ColdpressError(.damaged, .zipDamaged(name: name), hint: Self.unpackByHand)
    }
}
