/// A key that is yet to be derived from a password.
struct DueKey {
    let method: KeyDerivation
    let password: Password
    let salt: [UInt8]

    /// Nil unless the host can derive it.
    var forHost: Wire.Derivation? {
        guard case .pbkdf2(let rounds) = method.method else { return nil }
        return .init(rounds: Int(rounds), password: password.secret, salt: salt)
    }

    /// The host's key or, if it gave none, our own.
    func key(handedBack: SecretBytes?) throws(ColdpressError) -> Key {
        if let key = handedBack.flatMap(Key.init) { return key }
        return try method.key(from: password, salt: salt)
    }
}
