/// The ways in that the options ask of new sheets, checked as far as they can be without a password.
struct Locking {
    private let invocation: Invocation
    let split: KeySplit?
    private let keyFile: KeyFile?
    private let recipients: AgeRecipients?
    /// Whether the sheets get a password that is not a key file's: with no other lock, or on request.
    let hasOwnPassword: Bool

    /// Each of `passwordOptions` asks for a password beside other locks.
    init(
        _ invocation: Invocation,
        passwordOptions: [Option] = [.passwordFile, .askPassword, .generatePassword, .kdf]
    ) throws {
        self.invocation = invocation
        try invocation.refuseTogether(.askPassword, .noEncrypt)
        split = try invocation.keySplit()
        keyFile = try invocation.path(.key).map { try KeyFile(reading: File.input($0)) }
        let entries =
            try zip(invocation.strings(.recipient), 1...).map { (text: $0, origin: "Recipient \($1)") }
            + invocation.paths(.recipientsFile).flatMap { try AgeRecipients.entries(in: File.input($0)) }
        recipients = entries.isEmpty ? nil : try AgeRecipients(entries)
        hasOwnPassword =
            keyFile == nil && !invocation.has(.noEncrypt)
            && (split == nil && recipients == nil || passwordOptions.contains(where: invocation.has))
    }

    /// Whether a password of either kind opens the sheets.
    var hasPassword: Bool { hasOwnPassword || keyFile != nil }
    var hasKeyFile: Bool { keyFile != nil }
    var hasRecipients: Bool { recipients != nil }

    /// The options for sheets, with room for these locks.
    var sheetOptions: SheetOptions {
        var options = invocation.sheetOptions
        options.lockRoom = Locks.room(
            password: hasPassword, shares: split != nil || keyFile != nil, age: recipients?.sample)
        return options
    }

    /// Throws now, before long work, what `protection` and writing key sheets would throw later.
    func checkAvailable(_ passwords: PasswordSource) throws {
        try split?.check(replacing: invocation.has(.force))
        if hasOwnPassword { try passwords.checkNewAvailable() }
        if keyFile != nil { try passwords.checkAvailable() }
    }

    /// These locks, beside a password that is known.
    func protection(_ method: Protection.Method) -> Protection {
        Protection(method, split: split, recipients: recipients)
    }

    /// Gets whatever password is needed: a new one, or the key file's. `known` is tried in place of either.
    func protection(
        passwords: PasswordSource, known: Password? = nil, derivation: KeyDerivation, knownWords: [String],
        prompt: String = String.askNewPassword
    ) async throws -> Protection {
        if let keyFile {
            let opened = try await passwords.open(keyFile, trying: known)
            var protection = Protection(.key(opened.owner), family: opened.family, recipients: recipients)
            protection.keyFile = (keyFile, opened.password)
            return protection
        }
        guard hasOwnPassword else {
            return protection(invocation.has(.noEncrypt) ? .key(.unencrypted) : .none)
        }
        let password = try known ?? passwords.new(knownWords: knownWords, prompt: prompt)
        return protection(.key(try SealingKey(showingProgress: password, derivation: derivation)))
    }
}

extension SealingKey {
    init(showingProgress password: Password, derivation: KeyDerivation) throws {
        self = try ProgressBar.during(.derivingKey) {
            try SealingKey(password: password, derivation: derivation)
        }
    }
}

extension PasswordSource {
    /// Opens a key file: with the `known` password if that is right, and else with this source's.
    func open(_ file: KeyFile, trying known: Password? = nil) async throws -> (
        family: FamilyKey, owner: SealingKey, password: Password
    ) {
        func open(with password: Password) throws -> (
            family: FamilyKey, owner: SealingKey, password: Password
        ) {
            let (family, owner) = try ProgressBar.during(.derivingKey) { try file.open(with: password) }
            return (family, owner, password)
        }
        do {
            if let known { return try open(with: known) }
        } catch let error as ColdpressError where error.kind == .wrongPassword {
            Console.note(.keyFileHasOtherPassword)
        }
        return try await unlock(prompt: .askKeyFilePassword, open: open)
    }
}
