/// The global key, wrapped under a key that is derived from the main password.
struct PasswordSlot: Equatable, Sendable {
    let derivation: KeyDerivation
    let salt: [UInt8]
    let wrappedKey: [UInt8]

    func unwrap(with password: Password) throws -> Key {
        guard let key = KeyWrap.unwrap(wrappedKey, under: try derivation.key(from: password, salt: salt))
        else {
            throw ColdpressError(.wrongPassword, .wrongVaultPassword)
        }
        return key
    }
}

extension PasswordSlot {
    init(wrapping key: Key, password: Password, derivation: KeyDerivation) throws {
        let salt = Random.bytes(KeyDerivation.saltSize)
        let wrappedKey = KeyWrap.wrap(key, under: try derivation.key(from: password, salt: salt))
        self.init(derivation: derivation, salt: salt, wrappedKey: wrappedKey)
    }
}
