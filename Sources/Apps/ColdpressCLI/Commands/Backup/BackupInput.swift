/// What `backup` was asked to take: a file, folders, standard input or a typed secret.
struct BackupInput {
    private let invocation: Invocation
    /// Nil when the text is to be typed.
    private let path: Path?

    init(_ invocation: Invocation) throws {
        self.invocation = invocation
        path = invocation.paths.first
        guard path != nil || Terminal.standardInput != nil else {
            throw ColdpressError(.usage, .noInput)
        }
        if let name = invocation.path(.name),
            name.isAbsolute || name.components.contains("..") || name.components.isEmpty
        {
            throw invocation.usageError(.nameMustBeRelative)
        }
        guard invocation.paths.count == 1 || !invocation.paths.contains("-") else {
            throw invocation.usageError(.standardInputAmongOthers)
        }
        for path in invocation.paths where stream == nil { _ = try FileSystem.existing(path) }
    }

    /// Whether the inputs are to be packed into one archive.
    private var isTree: Bool {
        invocation.paths.count > 1 || stream == nil && path.map(FileSystem.isFolder) == true
    }

    private var stream: File? { path?.inputStream }

    /// The name that the document is stored under. Text from a keyboard or a pipe has one only if given.
    private var name: Path? {
        invocation.path(.name)
            ?? (stream == nil && invocation.paths.count == 1 ? path.map(TreeWalk.storedName) : nil)
    }

    /// The start of the output's name when there is no `-o`. It gives nothing away under `--hide-title`.
    var outputStem: Path {
        let neutral = Path("backup-\(Timestamp.now.date.isoDay)")
        guard !invocation.has(.hideTitle), let text = name?.name.string ?? invocation.string(.title) else {
            return neutral
        }
        return Path(fileNameFrom: text, leavingRoomFor: ".sheets.pdf".count) ?? neutral
    }

    /// Sheets from an earlier run, which `output` is to replace, are not packed with their folder.
    func read(sparing output: SheetOutput?) throws -> (document: Document, reports: [FileReport]) {
        guard isTree else { return (try readOne(), []) }
        var options = invocation.walkOptions
        options.outputs = try output?.existingFiles() ?? []
        return try Document.packing(
            invocation.paths, name: name, title: invocation.string(.title), options: options)
    }

    private func readOne() throws -> Document {
        let title = invocation.string(.title)
        if let path, stream == nil { return try Document(file: path, storedAs: name, title: title) }
        let document: Document
        if let stream, !stream.isTerminal {
            document = try Document(reading: stream, storedAs: name, title: title)
        } else {
            let terminal = Terminal.standardInput ?? Terminal(file: stream ?? .standardInput)
            let text = try terminal.readText(.typeSecret)
            document = Document(bytes: text, kind: .text, title: title, path: name)
        }
        guard !document.bytes.isEmpty || invocation.has(.allowEmpty) else {
            throw ColdpressError(.system, .emptyInput)
        }
        return document
    }
}
