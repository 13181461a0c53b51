/// Something that may hold codes: a picture, a PDF, text, or a folder of these. Its content tells which.
package enum Source: Sendable {
    /// A file, a folder, a named pipe or `/dev/fd/N`.
    case file(Path)
    /// A file that is already open. A regular file is read from its start, a pipe to its end.
    case open(File)
    case bytes([UInt8], name: String)

    /// Whether a file that begins with these bytes is text, which can be taken as it comes.
    package static func isText(startingWith head: [UInt8]) -> Bool {
        if case .text = Content(head: Array(head.prefix(Content.headBytes))) { true } else { false }
    }

    /// All that comes down a pipe, whose first bytes have been read already, as a file in memory.
    package static func holding(_ pipe: File, after head: [UInt8]) throws -> File {
        try Job.held(pipe, after: head)
    }
}

extension ColdpressError {
    /// `error` itself, or any other error as a failure to read the file `name`.
    init(_ error: any Error, reading name: String) {
        self = error as? ColdpressError ?? ColdpressError(.system, "Cannot read \(name): \(error).")
    }

    static func damaged(_ name: String, format: String, reason: String) -> ColdpressError {
        ColdpressError(
            .damaged, "Cannot read \(name) as \(format): \(reason.printable).",
            hint: "Copy the file again from where it came, or take the picture again.")
    }

    static func tooManyPages(_ name: String) -> ColdpressError {
        ColdpressError(
            .overLimit, "\(name) has more pages than the limit of \(ScanLimits.pages.grouped).",
            hint: "Split it into smaller files.")
    }
}
