/// What one picture, page or text file gave.
public struct SourceReport: Sendable {
    /// The class of a problem. Later versions may add kinds, so give a `switch` a `default`.
    public struct ProblemKind: Hashable, Sendable, CustomStringConvertible {
        /// The picture has too few pixels for its codes.
        public static let tooSmall = ProblemKind(.tooSmall)
        /// The picture is blurred or shaken.
        public static let outOfFocus = ProblemKind(.outOfFocus)
        /// The codes' modules run together, in the print or in a picture that is too coarse for it.
        public static let indistinct = ProblemKind(.indistinct)
        /// Part of the page is outside the picture.
        public static let cutOff = ProblemKind(.cutOff)
        /// Codes are stained, torn, faded or under glare.
        public static let obscured = ProblemKind(.obscured)
        /// Only a part of the file could be decoded.
        public static let damagedFile = ProblemKind(.damagedFile)
        /// The picture shows no codes.
        public static let noCodes = ProblemKind(.noCodes)
        /// The file is of a kind that is not read, such as a raw photo, or is text with no code in it.
        public static let unsupportedFile = ProblemKind(description: "unsupported-file")
        /// The file could not be opened or decoded at all, or is past a limit.
        public static let unreadableFile = ProblemKind(description: "unreadable-file")

        /// A stable name, such as `out-of-focus`.
        public let description: String
    }

    /// The file's name and, in a PDF or a TIFF, the page; in a film, the moment.
    public let name: String
    /// How many of its codes, typed lines and shares were new to the pile.
    public let newCodes: Int
    /// Why it gave little or nothing, and what to do about that. Nil if all is well.
    public let problem: String?
    /// The class of that problem.
    public let problemKind: ProblemKind?

    init(_ finding: Finding, newCodes: Int) {
        (name, self.newCodes) = (finding.name, newCodes)
        (problem, problemKind) =
            switch Problem(finding)?.cause {
            case .picture(let diagnosis): (diagnosis.description, ProblemKind(diagnosis.kind))
            case .file(let error):
                (error.description, error.kind == .unsupported ? .unsupportedFile : .unreadableFile)
            case nil: (nil, nil)
            }
    }
}

extension SourceReport.ProblemKind {
    fileprivate init(_ kind: Diagnosis.Kind) { description = kind.rawValue }
}
