import Foundation

extension FamilyKey {
    /// A new key, with `total` key sheets of which any `needed` open a backup.
    ///
    /// Every sheet prints the `title` and all the `holders`, of whom there is one for each sheet, or none.
    public init(needed: Int, of total: Int, title: String? = nil, holders: [String] = []) throws {
        try self.init(needed: needed, total: total, label: Label(title: title, holders: holders))
    }

    /// The key in a file that ``write(to:password:derivation:allowWeak:replacing:)`` made. Takes seconds.
    public init(contentsOf file: URL, password: Password) async throws {
        self = try KeyFile(reading: File(Path(file))).open(with: password).family
    }

    /// The key of which the pile has enough key sheets. Their words do not hold the title or the holders.
    public init(recoveringFrom pile: Pile, title: String? = nil, holders: [String] = []) throws {
        self = try pile.proven(nil).shares.familyKey(label: Label(title: title, holders: holders))
    }

    /// Keeps the key under a password, in a private file. A password that is easy to guess is refused, unless
    /// `allowWeak`.
    public func write(
        to file: URL, password: Password, derivation: KeyDerivation = .standard, allowWeak: Bool = false,
        replacing: Bool = false
    ) async throws {
        try FileSystem.checkOutput(Path(file), replacing: replacing)
        if !allowWeak { try password.checkStrength(knownWords: label.knownWords) }
        let bytes = try KeyFile.bytes(of: self, under: SealingKey(password: password, derivation: derivation))
        try FileSystem.writeAtomically(bytes, to: Path(file), replacing: replacing)
    }

    /// One PDF for each holder, in order, made without touching a disk. They have the same words every time.
    public func keySheetPDFs(paper: Paper = .a4) async throws -> [Data] {
        try await KeySheets(of: self, paper: paper).pdfs()
    }
}

extension KeySheets {
    func pdfs() async throws -> [Data] {
        var files: [Data] = []
        for sheet in sheets { files.append(Data(try await sheet.pdf { _ in })) }
        return files
    }
}

extension FamilyKey.Label {
    /// Dated today.
    package init(title: String?, holders: [String]) {
        self.init(title: title, holders: holders, day: Date().isoDay)
    }
}
