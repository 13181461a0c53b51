/// What a source gave. A file of several pages gives one finding a page.
package enum Finding: Sendable {
    case picture(PictureScan)
    /// The name of a text file, and its lines.
    case text(String, lines: [String])
    /// The name of a file that could not be read, wholly or in one page, and why. The error names it too.
    case unreadable(String, ColdpressError)

    package var name: String {
        switch self {
        case .picture(let scan): scan.name
        case .text(let name, _), .unreadable(let name, _): name
        }
    }

    /// Whether it is a photo or a scan, or a file that may have been one.
    package var isCapture: Bool {
        switch self {
        case .picture(let scan): !scan.isOwnFile
        case .text: false
        case .unreadable(_, let error): error.kind != .unsupported
        }
    }
}

/// A file that could not be read, or a picture that gave little or nothing.
package struct Problem: Sendable {
    package enum Cause: Sendable {
        case picture(Diagnosis)
        case file(ColdpressError)
    }

    package let source: String
    package let page: Int?
    /// The source and the page.
    package let name: String
    package let cause: Cause
    /// Whether it gave no code at all, and whether coldpress itself wrote it.
    package let (gaveNothing, isOwnFile): (Bool, Bool)
    /// Whether it shows empty paper.
    let isBlank: Bool

    /// Nil if all is well.
    package init?(_ finding: Finding) {
        switch finding {
        case .picture(let scan):
            guard let diagnosis = scan.diagnosis else { return nil }
            (source, page, name, cause) = (scan.source, scan.page ?? 1, scan.name, .picture(diagnosis))
            (gaveNothing, isOwnFile, isBlank) = (scan.codes.isEmpty, scan.isOwnFile, scan.isBlank)
        case .text:
            return nil
        case .unreadable(let file, let error):
            (source, page, name, cause, gaveNothing, isOwnFile) = (file, nil, file, .file(error), true, false)
            isBlank = false
        }
    }
}
