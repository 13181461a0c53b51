/// What protects a batch that was begun earlier. All its sets share one key, so no other will do.
package struct BatchLock: Sendable {
    let record: Payload
    let folder: Path

    package var source: KeySource { record.keySource }

    /// Takes seconds for a password.
    package func key(for protection: Protection) throws -> SealingKey {
        var key: SealingKey?
        switch (protection.method, source) {
        case (.password(let password, _, _), .password(let derivation, let salt)):
            key = try SealingKey(password: password, derivation: derivation, salt: salt)
        case (.key(let given), _) where given.source == source:
            key = given
        default:
            break
        }
        if let key, (try? record.open(with: key.key)) != nil { return key }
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
