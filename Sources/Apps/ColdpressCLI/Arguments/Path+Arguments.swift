// What a path on the command line stands for.
extension Path {
    /// The open descriptor that `-`, `/dev/stdin` or `/dev/fd/N` stands for; nil for any other path.
    var inputStream: File? { stream(dash: .standardInput) }
    var outputStream: File? { stream(dash: .standardOutput) }

    /// Whether, as an output, it is one PDF and no folder.
    var namesPDF: Bool {
        outputStream != nil || string.lowercased().hasSuffix(".pdf") && !FileSystem.isFolder(self)
    }

    /// Opening such a path anew would fail for a socket or another user's pipe.
    private func stream(dash: File) -> File? {
        switch self {
        case "-": dash
        case "/dev/stdin": .standardInput
        case "/dev/stdout": .standardOutput
        case _ where parent == "/dev/fd":
            Int32(name.string).map { File($0, name: description, isOwned: false) }
        default: nil
        }
    }
}

extension File {
    /// The file to read for an argument.
    static func input(_ path: Path) throws -> File { try path.inputStream ?? File(path) }
}
