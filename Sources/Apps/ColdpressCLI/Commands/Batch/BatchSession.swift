import Synchronization

/// All that a command does with a batch once it has the items: the key, the progress and the summary.
struct BatchSession {
    let folder: BatchFolder
    private let invocation: Invocation
    private let passwords: PasswordSource
    /// Tried on an earlier batch in place of `passwords`.
    private let password: Password?
    private let derivation: KeyDerivation
    private let locking: Locking
    private let pending: PendingOutput?

    /// Checks `-o`.
    init(_ invocation: Invocation) throws {
        guard let path = invocation.path(.output), !path.bytes.isEmpty, path != "-",
            FileSystem.isFolder(path) || !path.string.lowercased().hasSuffix(".pdf")
        else {
            throw ColdpressError(
                .usage, "A batch goes into a folder.",
                hint: "Name it with -o DIR. For one PDF in it, add --combine.")
        }
        try self.init(
            invocation, folder: path, passwords: PasswordSource(invocation), password: nil,
            derivation: invocation.keyDerivation, locking: try Locking(invocation))
    }

    init(
        _ invocation: Invocation, folder: Path, passwords: PasswordSource, password: Password?,
        derivation: KeyDerivation, locking: Locking
    ) throws {
        self.locking = locking
        self.invocation = invocation
        self.folder = BatchFolder(path: folder)
        self.passwords = passwords
        self.password = password
        self.derivation = derivation
        pending = try PendingOutput(invocation, of: self.folder)
    }

    var options: Batch.Options {
        var options = Batch.Options()
        options.sheets = locking.sheetOptions
        // A rerun in another locale, as under cron, must not make every set stale.
        if !invocation.has(.paper), let paper = folder.paper { options.sheets.paper = paper }
        if [.printNames, .noPrintNames, .hideTitle].contains(where: invocation.has) {
            options.remembersNames = false
        }
        options.makesPNGs = invocation.string(.format) == "png"
        options.combines = invocation.has(.combine)
        options.title = invocation.string(.title)
        options.replacesOtherFiles = invocation.has(.force)
        options.onlyLooks = invocation.has(.status) || invocation.has(.printed)
        return options
    }

    /// Writes the batch and says what came of it. Nil after `--dry-run`, `--status` and `--printed`.
    ///
    /// `protect` gets the protection in place of the options alone, unless an earlier batch has a password to ask for.
    func run(_ batch: Batch, protect: (() async throws -> Protection)? = nil) async throws -> BatchReport? {
        try await make(batch, protect: protect) { report in
            try BatchSummary(
                report: report, batch: batch, folder: folder, options: batch.options,
                isEncrypted: !invocation.has(.noEncrypt),
                hasRecipients: locking.hasRecipients, pending: pending?.output
            )
            .show(for: invocation)
        }
    }

    /// `run` with another summary, or none. `summarise` returns the lists that it has written out.
    func make(
        _ batch: Batch, protect: (() async throws -> Protection)?,
        summarise: (BatchReport) throws -> BatchReport.Lists = { _ in .all }
    ) async throws -> BatchReport? {
        batch.reports.map(\.worded).forEach(Console.warn)
        let failures = batch.failures.map(\.namedError)
        guard batch.setCount > 0 || options.onlyLooks else {
            failures.dropLast().forEach(invocation.report)
            throw failures.last ?? .emptyBatch
        }
        failures.forEach(invocation.report)
        let earlier = try batch.earlierBatch()
        try earlier?.check(
            hasPassword: locking.hasPassword, hasLocks: locking.hasKeyFile || locking.hasRecipients)
        if locking.hasOwnPassword { try earlier?.check(derivation) }
        let protect =
            protect ?? {
                try await locking.protection(
                    passwords: passwords, derivation: derivation, knownWords: batch.knownWords)
            }
        if invocation.has(.dryRun) {
            try await showEstimate(batch, earlier: earlier, protect: protect)
            return nil
        }
        if options.onlyLooks {
            try await look(at: batch, earlier: earlier, protect: protect)
            return nil
        }

        let key: BatchKey
        if let earlier {
            key = try await unlock(earlier, protect: protect)
        } else {
            Console.note(
                "\(batch.setCount.counting("set")) will take up to \(batch.pageCount.counting("page")).")
            key = try await BatchKey(new: protect(), knownWords: batch.knownWords)
        }
        return try await write(batch, key: key) { report in
            Console.clearLive()
            report.warnings.forEach(Console.warn)
            for failure in report.failures.dropFirst(failures.count) { invocation.report(failure.namedError) }
            return try summarise(report)
        }
    }

