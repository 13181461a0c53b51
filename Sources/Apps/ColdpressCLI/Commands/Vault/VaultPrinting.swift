/// An unlocked vault, the documents to print from it, and where their password comes from.
struct VaultPrinting {
    private let invocation: Invocation
    private let vault: Vault
    private let selection: VaultSelection
    /// Nil if the sheets get their own.
    private let mainPassword: Password?
    private let ownPassword: PasswordSource
    private let hasOwnPassword: Bool
    private let derivation: KeyDerivation
    private let locking: Locking

    /// Nil, once it has said so, if `--changed` finds nothing to print.
    init?(_ invocation: Invocation) async throws {
        self.invocation = invocation
        let header = try invocation.vaultFolder.header()
        // Sheets must not be a cheaper way to guess the main password than the vault is.
        derivation = invocation.keyDerivation(or: header.derivation)
        ownPassword = PasswordSource(invocation, option: .sheetPasswordFile)
        let ownOptions = [Option.ownPassword, .sheetPasswordFile, .generatePassword]
        hasOwnPassword = ownOptions.contains(where: invocation.has)
        locking = try Locking(invocation, passwordOptions: ownOptions + [.kdf])
        if hasOwnPassword || !locking.hasPassword || invocation.has(.dryRun) && !invocation.has(.passwordFile)
        {
            if ownPassword.isFile { try ownPassword.checkNewAvailable() }
            (vault, mainPassword) = (try await invocation.unlockVault(), nil)
        } else {
            let unlocked = try await invocation.unlockVaultByPassword()
            (vault, mainPassword) = (unlocked.vault, unlocked.password)
        }

        selection = try VaultSelection(
            invocation.operands.isEmpty ? nil : invocation.operands, onlyChanged: invocation.has(.changed),
            in: vault)
        for problem in selection.problems { invocation.report(problem.error) }
        guard selection.entries.isEmpty, !invocation.has(.status), !invocation.has(.printed) else { return }
        guard invocation.has(.changed) else {
            throw ColdpressError(.notFound, .nothingToPrint)
        }
        if selection.problems.isEmpty {
            Console.note(.nothingChanged)
        }
        try invocation.answer(["sets": [JSON](), "pages": 0, "files": [JSON](), "failed": [JSON]()])
        return nil
    }

    func writeOne(to output: SheetOutput) async throws {
        var document = try selection.first()
        if let title = invocation.string(.title) {
            document.title = title
            document.isTitledByName = false
        }
        let plan = try BackupPlan(document, options: locking.sheetOptions)
        if invocation.has(.dryRun) { return try SheetSummary.showEstimate(plan, for: invocation) }
        let backup = try await Backup(plan, protection: protection(knownWords: plan.knownWords))
        backup.warnings.forEach(Console.warn)
        try await output.writeShowingProgress(backup.printout)
        try SheetSummary(backup, output: output, bytesRead: document.bytes.count).show(for: invocation)
        record([(document.restorePath, backup.setID)], madeIn: nil)
    }

    func writeBatch(into folder: Path) async throws {
        let session = try BatchSession(
            invocation, folder: folder, passwords: hasOwnPassword ? ownPassword : PasswordSource(invocation),
            password: mainPassword, derivation: derivation, locking: locking)
        let bar = ProgressBar(.readingDocuments)
        let batch = try await selection.batch(into: folder, options: session.options) {
            bar.update($0, of: $1)
        }
        bar.finish()
        try await session.run(batch) {
            try await protection(knownWords: batch.knownWords)
        } note: {
            record($0, madeIn: folder)
        }
    }

    /// One PDF: an index, and then every set.
    func writeCombined(to output: SheetOutput) async throws {
        var options = Batch.Options()
        options.sheets = locking.sheetOptions
        options.title = invocation.string(.title)
        let bar = ProgressBar(.readingDocuments)
        let printing = try await Printing(selection.items, options: options) { bar.update($0, of: $1) }
        bar.finish()
        try invocation.report(printing.failures, leavingSets: printing.paths.count)
        guard !invocation.has(.dryRun) else {
            return try Estimate(
                costs: printing.costs, pageCount: printing.pageCount, failures: printing.failures
            )
            .show(for: invocation)
        }

        let knownWords = printing.knownWords
        let key = try await BatchKey(new: protection(knownWords: knownWords), knownWords: knownWords)
        let (printout, sets, warnings) = try printing.printout(key: key)
        warnings.forEach(Console.warn)
        try await output.writeShowingProgress(printout)
        let pages = printout.pages.count
        try invocation.answer([
            "sets": sets.map { $0.json.merging(["file": nil]) }, "pages": pages,
            "files": output.files(pageCount: pages),
            "failed": printing.failures,
        ])
        let lines = [
            String.wroteIndexAndSets(
                hasPrinter: output.printer != nil, sets: sets.count, pages: pages, output: output.name),
            options.sheets.titleNotice,
            output.printer.advice(sides: options.sheets.isDuplex ? String.onBothSides : String.onOneSide),
            String.photographThenRun,
            "  coldpress verify PHOTOS/", locking.hasRecipients ? .ageReminder : nil, .kitReminder,
        ]
        Console.note(lines.compactMap(\.self).joined(separator: "\n"))
        record(sets.map { ($0.path, $0.setID) }, madeIn: nil)
    }

    private func protection(knownWords: [String]) async throws -> Protection {
        try await locking.protection(
            passwords: ownPassword, known: mainPassword, derivation: derivation, knownWords: knownWords,
            prompt: .askSheetsPassword)
    }

    /// The sheets are good even where the vault cannot be written, as in a read-only copy.
    private func record(_ sets: [(path: Path, setID: SetID)], madeIn folder: Path?) {
        if mainPassword != nil, locking.hasOwnPassword, !invocation.has(.printed) {
            Console.note(.sheetsKeepMainPassword)
        }
        do {
            try selection.record(sets, madeIn: folder)
        } catch {
            Console.warn(.printingNotNoted(error: "\(error)"))
        }
    }
}
