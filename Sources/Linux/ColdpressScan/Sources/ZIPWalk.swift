import CArchive
import Glibc

/// The files in a ZIP archive, in its own order, each unpacked into memory when its turn comes.
///
/// In this module, this type alone touches libarchive.
final class ZIPWalk: IteratorProtocol {
    private struct Member {
        let path: Path
        /// Nil where the archive tells it only after the content.
        let size: Int?
        let isFile: Bool
        let isLocked: Bool
    }

    /// The files that mark an XPS, Office or OpenDocument file, which holds its pictures among much else.
    private static let documentMarks: [Path] = ["[Content_Types].xml", "mimetype"]
    private static let unpackByHand =
        "Download it again, or unpack it with another program and give the folder."

    private let file: File
    private var archive: OpaquePointer?
    private var isDocument = false
    private var (unpackedBytes, members, hasGivenAny) = (0, 0, false)
    /// What is to be said next.
    private var complaint: FolderWalk.Entry?

    /// Throws, before anything is unpacked, if the archive's own list is past a limit.
    init(_ bytes: SourceBytes) throws {
        file = try bytes.asFile()
        try open()
        var (count, claimed) = (0, 0)
        while let member = try? nextMember() {
            (count, claimed) = (count + 1, claimed + min(member.size ?? 0, ScanLimits.zipBytes + 1))
            try checkLimits(members: count, bytes: claimed)
            isDocument = isDocument || Self.documentMarks.contains(member.path)
        }
        try open()
    }

    deinit {
        close()
    }

    func next() -> FolderWalk.Entry? {
        if let entry = complaint.take() { return entry }
        guard archive != nil else { return nil }
        do {
            while !Task.isCancelled, let member = try nextMember() {
                members += 1
                try checkLimits(members: members, bytes: unpackedBytes)
                guard member.isFile, !member.path.description.contains(Path.batchState.description + "/"),
                    let entry = try entry(for: member) ?? complaint.take()
                else { continue }
                hasGivenAny = true
                return entry
            }
            close()
            guard !hasGivenAny else { return nil }
            let what =
                isDocument ? "an office document with no pictures in it" : "a ZIP archive with no files in it"
            throw UnreadKind(what: what, hint: UnreadKind.unknown.hint).refusal(of: file.name)
        } catch {
            close()
            return entry(file.name, .failure(ColdpressError(error, reading: file.name)))
        }
    }

    private func entry(_ name: String, _ source: Result<Source, ColdpressError>) -> FolderWalk.Entry {
        FolderWalk.Entry(name: name, source: source, wasNamed: false, isInArchive: true)
    }

    /// Nil for a part of a document that is no picture. Throws what ends the whole walk.
    private func entry(for member: Member) throws -> FolderWalk.Entry? {
        let name = "\(file.name)/\(member.path)"
        guard !member.isLocked else {
            throw ColdpressError(
                .unsupported, "Cannot read \(file.name): the ZIP archive is locked with a password.",
                hint: "Unpack it with that password, and give the folder.")
        }
        let tooLarge = entry(name, .failure(.tooManyBytes(name, limit: ScanLimits.heldBytes)))
        guard member.size ?? 0 <= ScanLimits.heldBytes else { return tooLarge }

        let held = try File.inMemory(name: name)
        var (piece, count) = ([UInt8](repeating: 0, count: 1 << 16), 0)
        while case let length = archive_read_data(archive, &piece, piece.count), length != 0 {
            guard length > 0, count + length <= member.size ?? .max else {
                let error = ColdpressError(
                    .damaged,
                    "Cannot unpack all of \(name): it is damaged, ends early or is packed in an unusual way.",
                    hint: Self.unpackByHand)
                complaint = entry(name, .failure(error))
                if count == 0 { return nil }
                break
            }
            let isFirst = count == 0
            (count, unpackedBytes) = (count + length, unpackedBytes + length)
            guard count <= ScanLimits.heldBytes else { return tooLarge }
            try checkLimits(members: members, bytes: unpackedBytes)
            try piece.prefix(length).withUnsafeBytes { try held.write($0) }
            guard isFirst else { continue }
            switch FileKind(head: Array(piece.prefix(min(length, FileKind.headBytes)))) {
            case .text where isDocument, .other(.unknown) where isDocument: return nil
            // Its start is enough to name it.
            case .other, .zip, .clutter: return entry(name, .success(.open(held)))
            default: break
            }
        }
        return isDocument && count == 0 ? nil : entry(name, .success(.open(held)))
    }

    private func checkLimits(members: Int, bytes: Int) throws {
        guard members > ScanLimits.zipMembers || bytes > ScanLimits.zipBytes else { return }
        let excess =
            members > ScanLimits.zipMembers
            ? "has more entries than the limit of \(ScanLimits.zipMembers.grouped)"
            : "unpacks to more than the limit of \(ScanLimits.zipBytes.byteSize)"
        throw ColdpressError(
            .overLimit, "\(file.name) \(excess).", hint: "Unpack the pictures of the pages, and give those.")
    }

    private func open() throws {
        close()
        try file.rewind()
        archive = archive_read_new()
        guard archive != nil else { throw ColdpressError(systemCode: ENOMEM, action: "read \(file.name)") }
        archive_read_support_format_zip(archive)
        // Otherwise libarchive looks for what macOS keeps beside each file, and gives up if that is odd.
        archive_read_set_format_option(archive, "zip", "mac-ext", nil)
        guard archive_read_open_fd(archive, file.descriptor, 1 << 16) == ARCHIVE_OK else { throw damaged }
    }

    private func close() {
        if let archive = archive.take() { archive_read_free(archive) }
    }

    private func nextMember() throws -> Member? {
        // libarchive drops a name that the thread's locale cannot spell.
        let locale = character_locale("C.UTF-8")
        let previous = uselocale(locale)
        defer {
            uselocale(previous)
            if let locale { freelocale(locale) }
        }
        var header: OpaquePointer?
        let status = archive_read_next_header(archive, &header)
        guard status != ARCHIVE_EOF else { return nil }
        guard status == ARCHIVE_OK || status == ARCHIVE_WARN, let header else { throw damaged }
        return Member(
            path: archive_entry_pathname(header).map(Path.init(cString:)) ?? Path("entry \(members + 1)"),
            size: archive_entry_size_is_set(header) == 0 ? nil : max(0, Int(archive_entry_size(header))),
            isFile: archive_entry_filetype(header) == S_IFREG,
            isLocked: archive_entry_is_encrypted(header) != 0)
    }

    private var damaged: ColdpressError {
        ColdpressError(
            .damaged, "Cannot read all of \(file.name): the ZIP archive is damaged or ends early.",
            hint: Self.unpackByHand)
    }
}
