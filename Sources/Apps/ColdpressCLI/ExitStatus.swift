/// What the program tells a script.
enum ExitStatus: Int32, CaseIterable, Sendable {
    case done, failed, usage, incomplete, wrongPassword, reprintSoon

    init(_ kind: ColdpressError.Kind) {
        self =
            switch kind {
            case .usage, .weakPassword: .usage
            case .incomplete: .incomplete
            case .wrongPassword: .wrongPassword
            default: .failed
            }
    }

    /// Where several apply, the lowest that is not zero wins.
    func combined(with other: ExitStatus) -> ExitStatus {
        self == .done || (other != .done && other.rawValue < rawValue) ? other : self
    }

    var meaning: String {
        switch self {
        case .done: "Done"
        case .failed: "Failed: something is unreadable, unwritable, damaged or over a limit"
        case .usage: "Wrong usage, or a weak password was refused"
        case .incomplete: "More codes, sets or shares are needed, or none were found"
        case .wrongPassword: "Wrong password, altered data, or a set that is not locked as expected"
        case .reprintSoon: "From verify: restorable, but reprint soon. From --status: the paper is behind"
        }
    }
}
