/// Where a family key goes: its file under a new password, its key sheets, or both together or not at all.
struct KeyOutput {
    private let invocation: Invocation
    private let file: Path?
    private let folder: Path?
    private let passwords: PasswordSource
    private let directions: Directions

    /// Throws now, before a password is asked for, what writing would throw later.
    init(_ invocation: Invocation, file: Path?, sheetsIn folder: Path?) throws {
        (self.invocation, self.file, self.folder) = (invocation, file, folder)
        passwords = PasswordSource(invocation)
        directions = try invocation.sheetOptions.directions
        if let folder { try KeySplit.check(folder, replacing: invocation.has(.force)) }
        try invocation.printer?.check()
        guard let file else { return }
        guard file.outputStream == nil else {
            throw invocation.usageError(.keyNeedsFile)
        }
        let others = [folder, invocation.path(.passwordFile)].compactMap(\.self)
        guard !others.contains(where: file.isSamePlace) else {
            throw invocation.usageError(.keyPlaceInUse(file: file))
        }
        if let folder, file.parent.isSamePlace(as: folder) {
            throw invocation.usageError(.keyInSheetsFolder(folder: folder))
        }
        try FileSystem.checkOutput(file, replacing: invocation.has(.force))
        try passwords.checkNewAvailable()
    }

    /// Unless the key is `sealed` already, its file gets a new password.
    func write(_ key: FamilyKey, as sealed: KeyFile? = nil, advice: String) async throws {
        let replacing = invocation.has(.force)
        let printer = invocation.printer
        let sheets =
            folder == nil && printer == nil
            ? nil
            : try KeySheets(
                of: key, paper: invocation.paper, directions: directions, folder: folder,
                selfCheck: !invocation.has(.noSelfCheck))
        var staged = try file.map { try stage(sealed?.bytes ?? seal(key), at: $0) } ?? SheetOutput.Staged {}
        staged = try await sheets?.stage(with: staged, for: nil, replacing: replacing) ?? staged
        if let sheets, let printer {
            Console.say(KeySheets.printerNotice)
            staged = try await sheets.stage(before: staged, on: printer)
        }
        try staged.commit()

        let missing = String(key.label.knownWords.joined().missingGlyphs)
        let boxes = String.keySheetsLackFont(missing: missing.quoted)
        let warnings = sheets.map { (missing.isEmpty ? [] : [boxes]) + $0.split.warnings } ?? []
        warnings.forEach(Console.warn)
        try invocation.answer([
            "name": key.name, "needed": key.needed, "total": key.total, "holders": key.label.holders,
            "file": file,
            "key_sheets": sheets?.files(beside: nil) ?? [], "warnings": warnings,
        ])
        let places = [folder?.description, printer?.name].compactMap(\.self)
        let written = [
            file.map { String.itsFileTo(path: $0) },
            sheets.map { _ in String.itsKeySheetsTo(places: places.listed()) },
        ]
        .compactMap(\.self)
        Console.note(
            .wroteKey(
                key: key.name, needed: key.needed, total: key.total, written: written.listed(), advice: advice
            )
        )
    }

    private func seal(_ key: FamilyKey) throws -> [UInt8] {
        let password = try passwords.new(knownWords: key.label.knownWords, prompt: .askKeyFileNewPassword)
        let owner = try SealingKey(showingProgress: password, derivation: invocation.keyDerivation())
        return try KeyFile.bytes(of: key, under: owner)
    }

    private func stage(_ bytes: [UInt8], at path: Path) throws -> SheetOutput.Staged {
        let staging = try Staging(target: path, holding: bytes)
        return SheetOutput.Staged { [invocation] in try staging.commit(replacing: invocation.has(.force)) }
    }
}
