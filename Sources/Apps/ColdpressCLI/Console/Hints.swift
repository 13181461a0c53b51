extension ColdpressError {
    /// The message, then the next step in terms of this program's commands and options.
    var worded: String { programHint.map { "\(message) \($0)" } ?? message }
}

extension FileReport {
    /// The description, with the option that concerns it.
    var worded: String {
        switch reason {
        case .excluded: .matchesExclude(path: path)
        case .linkLeadsOut: .addFollowSymlinks(fact: description)
        default: description
        }
    }
}
