extension KeyDerivation {
    /// Browsers have a faster PBKDF2 than ours. For that, the parts are the password and the salt, and this
    /// returns the rounds.
    func handOver(_ password: Password, salt: [UInt8]) -> Int? {
        guard case .pbkdf2(let rounds) = method else { return nil }
        Call.output(password.secret)
        Call.output(salt)
        return Int(rounds)
    }

    /// The host's key or, if it gave none, our own.
    func key(handedBack: SecretBytes?, from password: Password, salt: [UInt8]) throws(ColdpressError) -> Key {
        if let key = handedBack.flatMap(Key.init) { return key }
        return try key(from: password, salt: salt)
    }
}
