import ColdpressBase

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

/// What a source gave. A file of several pages gives one finding a page.
package enum Finding: Sendable {
    case picture(PictureScan)
    /// The name of a text file, and its lines.
    case text(String, lines: [String])
    /// The name of a file that could not be read, wholly or in one page, and why. The error names it too.
    case unreadable(String, ColdpressError)

    /// Whether it is a photo or a scan, or a file that may have been one.
    package var isCapture: Bool {
        switch self {
        case .picture(let scan): !scan.isOwnFile
        case .text: false
        case .unreadable(_, let error): error.kind != .unsupported
        }
    }
}

/// Bounds on what is read. `docs/limits.md` lists them for users.
package enum ScanLimits {
    /// Pages in a PDF or a TIFF: three times those of the largest set.
    package static let pages = 10_000
    /// Millimetres along a PDF page's side. Scanning apps that take a pixel for a point stay below it.
    package static let pageMillimetres = 5_000
    /// Bytes in a line of text: some thousands of codes, for apps that export everything as one line.
    package static let lineBytes = 16 << 20
    /// Bytes in a text file: the largest set, in the densest codes, fits.
    package static let textBytes = 320 << 20
    /// Lines in a text file: the largest set fits when mail has wrapped it.
    package static let textLines = 5_000_000
    /// Bytes in a file that has to be held in memory: a JPEG, WebP or HEIC, or whatever comes down a pipe.
    package static let heldBytes = 1 << 30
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

    static func tooManyBytes(_ name: String, limit: Int) -> ColdpressError {
        ColdpressError(
            .overLimit, "\(name) is larger than the limit of \(limit.byteSize).",
            hint: "Check that it is the right file; if so, split it or save it smaller.")
    }
}
