/// A key whose key sheets are handed out once, and open every backup that is made with it afterwards.
///
///     let key = try FamilyKey(needed: 3, of: 5)
///     try await key.write(to: keyFile, password: password)
///     let sheets = try await key.keySheetPDFs()
public struct FamilyKey: Sendable {
    /// What the key sheets print beside the shares.
    package struct Label: Sendable, Equatable {
        package let title: String?
        /// One for each share, or none.
        package let holders: [String]
        /// As ISO 8601 writes it.
        package let day: String

        package init(title: String?, holders: [String], day: String) {
            (self.title, self.holders, self.day) = (title, holders, day)
        }

        /// What any holder can read, and so what makes a poor password.
        package var knownWords: [String] { holders + (title.map { [$0] } ?? []) }

        func check(total: Int) throws(ColdpressError) {
            try Document(text: "", title: title ?? "").checkTitle()
            guard holders.isEmpty || holders.count == total else {
                throw ColdpressError(.usage, .holderCountWrong(total: total, holders: holders.count))
            }
            guard !holders.contains(where: { $0.allSatisfy { $0.isWhitespace } }) else {
                throw ColdpressError(.usage, .holderEmpty)
            }
            // A letter can carry any number of accents, so the bytes need a bound of their own.
            let most = Limits.holderCharacters
            guard holders.allSatisfy({ $0.count <= most && $0.utf8.count <= 32 * most }) else {
                throw ColdpressError(.overLimit, .holderTooLong(most: most))
            }
        }
    }

    /// Starts the secret, and is followed by the count of shares, which SLIP-39 does not record.
    private static let mark = Array("CPK".utf8)

    package let split: SplitKey
    package let label: Label

    /// What its key sheets, and the pages of its backups, call it: `3F2A`.
    public var name: String { split.name }
    /// How many key sheets open a backup.
    public var needed: Int { split.needed }
    /// How many key sheets there are.
    public var total: Int { split.shares.count }

    /// A new random key.
    package init(needed: Int, total: Int, label: Label) throws(ColdpressError) {
        try SplitKey.check(needed: needed, total: total)
        try label.check(total: total)
        let secret = SecretBytes(capacity: Key.size) { buffer in
            SecretBytes.random(count: Key.size).withBytes { buffer.copyMemory(from: $0) }
            buffer.copyBytes(from: Self.mark + [UInt8(total)])
            return Key.size
        }
        guard let key = Key(secret) else { preconditionFailure("The secret has a key's size") }
        (split, self.label) = (try SplitKey(key, needed: needed, total: total), label)
    }

    /// The key that enough of its shares give, with all its other shares.
    package init(shares: [Share], label: Label) throws(ColdpressError) {
        guard let secret = Key(try SLIP39.combine(shares)),
            let total = secret.secret.withBytes({
                $0.starts(with: Self.mark) ? Int($0[Self.mark.count]) : nil
            }),
            let all = SLIP39.all(total, from: shares)
        else {
            throw ColdpressError(.usage, .notFamilySheets)
        }
        try label.check(total: total)
        (split, self.label) = (SplitKey(secret: secret, shares: all), label)
    }
}
