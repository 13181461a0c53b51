/// What opened a set.
package enum WayIn: String, Sendable {
    case password
    case keySheets = "key-sheets"
    case identity
    case unencrypted = "none"

    /// What the person must be told once a set is open. A password needs no such word, and an unencrypted set
    /// opens only with consent.
    package func caveat(for set: SetID) -> String? {
        switch self {
        case .keySheets:
            "Set \(set) was opened with key sheets, and anyone could have made a set with key sheets of its own. "
                + "Trust it only if the sheets came from the people who were given them."
        case .identity:
            "Set \(set) was opened with an age identity, and anyone who knows its public key could have made it. "
                + "Trust it only if its payload's SHA-256 is the one in your records."
        case .password, .unencrypted:
            nil
        }
    }
}
