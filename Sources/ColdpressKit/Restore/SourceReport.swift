/// What one picture, page or text file gave.
public struct SourceReport: Sendable {
    /// The file's name and, in a PDF or a TIFF, the page.
    public let name: String
    /// How many of its codes, typed lines and shares were new to the pile.
    public let newCodes: Int
    /// Why it gave little or nothing, and what to do about that. Nil if all is well.
    public let problem: String?

    package init(_ finding: Finding, newCodes: Int) {
        self.newCodes = newCodes
        (name, problem) =
            switch finding {
            case .picture(let scan): (scan.name, scan.diagnosis.map { "\($0.message) \($0.hint)" })
            case .text(let name, _): (name, nil)
            case .unreadable(let name, let error): (name, error.description)
            }
    }
}
