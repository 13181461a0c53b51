/// What stands between a set of sheets and someone who finds them.
public struct Protection: Sendable {
    package enum Method: Sendable {
        case password(Password, KeyDerivation, allowsWeak: Bool)
        /// A key that is ready, so that many sets can share one derivation.
        case key(SealingKey)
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

    /// Nothing: anyone who holds the sheets can read them.
    public static let unencrypted = Protection(.key(.unencrypted))

    /// Takes seconds for a password. `knownWords` are what a finder can read, such as the title.
    package func sealingKey(knownWords: [String]) throws -> SealingKey {
        switch method {
        case .key(let key):
            return key
        case .password(let password, let derivation, let allowsWeak):
            if !allowsWeak { try password.checkStrength(knownWords: knownWords) }
            return try SealingKey(password: password, derivation: derivation)
        }
    }
}
