/// What protects a batch that was begun earlier. All its sets share one key, so no other will do.
package struct EarlierBatch: Sendable {
    let log: BatchLog.Sealed
    let folder: Path

    package var source: KeySource { log.source }

    /// Throws if new sets would make the password cheaper to guess than `wanted` does.
    package func check(_ wanted: KeyDerivation) throws {
        guard case .argon2id = wanted.method, case .password(let derivation, _) = source,
            case .pbkdf2 = derivation.method
        else { return }
        throw ColdpressError(
            .usage, "The batch in \(folder) was begun with PBKDF2, so its sets cannot have Argon2id.",
            hint: "Begin a new batch in another folder, or go on with PBKDF2.", remedy: .keepDerivation)
    }

    /// Takes seconds for a password.
    package func key(for protection: Protection) throws -> SealingKey {
        var key: SealingKey?
        switch (protection.method, source) {
        case (.password(let password, let wanted, _), .password(let derivation, let salt)):
            try check(wanted)
            key = try SealingKey(password: password, derivation: derivation, salt: salt)
        case (.key(let given), _) where given.source == source:
            key = given
        default:
            break
        }
        if let key, log.opens(with: key) { return key }
        let made =
            switch source {
            case .password: key == nil ? "with a password" : "with a different password"
            case .shares: "with key sheets"
            case .unencrypted: "without encryption"
            }
        throw ColdpressError(
            .wrongPassword, "The batch in \(folder) was made \(made). Nothing was changed.",
            hint: "Protect it as before, or begin a new batch in another folder.")
    }
}
