import Foundation

/// What stands between a set of sheets and someone who finds them.
public struct Protection: Sendable {
    package enum Method: Sendable {
        case password(Password, KeyDerivation, allowsWeak: Bool)
        /// A key that is ready, so that many sets can share one derivation.
        case key(SealingKey)
        /// No password: only the other locks open the set.
        case none
    }

    package let method: Method
    /// Key sheets of the set's own, or else those of a family key.
    package private(set) var split: KeySplit?
    package let family: FamilyKey?
    /// The family key's file, and the password that opened it.
    package var keyFile: (file: KeyFile, password: Password)?
    package private(set) var recipients: AgeRecipients?

    package init(
        _ method: Method, split: KeySplit? = nil, family: FamilyKey? = nil, recipients: AgeRecipients? = nil
    ) {
        (self.method, self.split, self.family, self.recipients) = (method, split, family, recipients)
    }

    /// Encrypts under a password. One that is easy to guess is refused, unless `allowWeak`.
    public static func password(
        _ password: Password, derivation: KeyDerivation = .standard, allowWeak: Bool = false
    ) -> Protection {
        Protection(.password(password, derivation, allowsWeak: allowWeak))
    }

    /// Encrypts under a random key, and splits that over `total` key sheets, any `needed` of which open the set.
    ///
    /// Whenever the backup is written, `share-1.pdf` and so on are written to `folder` with it. Throws unless
    /// `2 <= needed <= total <= 16`.
    public static func shares(_ needed: Int, of total: Int, keySheetsIn folder: URL) throws -> Protection {
        try Protection(.none).addingShares(needed, of: total, keySheetsIn: folder)
    }

    /// The same with no key on any disk. Take the sheets from ``Backup/keySheetPDFs()``: nothing else holds the key.
    public static func shares(_ needed: Int, of total: Int) throws -> Protection {
        try Protection(.none).addingShares(needed, of: total)
    }

    /// Nothing: anyone who holds the sheets can read them.
    public static let unencrypted = Protection(.key(.unencrypted))

    /// Two ways in: the password of a family key's file, and that key's sheets. Opening the file takes seconds.
    public static func familyKey(contentsOf file: URL, password: Password) throws -> Protection {
        let keyFile = try KeyFile(reading: File(Path(file)))
        let opened = try keyFile.open(with: password)
        var protection = Protection(.key(opened.password), family: opened.family)
        protection.keyFile = (keyFile, password)
        return protection
    }

    /// Encrypts to age or SSH public keys, so that no secret is needed to make a backup. It runs the program age.
    public static func recipients(_ recipients: [String]) throws -> Protection {
        try Protection(.none).addingRecipients(recipients)
    }

    /// This protection, with these age or SSH public keys as further ways in.
    public func addingRecipients(_ recipients: [String]) throws -> Protection {
        try checkEncrypted()
        var protection = self
        let keys = recipients + (self.recipients?.keys ?? [])
        protection.recipients = try AgeRecipients(zip(keys, 1...).map { ($0, "Recipient \($1)") })
        return protection
    }

    /// This protection, with key sheets of the set's own as a further way in.
    ///
    /// Without a `folder`, take them from ``Backup/keySheetPDFs()``.
    public func addingShares(_ needed: Int, of total: Int, keySheetsIn folder: URL? = nil) throws
        -> Protection
    {
        try checkEncrypted()
        guard split == nil, family == nil else {
            throw ColdpressError(.usage, .twoSplits)
        }
        var protection = self
        protection.split = try KeySplit(needed: needed, total: total, folder: folder.map(Path.init))
        return protection
    }

    private func checkEncrypted() throws {
        guard case .key(let key) = method, key.source == .unencrypted else { return }
        throw ColdpressError(.usage, .lockOnUnencrypted)
    }

    /// What to plan with, as `SheetOptions.lockRoom`.
    package var lockRoom: Int {
        let hasPassword = if case .none = method { false } else { true }
        return Locks.room(
            password: hasPassword, shares: split != nil || family != nil, age: recipients?.sample)
    }

    /// The key of `method`. Takes seconds for a password. `knownWords` are what a finder can read, such as the title.
    package func ownKey(knownWords: [String]) throws -> SealingKey? {
        switch method {
        case .key(let key):
            return key
        case .none:
            return nil
        case .password(let password, let derivation, let allowsWeak):
            if !allowsWeak { try password.checkStrength(knownWords: knownWords) }
            return try SealingKey(password: password, derivation: derivation)
        }
    }

    /// A key for new sets: `own` itself, or a fresh one under every lock. Sets with a `split` get theirs otherwise.
    package func sealingKey(with own: SealingKey?) throws -> SealingKey {
        try SealingKey(password: own, shares: family?.split.sealingKey, age: recipients?.lock())
    }
}

extension Backup {
    package init(_ plan: BackupPlan, protection: Protection) throws {
        let own = try protection.ownKey(knownWords: plan.knownWords)
        if let split = protection.split {
            try self.init(plan, split: split, password: own, age: protection.recipients?.lock())
        } else {
            try self.init(plan, key: protection.sealingKey(with: own))
        }
    }
}
