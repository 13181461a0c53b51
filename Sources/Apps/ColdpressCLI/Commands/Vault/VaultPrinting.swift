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
        let costs = invocation.costs
        derivation =
            invocation.has(.kdf)
            ? invocation.keyDerivation
            : header.derivation.sameMethod(pbkdf2: costs.pbkdf2, argon2id: costs.argon2id)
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
            throw ColdpressError(
                .notFound, "The vault has nothing to print.", hint: "Use `coldpress vault add` first.")
        }
        if selection.problems.isEmpty {
            Console.note("No document has changed since its sheets were made, so nothing was written.")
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
        record([(selection.entries[0], backup.setID)])
    }

    func writeBatch(into folder: Path) async throws {
        let session = try session(in: folder)
        let batch = try await batch(into: folder, options: session.options)
        guard
            let report = try await session.run(
                batch, protect: { try await protection(knownWords: batch.knownWords) })
        else { return }
        record(selection.printings(in: report))
    }

    /// Makes a batch in a folder that goes again, and keeps its `combined.pdf`.
    func writeCombined(to output: SheetOutput) async throws {
        let (staging, scratch): (Staging?, Scratch?) =
            if case .pdf(let path) = output.destination { (Staging(target: path), nil) } else {
                (nil, try Scratch())
            }
        defer { withExtendedLifetime(staging) { scratch?.wipe() } }
        Signals.atExit { scratch?.wipe() }
        guard let folder = staging?.path ?? scratch?.folder else {
            preconditionFailure("One of the two was made")
        }

        let session = try session(in: folder)
        var options = session.options
        options.isTemporary = true
        // The session itself hands the pages to any printer.
        if case .nowhere = output.destination { options.combines = false } else { options.combines = true }
        let batch = try await batch(into: folder, options: options)
        guard
            let report = try await session.make(
                batch, protect: { try await protection(knownWords: batch.knownWords) })
        else { return }
        let pages = report.combinedPageCount ?? report.delivered?.pageCount ?? 0
        if case .stream(let stream) = output.destination {
            try File(session.folder.combined).copy(to: stream)
        } else if let target = staging?.target {
            try FileSystem.rename(session.folder.combined, to: target, replacing: output.replacing)
            try FileSystem.syncFolder(target.parent)
        }

        if invocation.has(.json) {
            let sets = report.sets.map { $0.json.merging(["file": nil]) }
            try invocation.answer([
                "sets": sets, "pages": pages, "files": output.files(pageCount: pages),
                "failed": report.failures,
            ])
        }
        let lines = [
            "\(output.printer == nil ? "Wrote" : "Sent") an index and \(report.sets.count.counting("set")), \(pages.counting("page")) in all, to \(output.name).",
            options.sheets.titleNotice,
            output.printer.advice(
                sides: options.sheets.isDuplex ? "on both sides" : "on one side of the paper only"),
            "The paper is not checked yet. Photograph the printed pages, then run:",
            "  coldpress verify PHOTOS/", locking.hasRecipients ? .ageReminder : nil, .kitReminder,
        ]
        Console.note(lines.compactMap(\.self).joined(separator: "\n"))
        record(selection.printings(in: report))
    }

    private func session(in folder: Path) throws -> BatchSession {
        try BatchSession(
            invocation, folder: folder, passwords: hasOwnPassword ? ownPassword : PasswordSource(invocation),
            password: mainPassword, derivation: derivation, locking: locking)
    }

    private func batch(into folder: Path, options: Batch.Options) async throws -> Batch {
        let bar = ProgressBar("Reading documents")
        defer { bar.finish() }
        return try await selection.batch(into: folder, options: options) { bar.update($0, of: $1) }
    }

    private func protection(knownWords: [String]) async throws -> Protection {
        try await locking.protection(
            passwords: ownPassword, known: mainPassword, derivation: derivation, knownWords: knownWords,
            prompt: "Password for the sheets")
    }

    /// The sheets are good even where the vault cannot be written, as in a read-only copy.
    private func record(_ printings: [(entry: Vault.Entry, set: SetID)]) {
        if mainPassword != nil, locking.hasOwnPassword {
            Console.note("The sheets keep today's main password, even if you change it later.")
        }
        do {
            try vault.recordPrintings(printings)
        } catch {
            Console.warn(
                "The sheets are complete, but the vault could not note that they were made. \(error)")
        }
    }
}
