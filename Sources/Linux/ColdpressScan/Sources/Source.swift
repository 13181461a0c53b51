/// Something that may hold codes: a picture, a PDF, a video, text, or a folder or ZIP of these. Its content tells which.
package enum Source: Sendable {
    /// A file, a folder, a named pipe or `/dev/fd/N`.
    case file(Path)
    /// A file that is already open. A regular file is read from its start, a pipe to its end.
    case open(File)
    /// A pipe, and the first bytes from it, which have been read already.
    case pipe(File, head: [UInt8])
    case bytes([UInt8], name: String)

    /// Whether a file that begins with these bytes is text, which can be taken as it comes.
    package static func isText(startingWith head: [UInt8]) -> Bool {
        if case .text = FileKind(head: Array(head.prefix(FileKind.headBytes))) { true } else { false }
    }

    /// Its bytes from the start. A path must have been opened first.
    func spool(named name: String) throws -> Spool {
        switch self {
        case .file: preconditionFailure("The walk opens every path")
        case .open(let file): try file.status().kind == .file ? Spool(SourceBytes(file)) : Spool(pipe: file)
        case .pipe(let pipe, let head): Spool(pipe: pipe, after: head)
        case .bytes(let bytes, _): Spool(SourceBytes(bytes, name: name))
        }
    }
}

extension ColdpressError {
    /// `error` itself, or any other error as a failure to read the file `name`.
    init(_ error: any Error, reading name: String) {
        self = error as? ColdpressError ?? ColdpressError(.system, .cannotRead(name: name, error: "\(error)"))
    }

    static func damaged(_ name: String, format: String, reason: String) -> ColdpressError {
        ColdpressError(.damaged, .cannotReadAs(name: name, format: format, reason: reason.printable))
    }

    static func tooManyPages(_ name: String) -> ColdpressError {
        ColdpressError(.overLimit, .tooManyPages(name: name, limit: ScanLimits.pages))
    }
}
