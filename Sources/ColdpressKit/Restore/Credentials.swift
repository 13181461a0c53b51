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
    }

    /// Passwords to try before asking. With any here, only password sets open.
    package var passwords: [Password] = []
    /// Returning nil gives up on a set.
    package var askPassword: (@Sendable (Request) async throws -> Password?)?
    /// Decides whether an unencrypted set is opened.
    package var acceptsUnencrypted: @Sendable (SetID) async throws -> Bool = { _ in false }
    /// Whether sets are opened with the shares in their pile.
    package var acceptsShares = false
    /// Told before each key derivation, which blocks for seconds.
    package var willDerive: @Sendable (KeyDerivation) -> Void = { _ in }

    package init() {}

    /// Opens sets that were made under this password.
    public static func password(_ password: Password) -> Credentials {
        var credentials = Credentials()
        credentials.passwords = [password]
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
        credentials.acceptsShares = true
        return credentials
    }

    /// Opens sets that were made without encryption. Nothing proves who made those.
    public static var unencrypted: Credentials {
        var credentials = Credentials()
        credentials.acceptsUnencrypted = { _ in true }
        return credentials
    }
}
