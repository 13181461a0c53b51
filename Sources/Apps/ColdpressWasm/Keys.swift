// The keys that new sheets are locked with: a password's, and a family key.

/// That of the password, and the family key with its file, as far as there are any.
nonisolated(unsafe) private(set) var ownKey: SealingKey?
nonisolated(unsafe) private(set) var family: (key: FamilyKey, file: KeyFile)?

nonisolated(unsafe) private var keyFile: KeyFile?
/// One for each spelling of the password that is yet to be tried.
nonisolated(unsafe) private var due: [DueKey] = []

extension Core {
    static func generatePassword() -> SecretBytes { Password.generate().secret }

    static func judgePassword(password: Password, knownWords: [String]) throws(ColdpressError) -> String? {
        try password.checkStrength(normalisedKnownWords: knownWords)
        return password.invisiblePart
    }

    static func beginKey(password: Password, keyFile bytes: Bytes?) throws(ColdpressError) -> Wire.KeyStep {
        (ownKey, family, keyFile) = (nil, nil, nil)
        if let bytes { keyFile = try KeyFile(bytes: bytes, subject: .theKeyFile) }
        let salt = keyFile?.salt ?? Random.bytes(KeyDerivation.saltSize)
        due = (keyFile == nil ? [password] : password.spellings).map {
            DueKey(method: keyFile?.derivation ?? .standard, password: $0, salt: salt)
        }
        return .derive(derivation: due[0].forHost)
    }

    static func takeOwnKey(key handed: SecretBytes?) throws(ColdpressError) -> Wire.KeyStep {
        let tried = due.removeFirst()
        let key = try tried.key(handedBack: handed)
        do {
            if let keyFile { family = (try keyFile.open(with: key).family, keyFile) }
        } catch {
            guard error.kind == .wrongPassword, let next = due.first else { throw error }
            return .derive(derivation: next.forHost)
        }
        due = []
        ownKey = SealingKey(source: .password(tried.method, salt: tried.salt), key: key)
        return .ready(key: key.secret)
    }

    static func makeFamilyKey(holders: [String], needed: Int, total: Int, title: String, day: String)
        throws(ColdpressError) -> Bytes
    {
        guard let ownKey else { throw noLock }
        let label = FamilyKey.Label(title: title.isEmpty ? nil : title, holders: holders, day: day)
        return try KeyFile.bytes(of: FamilyKey(needed: needed, total: total, label: label), under: ownKey)
    }

    static func takeOwner(keyFile bytes: Bytes, key: SecretBytes) throws(ColdpressError) {
        guard let key = Key(key) else { throw noLock }
        let file = try KeyFile(bytes: bytes, subject: .theKeyFile)
        let opened = try file.open(with: key)
        (ownKey, family) = (opened.password, (opened.family, file))
    }
}

let noLock = ColdpressError(.usage, .noLockChosen)
