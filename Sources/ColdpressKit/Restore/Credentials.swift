import Foundation

/// What a restore may open sets with.
///
/// Anyone can make an unencrypted set and slip it into a pile. So each kind of credentials opens only its
/// own kind of set, and refuses the others as it would a wrong password.
public struct Credentials: Sendable {
    /// What a callback is told when a password is wanted.
    public struct Request: Sendable {
        /// The set to open.
        public let setID: SetID
        /// How many passwords the callback has given for this set, all of them wrong.
        public let failedAttempts: Int
        package let source: KeySource
    }

    package var trust = Trust()
    /// Returning nil gives up on a set.
    package var askPassword: @Sendable (Request) async throws -> Password? = { _ in nil }
    /// Decides whether to open a set that anyone could have made, where `trust` leaves that to be asked.
    package var askConsent: @Sendable (Payload) async throws -> Bool = { _ in false }
    /// Opens age locks, where `trust` allows it.
    package var unwrap: @Sendable (_ ageFile: [UInt8]) throws -> Key? = { _ in nil }
    /// Told before each key derivation, which blocks for seconds.
    package var willDerive: @Sendable (KeyDerivation) -> Void = { _ in }

    package init() {}

    /// Opens sets that were made under this password.
    public static func password(_ password: Password) -> Credentials {
        var credentials = Credentials()
        credentials.trust.passwords = [password]
        return credentials
    }

    /// Opens password sets, asking until a password is right or `ask` returns nil.
    public static func askingForPassword(_ ask: @escaping @Sendable (Request) async throws -> Password?)
        -> Credentials
    {
        var credentials = Credentials()
        credentials.askPassword = ask
        return credentials
    }

    /// Opens sets that are locked by key sheets. Add pictures of those, or their words, to the pile.
    public static var keySheets: Credentials {
        var credentials = Credentials()
        credentials.trust.keySheets = .given
        return credentials
    }

    /// Opens sets that were made for a recipient, with the files of age identities or private SSH keys.
    ///
    /// It runs the program age, which asks on the terminal for any passphrase. Anyone who knows the public key can
    /// make such a set.
    public static func identities(_ files: [URL]) throws -> Credentials {
        let identities = try files.map { try AgeIdentity(File(Path($0)), at: Path($0)) }
        var credentials = Credentials()
        credentials.trust.ageLocks = .given
        credentials.unwrap = { try identities.unwrap($0) }
        return credentials
    }

    /// Opens sets that were made without encryption. Nothing proves who made those.
    public static var unencrypted: Credentials {
        var credentials = Credentials()
        credentials.trust.unencrypted = .given
        return credentials
    }
}

extension Opener {
    /// Takes every step that opening `payload` needs, asking through `credentials`.
    package mutating func open(_ payload: Payload, asking credentials: Credentials) async throws -> Document {
        while true {
            switch try next(for: payload) {
            case .opened(let document):
                return document
            case .derive(let derivation, let password, let salt):
                try Task.checkCancellation()
                credentials.willDerive(derivation)
                take(try derivation.key(from: password, salt: salt))
            case .askPassword(let failures):
                let request = Credentials.Request(
                    setID: payload.setID, failedAttempts: failures, source: payload.keySource)
                take(try await credentials.askPassword(request))
            case .askConsent:
                take(consent: try await credentials.askConsent(payload))
            case .unwrap(let ageFile):
                try Task.checkCancellation()
                take(ageKey: try credentials.unwrap(ageFile))
            }
        }
    }
}