    /// `--status` or `--printed`.
    private func look(at batch: Batch, earlier: EarlierBatch?, protect: () async throws -> Protection)
        async throws
    {
        let key: BatchKey? = if let earlier { try await unlock(earlier, protect: protect) } else { nil }
        Console.clearLive()
        if invocation.has(.status) {
            try key?.checkSecret()
            // A monitor must not take a disk that is not mounted for a binder that is up to date.
            if key == nil, batch.setCount == 0, batch.failures.isEmpty { throw ColdpressError.emptyBatch }
            return try batch.status(with: key).show(
                for: invocation, failures: batch.failures, reports: batch.reports)
        }
        guard let key else {
            throw ColdpressError(
                .notFound, "\(folder.path) holds no batch, so nothing of it can have been printed.",
                hint: "Check the folder's name, or make the sets first, without --printed.")
        }
        try batch.markPrinted(with: key).show(for: invocation, failures: batch.failures)
    }

    /// The key of a batch that was begun earlier.
    private func unlock(_ earlier: EarlierBatch, protect: () async throws -> Protection) async throws
        -> BatchKey
    {
        guard locking.hasOwnPassword else { return try await earlier.key(for: protect()) }
        func key(for password: Password) throws -> BatchKey {
            try earlier.key(for: locking.protection(.password(password, .pbkdf2, allowsWeak: true)))
        }
        if let password { return try key(for: password) }
        let source: PasswordSource
        if invocation.has(.generatePassword) {
            // The very same command must work again, so the password that it generated is read back.
            guard let path = invocation.path(.passwordOut), try FileSystem.status(path)?.kind == .file else {
                throw ColdpressError(
                    .usage, "The batch in \(folder.path) has its password already.",
                    hint: "Leave out --generate-password.")
            }
            source = PasswordSource(invocation, option: .passwordOut)
        } else {
            source = passwords
        }
        return try await source.unlock(prompt: "Password of the batch in \(folder.path)") { password in
            let bar = ProgressBar("Deriving the key")
            defer { bar.finish() }
            return try key(for: password)
        }
    }

    private func write(_ batch: Batch, key: BatchKey, announce: (BatchReport) throws -> BatchReport.Lists)
        async throws
        -> BatchReport
    {
        let making = ProgressBar("Making sets")
        let combining = Mutex<(stage: ProgressReport.Stage, bar: ProgressBar)?>(nil)
        defer { making.finish() }
        return try await batch.write(key: key, deliver: pending?.deliver) { progress in
            guard let report = progress.combining else {
                let detail =
                    "\(progress.setsDone.grouped) of \(progress.setCount.counting("set")), "
                    + "\(progress.pagesDone.grouped) of \(progress.pageCount.counting("page"))"
                return making.update(progress.pagesDone, of: progress.pageCount, detail: detail)
            }
            combining.withLock { current in
                if current?.stage != report.stage {
                    current = (report.stage, ProgressBar("\(report.stage) of combined.pdf"))
                }
                current?.bar.update(report.done, of: report.total)
            }
        } announce: {
            try announce($0)
        }
    }

    /// Nobody is asked for a password. Without one, what an earlier run made cannot be known.
    private func showEstimate(_ batch: Batch, earlier: EarlierBatch?, protect: () async throws -> Protection)
        async throws
    {
        var status = earlier == nil ? try batch.status(with: nil) : nil
        if let earlier, passwords.isFile || !locking.hasPassword {
            status = try await batch.status(with: unlock(earlier, protect: protect))
        }
        let due = status?.outstanding
        guard !invocation.has(.json) else {
            let unknown = batch.paths.map { ["name": $0, "state": nil, "set": nil] as JSON }
            return try invocation.answer([
                "dry_run": true, "files": status?.items.map(\.json) ?? unknown, "set_count": batch.setCount,
                "pages": batch.pageCount,
                "sets_to_make": due?.sets,
                "pages_to_make": due?.pages, "failed": batch.failures, "reports": batch.reports,
            ])
        }
        for line in status?.lines(withCurrent: false) ?? [] { try Console.output(line) }
        try Console.output(
            "At most \(batch.pageCount.counting("page")) for \(batch.setCount.counting("set")), and the index."
        )
        guard earlier != nil else { return }
        try Console.output(
            due.map { "Still to make: \($0.sets.counting("set")), on at most \($0.pages.counting("page"))." }
                ?? "\(folder.path) holds a batch. Add \(passwords.option.flag) to name and count what is still to make."
        )
    }
}

extension BatchReport.Failure: JSONValue {
    var json: JSON { ["name": name, "error": error] }

    /// Whatever its kind, one file's failure ends the run with status 1.
    fileprivate var namedError: ColdpressError {
        error.saying(
            "\(path) was not backed up. \(error.message)",
            as: ExitStatus(error.kind) == .failed ? nil : .system)
    }
}
