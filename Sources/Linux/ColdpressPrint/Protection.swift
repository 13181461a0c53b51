import Foundation

/// What stands between a set of sheets and someone who finds them.
public struct Protection: Sendable {
    package enum Method: Sendable {
        case password(Password, KeyDerivation, allowsWeak: Bool)
        /// A key that is ready, so that many sets can share one derivation.
        case key(SealingKey)
        case shares(KeySplit)
    }

    package let method: Method

    package init(_ method: Method) {
        self.method = method
    }

    /// Encrypts under a password. One that is easy to guess is refused, unless `allowWeak`.
    public static func password(
        _ password: Password, derivation: KeyDerivation = .pbkdf2, allowWeak: Bool = false
    ) -> Protection {
        Protection(.password(password, derivation, allowsWeak: allowWeak))
    }

    /// Encrypts under a random key, and splits that over `total` key sheets, any `needed` of which open the set.
    ///
    /// Whenever the backup is written, `share-1.pdf` and so on are written to `folder` with it. Throws unless
    /// `2 <= needed <= total <= 16`.
    public static func shares(_ needed: Int, of total: Int, keySheetsIn folder: URL) throws -> Protection {
        Protection(.shares(try KeySplit(needed: needed, total: total, folder: Path(folder))))
    }

    /// The same with no key on any disk. Take the sheets from ``Backup/keySheetPDFs()``: nothing else holds the key.
    public static func shares(_ needed: Int, of total: Int) throws -> Protection {
        Protection(.shares(try KeySplit(needed: needed, total: total, folder: nil)))
    }

    /// Nothing: anyone who holds the sheets can read them.
    public static let unencrypted = Protection(.key(.unencrypted))

    /// Takes seconds for a password. `knownWords` are what a finder can read, such as the title.
    package func sealingKey(knownWords: [String]) throws -> SealingKey {
        switch method {
        case .key(let key):
            return key
        case .shares:
            throw ColdpressError(
                .usage, "Key sheets lock one set, not several.",
                hint: "Use a password, and back that password up with key sheets.")
        case .password(let password, let derivation, let allowsWeak):
            if !allowsWeak { try password.checkStrength(knownWords: knownWords) }
            return try SealingKey(password: password, derivation: derivation)
        }
    }
}
