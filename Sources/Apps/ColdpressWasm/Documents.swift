// Chosen files become a document. They come in pieces, and those of a large one are held deflated.

/// The files that are on their way in.
private struct Incoming {
    let files: [(entry: Archive.Entry, size: Int)]
    /// Nil for a single file.
    let writer: ArchiveWriter?
    let isLarge: Bool
    var pieces = Pieces()
    /// How many files have begun.
    var begun = 0
    /// How many bytes the last of them still lacks.
    var lacking = 0
}

/// From this many bytes on, the memory that deflated pieces save is worth their time.
private let largeBytes = 16e6

nonisolated(unsafe) private var incoming: Incoming?

extension Core {
    /// Browsers tell no permissions, so all is private.
    static func beginFiles(files: [Wire.ChosenFile], isFolder: Bool) throws(ColdpressError) {
        incoming = nil
        let size = files.reduce(0) { $0 + $1.size + (isFolder ? Double(Archive.blockSize) : 0) }
        guard size <= Double(Limits.documentBytes) else { throw .documentTooLarge(.whatYouChose) }
        var sized: [(entry: Archive.Entry, size: Int)] = []
        for file in files {
            let path = Path(bytes: Array(file.path.utf8))
            if Double(file.head.count) == file.size {
                try Placeholder(named: path)?.refuse(file.head, at: path)
            }
            let modified = Timestamp(milliseconds: file.modified)
            sized.append(
                (Archive.Entry(path: path, kind: .file, mode: 0o600, modified: modified), Int(file.size)))
        }
        let entries = sized.map { $0.entry }
        if isFolder { try checkTree(entries) }
        incoming = Incoming(
            files: sized,
            writer: isFolder ? try ArchiveWriter(.tar, for: entries) : nil, isLarge: size >= largeBytes)
    }

    static func addContent(piece: Bytes) throws(ColdpressError) {
        guard var next = incoming.take() else { throw nothingChosen }
        if next.lacking == 0 {
            let (entry, size) = next.files[next.begun]
            (next.begun, next.lacking) = (next.begun + 1, size)
            try next.writer?.begin(entry, size: size)
        }
        next.lacking -= piece.count
        guard next.lacking >= 0 else {
            throw ColdpressError(.system, .fileChanged(path: next.files[next.begun - 1].entry.path))
        }
        try next.writer?.write(piece)
        if let ready = next.writer == nil ? piece : next.writer?.takePiece() {
            next.pieces.append(ready, deflating: next.isLarge)
        }
        incoming = next
    }
}

let nothingChosen = ColdpressError(.usage, .nothingChosen)

/// The files that have come, once.
func takeChosenDocument(title: String? = nil) throws(ColdpressError) -> Document {
    guard let all = incoming.take(), let first = all.files.first?.entry else { throw nothingChosen }
    guard all.begun == all.files.count, all.lacking == 0 else {
        throw ColdpressError(.system, .fileChanged(path: all.files[max(0, all.begun - 1)].entry.path))
    }
    let names = Set(all.files.compactMap { $0.entry.path.components.first }).sorted()
    var document =
        all.writer == nil
        ? Document(bytes: [], kind: .file, title: title, path: first.path, modifiedAt: first.modified)
        : Document(tar: [], of: names, title: title)
    document.pieces = all.pieces
    if let writer = all.writer { document.pieces.append(try writer.finish()) }
    return document
}

/// Throws unless an archive of these would unpack: no two files, nor a file and a folder, may have one name.
private func checkTree(_ entries: [Archive.Entry]) throws(ColdpressError) {
    var seen = Set<Path>()
    let writer = try ArchiveWriter(.tar, for: entries)
    for entry in entries {
        guard seen.insert(entry.path).inserted else {
            throw ColdpressError(.usage, .twoFilesOneName(path: entry.path))
        }
        try writer.add(entry)
    }
    _ = try FolderReader.items(in: writer.finish())
}
