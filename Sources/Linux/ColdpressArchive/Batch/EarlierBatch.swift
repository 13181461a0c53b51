/// What protects a batch that was begun earlier. All its sets have the same ways in, so no others will do.
package struct EarlierBatch: Sendable {
    let log: BatchLog.Sealed
    let folder: Path

    package var source: KeySource { log.source }

    /// Throws if new sets would make the password cheaper to guess than `wanted` does.
    package func check(_ wanted: KeyDerivation) throws {
        guard case .argon2id = wanted.method, case .password(let derivation, _) = source.passwordSource,
            case .pbkdf2 = derivation.method
        else { return }
        throw ColdpressError(
            .usage, "The batch in \(folder) was begun with PBKDF2, so its sets cannot have Argon2id.",
            hint: "Begin a new batch in another folder, or go on with PBKDF2.", remedy: .keepDerivation)
    }

    /// Throws, before anyone is asked for a password, if the batch has other kinds of lock than these.
    package func check(hasPassword: Bool, hasLocks: Bool) throws {
        guard hasLocks == source.hasLocks, !hasLocks || hasPassword == (source.passwordSource != nil) else {
            throw refusal()
        }
    }

    /// Takes seconds for a password.
    package func key(for protection: Protection) throws -> BatchKey {
        guard case .password(let password, let derivation, _) = protection.method else {
            return try key(for: protection, method: protection.method)
        }
        return try password.inAnySpelling {
            try key(for: protection, method: .password($0, derivation, allowsWeak: true))
        }
    }

    private func key(for protection: Protection, method: Protection.Method) throws -> BatchKey {
        try protection.checkFitsBatch()
        guard protection.locksBatch == source.hasLocks else { throw refusal() }
        let own = try ownKey(for: method)
        guard case .locks(let locks) = source else {
            guard let own, log.opens(with: own) else { throw refusal(made: "with a different password") }
            return BatchKey(own)
        }
        let root: Key
        if let own, let secret = own.key {
            guard let key = source.key(from: secret, of: own.source) else {
                throw refusal(made: "with a different password")
            }
            root = key
        } else {
            guard let name = locks.entries.first(where: { $0.kind == BatchKey.nameKind })?.value,
                name.count == BatchKey.nameSize
            else { throw refusal(made: "by a later version of coldpress") }
            guard let key = try LocalSecret.read(named: name) else {
                var fresh = try BatchKey(new: protection, knownWords: [])
                fresh.lostSecret = LocalSecret.path(named: name)
                return fresh
            }
            root = key
        }
        let key = try BatchKey(protection, own: own, root: root, source: source)
        guard log.opens(with: key.state) else {
            let error = refusal(made: "for other recipients, or with another family key")
            // The password, if there is one, was right.
            throw error.saying(error.message, as: .usage)
        }
        return key
    }

    /// The key of the batch's password, or `unencrypted`. Nil for a batch that has only recipients.
    private func ownKey(for method: Protection.Method) throws -> SealingKey? {
        switch (method, source.passwordSource ?? source) {
        case (.password(let password, let wanted, _), .password(let derivation, let salt)):
            try check(wanted)
            return try SealingKey(password: password, derivation: derivation, salt: salt)
        case (.key(let given), let way) where given.source == way:
            return given
        case (.key(let given), .password) where given.source.needsPassword && source.hasLocks:
            throw refusal(made: "with another key file, or with none")
        case (.none, .locks):
            return nil
        default:
            throw refusal()
        }
    }

    private func refusal(made: String? = nil) -> ColdpressError {
        let usual =
            switch source {
            case .password: "with a password"
            case .shares: "with key sheets"
            case .locks:
                source.passwordSource == nil
                    ? "for recipients alone" : "with a key file, or with a password and recipients"
            case .unencrypted: "without encryption"
            }
        return ColdpressError(
            .wrongPassword, "The batch in \(folder) was made \(made ?? usual). Nothing was changed.",
            hint: "Protect it as before, or begin a new batch in another folder.")
    }
}
