import ColdpressKit

/// An unlocked vault, the documents to print from it, and where their password comes from.
struct VaultPrinting {
    private let invocation: Invocation
    private let vault: Vault
    private let entries: [Vault.Entry]
    /// Nil if the sheets get their own.
    private let mainPassword: Password?
    private let ownPassword: PasswordSource
    private let hasOwnPassword: Bool
    private let derivation: KeyDerivation
    /// By ID, the path that each document of the vault gets when several are restored together.
    private let paths: [String: Path]
    /// False if the vault may have documents that are not among `entries`.
    private let isWholeVault: Bool

    init(_ invocation: Invocation) async throws {
        self.invocation = invocation
        let header = try invocation.vaultFolder.header()
        // Sheets must not be a cheaper way to guess the main password than the vault is.
        if case .argon2id = header.derivation.method, !invocation.has(.kdf) {
            derivation = invocation.costs.argon2id
        } else {
            derivation = invocation.keyDerivation
        }
        ownPassword = PasswordSource(invocation, option: .sheetPasswordFile)
        hasOwnPassword = [Option.ownPassword, .sheetPasswordFile, .generatePassword].contains(
            where: invocation.has)
        if hasOwnPassword || invocation.has(.dryRun) && !invocation.has(.passwordFile) {
            if ownPassword.isFile { try ownPassword.checkNewAvailable() }
            (vault, mainPassword) = (try await invocation.unlockVault(), nil)
        } else {
            let unlocked = try await invocation.unlockVaultByPassword()
            (vault, mainPassword) = (unlocked.vault, unlocked.password)
        }

        let listing = try vault.list()
        paths = Self.distinctPaths(for: listing.entries)
        isWholeVault = invocation.has(.all) && listing.problems.isEmpty
        if invocation.has(.all) {
            for problem in listing.problems { invocation.report(problem.error) }
            entries = listing.entries
        } else {
            var seen = Set<String>()
            entries = try invocation.operands.map(listing.entry(named:)).filter {
                seen.insert($0.id).inserted
            }
        }
        guard !entries.isEmpty else {
            throw ColdpressError(
                .notFound, "The vault has nothing to print.", hint: "Use `coldpress vault add` first.")
        }
    }

    /// A restore takes two sets of one path for versions of one file, and the later print for the newer. So the
    /// document that came first keeps a path, and the others get their IDs in their names.
    private static func distinctPaths(for entries: [Vault.Entry]) -> [String: Path] {
        var taken = Set<Path>()
        return entries.sorted { $0.added < $1.added }.reduce(into: [:]) { paths, entry in
            let path = entry.outline.restorePath
            paths[entry.id] =
                taken.insert(path).inserted ? path : path.parent / path.name.marked(".\(entry.id)")
        }
    }

    func writeOne(to output: SheetOutput) async throws {
        var document = try vault.document(entries[0])
        if let path = paths[entries[0].id], path != document.restorePath { document.path = path }
        document.title = invocation.string(.title) ?? document.title
        let plan = try BackupPlan(document, options: invocation.sheetOptions)
        if invocation.has(.dryRun) { return try SheetSummary.showEstimate(plan, for: invocation) }
        let backup = try Backup(plan, key: sealingKey(knownWords: plan.knownWords))
        backup.warnings.forEach(Console.warn)
        try await output.writeShowingProgress(backup.printout)
        try SheetSummary(backup, output: output, bytesRead: document.bytes.count).show(for: invocation)
        record([(entries[0], backup.setID)])
    }

    func writeBatch(into folder: Path) async throws {
        let session = session(in: folder)
        let batch = try await batch(into: folder, options: session.options)
        guard
            let report = try await session.run(
                batch, newKey: { try sealingKey(knownWords: batch.knownWords) })
        else { return }
        record(printings(in: report))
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

        let session = session(in: folder)
        var options = session.options
        options.combines = true
        let batch = try await batch(into: folder, options: options)
        guard
            let report = try await session.make(
                batch, newKey: { try sealingKey(knownWords: batch.knownWords) })
        else { return }
        let pages = report.combinedPageCount ?? 0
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
            "Wrote an index and \(report.sets.count.counting("set")), \(pages.counting("page")) in all, to \(output.name).",
            options.sheets.hidesTitle ? nil : "  The titles are printed in the clear.",
            "  Print at actual size, \(options.sheets.isDuplex ? "on both sides" : "on one side of the paper only").",
            "The paper is not checked yet. Photograph the printed pages, then run:",
            "  coldpress verify PHOTOS/", .kitReminder,
        ]
        Console.note(lines.compactMap(\.self).joined(separator: "\n"))
        record(printings(in: report))
    }

    private func session(in folder: Path) -> BatchSession {
        BatchSession(
            invocation, folder: folder, passwords: hasOwnPassword ? ownPassword : PasswordSource(invocation),
            password: mainPassword, derivation: derivation)
    }

    private func batch(into folder: Path, options: Batch.Options) async throws -> Batch {
        let items = entries.map { entry in
            // The title is printed anyway. The stored name may be a secret.
            Batch.Item(
                key: Array(entry.id.utf8), path: paths[entry.id] ?? entry.outline.restorePath,
                label: Path(fileNameFrom: entry.title, leavingRoomFor: 0) ?? "document"
            ) { [vault] in
                try vault.document(entry)
            }
        }
        let bar = ProgressBar("Reading documents")
        defer { bar.finish() }
        var batch = try await Batch(items, into: folder, options: options) { bar.update($0, of: $1) }
        batch.knowsAllItems = isWholeVault
        return batch
    }

    private func sealingKey(knownWords: [String]) throws -> SealingKey {
        let password =
            try mainPassword ?? ownPassword.new(knownWords: knownWords, prompt: "Password for the sheets")
        let bar = ProgressBar("Deriving the key")
        defer { bar.finish() }
        return try SealingKey(password: password, derivation: derivation)
    }

    /// A document that failed may still have a set from an earlier run, which is not of this revision.
    private func printings(in report: BatchReport) -> [(entry: Vault.Entry, set: SetID)] {
        let sets = Dictionary(report.sets.map { ($0.key, $0.setID) }) { first, _ in first }
        let failed = Set(report.failures.map(\.path))
        return entries.filter { paths[$0.id].map(failed.contains) == false }
            .compactMap { entry in sets[entry.id].map { (entry, $0) } }
    }

    /// The sheets are good even where the vault cannot be written, as in a read-only copy.
    private func record(_ printings: [(entry: Vault.Entry, set: SetID)]) {
        if mainPassword != nil {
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
