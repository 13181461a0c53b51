import Foundation

/// One run of a batch. It may be cut off at any moment: the next one takes up where it stopped.
final class BatchRun {
    /// A set to write, with its number and its place.
    struct Job: Sendable {
        let planned: PlannedItem
        let earlier: BatchState.Record?
        let number: Int
        let output: Path
        let replacing: Bool
        /// What a new set's date must be later than.
        let latestRival: Timestamp?
    }

    /// Sets up to this size are made side by side. Larger ones keep the cores busy with their own pages.
    private static let fewPages = 3

    let batch: Batch
    /// Takes the index and the pending sets, if they are wanted.
    let deliver: Batch.Delivery?
    private let key: SealingKey
    private let lock: File
    var state: BatchState
    private var failures: [BatchReport.Failure]
    private var warnings: Set<String> = []

    var folder: BatchFolder { batch.folder }

    init(_ batch: Batch, key: BatchKey, deliver: Batch.Delivery?) throws {
        guard !batch.planned.isEmpty else { throw batch.failures.first?.error ?? .emptyBatch }
        self.batch = batch
        self.deliver = deliver
        self.key = key.sheets
        failures = batch.failures
        if !batch.options.isTemporary { try key.newSecret?.store() }
        lock = try batch.folder.lock()
        if let secret = key.lostSecret {
            let place = try batch.folder.abandonState()
            warnings.insert(
                "The secret that tells what has changed, \(secret), is lost, so every set is made anew. "
                    + "The old sheets still open, and their files were moved to \(place).")
        }
        state = try BatchState(reading: batch.folder, key: key.state)
        if state.log.version == .one, !state.sets.isEmpty {
            warnings.insert(
                "Version 1.0 did not record what reached paper, so the sets that it made count as printed. "
                    + "Check the binder once, with coldpress verify SCANS/ --index \(folder.index).")
        }
        try state.rewrite()
    }

    /// A list of what to print or destroy is forgotten only once `announce` says that it has written it out.
    func run(
        progress: @Sendable (BatchReport.Progress) -> Void,
        announce: (BatchReport) async throws -> BatchReport.Lists
    ) async throws -> BatchReport {
        folder.removeLeftovers(beside: state.claimed)
        try moveSetsOffPaperwork()
        if batch.options.combines { try claimCombined() }
        try removeSetsOfAbsentItems()
        try await make(assignJobs(), progress: progress)
        try state.settle(hasEverySet: failures.isEmpty)
        let paperwork = try await writePaperwork { progress(BatchReport.Progress(combining: $0)) }
        let sets = state.setsByNumber
        // An item that is gone may have been renamed to one that got no set. Then its sheets are the only ones.
        let announcesRemoved = failures.isEmpty
        let disposable = state.disposable
        let superseded = state.superseded.filter { announcesRemoved || $0.successor != nil }
        let report = BatchReport(
            sets: sets.map(BatchReport.Entry.init),
            toPrint: sets.filter { !$0.isAnnounced }.map(BatchReport.Entry.init),
            replaced: state.replaced.map(BatchReport.Entry.init),
            removed: announcesRemoved ? state.removed.map(BatchReport.Entry.init) : [],
            failures: failures, isIndexNew: state.isIndexDue,
            combinedPageCount: paperwork.combinedPageCount,
            pending: state.pending.map(BatchReport.Entry.init),
            isIndexPending: state.isIndexPending,
            superseded: superseded.filter { !disposable.contains($0.entry.setID) },
            disposable: superseded.filter { disposable.contains($0.entry.setID) },
            delivered: paperwork.delivered,
            warnings: warnings.sorted() + paperwork.warnings)
        try state.log.checkUndisturbed()
        try folder.forgetShards(except: sets)
        let given = try await announce(report)
        try state.announce(given, includingRemoved: announcesRemoved)
        return report
    }

    /// Whether `combined.pdf` is the batch's own, and not a file that someone put there.
    var ownsCombined: Bool { state.claimed.contains(folder.combined.name) }

    private func claimCombined() throws {
        try FileSystem.checkOutput(
            folder.combined, replacing: ownsCombined || batch.options.replacesOtherFiles)
        try state.append(.init(claimed: [Data(folder.combined.name.bytes)]))
    }

