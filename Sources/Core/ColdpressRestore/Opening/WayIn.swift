/// What opened a set.
package enum WayIn: String, Sendable {
    case password
    case keySheets = "key-sheets"
    case identity
    case unencrypted = "none"

    /// What the person must be told once a set is open. Only a password proves who made it.
    package var caveat: String? {
        switch self {
        case .password: nil
        case .keySheets: .keySheetsCaveat
        case .identity: .identityCaveat
        case .unencrypted: .unencryptedCaveat
        }
    }
}

/// The very secret that opened a set. Only sets with equal ones can be versions of each other.
package enum Opening: Hashable, Sendable {
    /// The passwords of one run are numbered.
    case password(number: Int)
    /// `key` is a hash of the key. It `isGiven` if the person named one of its sheets, apart from the pages.
    case keySheets(key: [UInt8], isGiven: Bool)
    case identity
    case unencrypted

    /// How much an opening says about who made the set.
    package enum Standing: Comparable, Sendable {
        /// Anyone could have made it.
        case none
        /// Anyone who knows the public key could have.
        case publicKey
        /// Its maker had a secret that the person has vouched for.
        case secret
    }

    package var way: WayIn {
        switch self {
        case .password: .password
        case .keySheets: .keySheets
        case .identity: .identity
        case .unencrypted: .unencrypted
        }
    }

    package var standing: Standing {
        switch self {
        case .password, .keySheets(_, isGiven: true): .secret
        case .identity: .publicKey
        case .keySheets, .unencrypted: .none
        }
    }
}
