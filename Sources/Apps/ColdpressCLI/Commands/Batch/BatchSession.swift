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
        guard let path = invocation.path(.output), !path.bytes.isEmpty, !path.namesPDF else {
            throw ColdpressError(.usage, .batchNeedsFolder)
        }
        try self.init(
            invocation, folder: path, passwords: PasswordSource(invocation), password: nil,
            derivation: invocation.keyDerivation(), locking: try Locking(invocation))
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
        if [.printNames, .defaults, .hideTitle].contains(where: invocation.has) {
            options.remembersNames = false
        }
        options.makesPNGs = invocation.string(.format) == "png"
        options.shrinks = invocation.has(.shrink)
        options.combines = invocation.has(.combine)
        options.forgotten = invocation.strings(.forget)
        options.title = invocation.string(.title)
        options.replacesOtherFiles = invocation.has(.force)
        options.onlyLooks = invocation.has(.status) || invocation.has(.printed)
        return options
    }

    /// Does what the options ask with the batch, and says what came of it.
    ///
    /// - Parameters:
    ///   - protect: Gets the protection in place of the options alone, unless an earlier batch has a password to ask for.
    ///   - note: Is told which sets hold the items as they are, after anything that changes the batch.
    func run(
        _ batch: Batch, protect: (() async throws -> Protection)? = nil,
        note: ([(path: Path, setID: SetID)]) -> Void = { _ in }
    ) async throws {
        batch.reports.map(\.worded).forEach(Console.warn)
        batch.remarks.forEach(Console.note)
        try invocation.report(batch.failures, leavingSets: options.onlyLooks ? nil : batch.setCount)
        let earlier = try batch.earlierBatch()
        try earlier?.check(
            hasPassword: locking.hasPassword, hasLocks: locking.hasKeyFile || locking.hasRecipients)
        if locking.hasOwnPassword { try earlier?.check(derivation) }
        let protect =
            protect ?? {
                try await locking.protection(
                    passwords: passwords, derivation: derivation, knownWords: batch.knownWords)
            }
        guard !invocation.has(.dryRun) else {
            return try await showEstimate(batch, earlier: earlier, protect: protect)
        }
        let known: BatchKey? = if let earlier { try await unlock(earlier, protect: protect) } else { nil }
        Console.clearLive()

        if invocation.has(.status) {
            // A monitor must not take a disk that is not mounted for a binder that is up to date.
            if known == nil, batch.setCount == 0, batch.failures.isEmpty { throw ColdpressError.emptyBatch }
            try batch.status(with: known).show(
                for: invocation, failures: batch.failures, reports: batch.reports)
        } else if invocation.has(.printed) {
            guard let known else {
                throw ColdpressError(.notFound, .noBatchToConfirm(path: folder.path))
            }
            let printed = try batch.markPrinted(with: known)
            note(
                printed.status.items.compactMap { item in
                    [.current, .unprinted].contains(item.state) ? item.setID.map { (item.path, $0) } : nil
                })
            try printed.show(for: invocation, failures: batch.failures)
        } else {
            if known == nil {
                if let advice = Cost.advice(forPages: batch.pageCount, { batch.costs }) {
                    Console.warn(advice.worded)
                }
                Console.note(.batchForecast(sets: batch.setCount, pages: batch.pageCount))
            }
            let key =
                if let known { known } else {
                    try await BatchKey(new: protect(), knownWords: batch.knownWords)
                }
            let report = try await write(batch, key: key)
            Console.clearLive()
            // An item that failed, went or was emptied may still have a set, which is not of it as it is now.
            let failed = Set(report.failures.map(\.path))
            let kept = Set(report.kept.map(\.entry.setID))
            let current = report.sets.filter { !failed.contains($0.path) && !kept.contains($0.setID) }
            note(current.map { ($0.path, $0.setID) })
            try invocation.report(Array(report.failures.dropFirst(batch.failures.count)), leavingSets: nil)
            try BatchSummary(
                report: report, batch: batch, folder: folder, options: batch.options,
                isEncrypted: !invocation.has(.noEncrypt), hasRecipients: locking.hasRecipients,
                pending: pending?.output
            ).show(for: invocation)
        }
    }

    /// The key of a batch that was begun earlier.
    private func unlock(_ earlier: EarlierBatch, protect: () async throws -> Protection) async throws
        -> BatchKey
    {
        guard locking.hasOwnPassword else { return try await earlier.key(for: protect()) }
        func key(for password: Password) throws -> BatchKey {
            try earlier.key(for: locking.protection(.password(password, .standard, allowsWeak: true)))
        }
        if let password { return try key(for: password) }
        let source: PasswordSource
        if invocation.has(.generatePassword) {
            // The very same command must work again, so the password that it generated is read back.
            guard let path = invocation.path(.passwordOut), try FileSystem.status(path)?.kind == .file else {
                throw ColdpressError(.usage, .batchHasPassword(path: folder.path))
            }
            source = PasswordSource(invocation, option: .passwordOut)
        } else {
            source = passwords
        }
        return try await source.unlock(prompt: .askBatchPassword(path: folder.path)) { password in
            try ProgressBar.during(.derivingKey) { try key(for: password) }
        }
    }

    private func write(_ batch: Batch, key: BatchKey) async throws -> BatchReport {
        let making = ProgressBar(.makingSets)
        defer { making.finish() }
        return try await batch.write(key: key, deliver: pending?.deliver) {
            invocation.remember(forBinder: $0, in: folder.path)
        } progress: { progress in
            guard let report = progress.combining else {
                let detail =
                    String.batchProgress(
                        setsDone: progress.setsDone, sets: progress.setCount, pagesDone: progress.pagesDone,
                        pages: progress.pageCount)
                return making.update(progress.pagesDone, of: progress.pageCount, detail: detail)
            }
            making.update(report.done, of: report.total, label: .combiningProgress(stage: report.stage))
        }
    }

    /// Nobody is asked for a password. Without one, what an earlier run made cannot be known.
    private func showEstimate(_ batch: Batch, earlier: EarlierBatch?, protect: () async throws -> Protection)
        async throws
    {
        var estimate = Estimate(costs: batch.costs, pageCount: batch.pageCount, failures: batch.failures)
        estimate.reports = batch.reports
        estimate.earlier = earlier.map { _ in (folder.path, passwords.option) }
        if let earlier, passwords.isFile || !locking.hasPassword {
            estimate.status = try await batch.status(with: unlock(earlier, protect: protect))
        }
        try estimate.show(for: invocation)
    }
}

extension BatchReport.Failure: JSONValue {
    package var json: JSON { ["name": name, "error": error] }
}

extension Invocation {
    /// Whatever its kind, one file's failure ends the run with status 1. If they leave no sets, it ends now.
    func report(_ failures: [BatchReport.Failure], leavingSets setCount: Int?) throws {
        let errors = failures.map {
            $0.error.saying(
                .notBackedUp(path: $0.path, cause: $0.error.message),
                as: ExitStatus($0.error.kind) == .failed ? nil : .system)
        }
        errors.dropLast(setCount == 0 ? 1 : 0).forEach(report)
        if setCount == 0 { throw errors.last ?? .emptyBatch }
    }
}