    private func removeSetsOfAbsentItems() throws {
        for record in state.setsByNumber where batch.hasLost(record) {
            try folder.putAside(record)
            try state.append(.init(removed: [record]))
        }
    }

    /// A set keeps its number for life. New ones take the lowest that are free.
    private func assignJobs() throws -> [Job] {
        var numbers = Set(state.sets.values.map(\.number))
        var names = OutputNames(around: state.setsByNumber)
        let dates = SetDates(state)
        var claims: [Path] = []
        var next = 1
        var jobs: [Job] = []
        for planned in batch.planned {
            try Task.checkCancellation()
            let earlier = state.sets[planned.item.key]
            if let earlier, planned.isHeld(by: earlier), folder.isIntact(earlier),
                !(batch.options.combines || deliver != nil && !earlier.isOnPaper)
                    || folder.hasShards(of: earlier)
            {
                continue
            }
            while numbers.contains(next) { next += 1 }
            let number = earlier?.number ?? next
            numbers.insert(number)
            let output: Path
            if let earlier, planned.isHeld(by: earlier), isTaken(earlier.outputPath) {
                output = earlier.outputPath
            } else {
                output = names.assign(
                    batch.options.sheets.hidesTitle ? nil : planned.item.label, number: number,
                    isPNG: batch.options.makesPNGs, earlier: earlier?.outputPath)
            }
            let replacing =
                output == earlier?.outputPath || state.claimed.contains(output)
                || batch.options.replacesOtherFiles
            if replacing || !isTaken(output) { claims.append(output) }
            jobs.append(
                Job(
                    planned: planned, earlier: earlier, number: number, output: output, replacing: replacing,
                    latestRival: dates.latestRival(for: planned.item.path)))
        }
        try state.append(.init(claimed: claims.map { Data($0.bytes) }))
        return jobs
    }

    private func isTaken(_ output: Path) -> Bool {
        (try? FileSystem.status(folder.path / output, followingLinks: false)) != nil
    }

    private func make(_ jobs: [Job], progress: @Sendable (BatchReport.Progress) -> Void) async throws {
        let total = (state.sets.values.map(\.number) + jobs.map(\.number)).max() ?? 1
        let maker = SetMaker(folder: folder, options: batch.options, key: key, total: total)
        var reached = BatchReport.Progress(
            setCount: jobs.count, pageCount: jobs.reduce(0) { $0 + $1.planned.pageCount })
        func finish(_ job: Job, _ result: SetMaker.Outcome) throws {
            try record(result, of: job)
            reached.setsDone += 1
            reached.pagesDone += job.planned.pageCount
            progress(reached)
        }
        progress(reached)
        try await Parallel.stream(jobs.filter { $0.planned.pageCount <= Self.fewPages }) { job in
            try await Parallel.$jobs.withValue(1) { (job, try await maker.make(job) { _ in }) }
        } consume: {
            try finish($0.0, $0.1)
        }
        for job in jobs where job.planned.pageCount > Self.fewPages {
            let result = try await maker.make(job) { [reached] pagesDone in
                var now = reached
                now.pagesDone += pagesDone
                progress(now)
            }
            try finish(job, result)
        }
    }

    private func record(_ outcome: SetMaker.Outcome, of job: Job) throws {
        switch outcome {
        case .failure(let failure):
            failures.append(failure)
        case .success((var record, let warnings)):
            record.pendingSince = state.ledger.waitingSince(after: job.earlier)
            let replaced = job.earlier.flatMap { $0.id == record.id ? nil : [$0] } ?? []
            try state.append(.init(sets: [record], replaced: replaced))
            if let earlier = job.earlier, earlier.output != record.output { try folder.discard(earlier) }
            self.warnings.formUnion(warnings)
            if record.id != job.earlier?.id, let created = record.created, created > .now {
                self.warnings.insert(
                    "The clock is behind the date of an earlier set. New sets are dated just after those "
                        + "that they may replace, so that they restore as the newer ones. Check the clock.")
            }
        }
    }
}

extension ColdpressError {
    package static let emptyBatch = ColdpressError(
        .system, "There is no file to back up.",
        hint: "Check the inputs, their permissions and what is excluded.", remedy: .checkInputs)
}
