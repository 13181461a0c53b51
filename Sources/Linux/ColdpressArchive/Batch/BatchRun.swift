import Foundation

/// One run of a batch. It may be cut off at any moment: the next one takes up where it stopped.
final class BatchRun {
    /// A set to write, with its number and its place.
    struct Job: Sendable {
        let planned: PlannedItem
        /// The listed set of its item.
        let earlier: BatchState.Record?
        /// The set to draw again, if one holds the item as it is.
        let again: BatchState.Record?
        let number: Int
        let output: Path
        let replacing: Bool
        /// What a new set's date must be later than.
        let latestRival: Timestamp?
    }

    /// Sets up to this size are made side by side. Larger ones keep the cores busy with their own pages.
    private static let fewPages = 3

    let batch: Batch
    let key: BatchKey
    private let lock: FileLock
    private let plan: Plan
    var state: BatchState
    var warnings: [String] = []
    private var failures: [BatchReport.Failure]
    private var made: [BatchState.Record] = []

    var folder: BatchFolder { batch.folder }

    init(_ batch: Batch, key: BatchKey) throws {
        guard !batch.planned.isEmpty else { throw batch.failures.first?.error ?? .emptyBatch }
        self.batch = batch
        self.key = key
        failures = batch.failures
        let adopted = try batch.options.continued.map { ($0, try batch.sets(of: $0.index, under: key)) }
        try key.newSecret?.store()
        lock = try batch.folder.lock()
        state = try BatchState(reading: batch.folder, key: key.state)
        if let (paper, sets) = adopted {
            try state.adopt(paper.index, with: sets, in: batch.folder.path)
            if let audit = paper.audit { state.binder.take(audit) }
        }
        try batch.checkHistory(in: state)
        plan = try batch.plan(for: state)
        if state.log.version == .one {
            warnings.append(.firstVersionCountsAsPrinted(index: folder.index))
        }
    }

    /// Brings the sets and the index up to date. `deliver` takes what is pending, if that is wanted.
    func run(deliver: Batch.Delivery?, progress: @Sendable (BatchReport.Progress) -> Void) async throws
        -> BatchReport
    {
        try state.save()
        folder.removeLeftovers(beside: state.claimed)
        try moveSetsOffPaperwork()
        for record in state.listed { try? folder.bringBack(record) }
        if batch.options.combines { try claimCombined() }
        try await make(jobs(), progress: progress)
        try publish()
        let before = state.binder
        let paperwork = try await writePaperwork(deliver: deliver) {
            progress(BatchReport.Progress(combining: $0))
        }

        state.forget(allBut: BatchIndex(state, options: batch.options).listing)
        try state.save()
        // An old set that is still on paper may come back.
        try folder.forgetShards(
            except: state.records.keys.filter { state.binder.stageIfListed($0) == .confirmed }
                + state.binder.listed)
        return BatchReport(
            state, before: before, failures: failures, kept: batch.kept(by: plan, in: state),
            paperwork: paperwork, warnings: warnings)
    }

    /// Whether `combined.pdf` is the batch's own, and not a file that someone put there.
    var ownsCombined: Bool { state.claimed.contains(folder.combined.name) }

    private func claimCombined() throws {
        try FileSystem.checkOutput(
            folder.combined, replacing: ownsCombined || batch.options.replacesOtherFiles)
        try state.append(.init(claimed: [Data(folder.combined.name.bytes)]))
    }

    /// Makes the list the newest edition, and puts aside the outputs of documents that have left it.
    private func publish() throws {
        let before = state.listed
        let heading = batch.options.sheets.hidesTitle ? nil : batch.options.title
        let list = plan.list(with: made.map { $0.copy() })
        let isWanted = batch.otherSets.contains { list[$0] == nil && state.records[$0] != nil }
        let earlier = Set(before.map(\.setID))
        let arrived = Set(
            list.keys.filter { !earlier.contains($0) }.compactMap { state.records[$0]?.contentDigest })
        let old = state.binder.advice().oldSets.filter { list[$0.setID] == nil }
        if old.contains(where: { state.records[$0.setID]?.contentDigest.map(arrived.contains) == true }) {
            state.binder.distrustEditions()
        }
        state.binder.publish(list, isComplete: failures.isEmpty && !isWanted, isNew: heading != state.heading)
        state.heading = heading

        let listed = Dictionary(state.listed.map { ($0.key, $0) }) { $1 }
        for record in before where listed[record.key] == nil && record.isFromPaper != true {
            try folder.putAside(record)
        }
        for item in batch.planned.map(\.item) {
            guard let number = listed[Data(item.key)]?.number else { continue }
            state.binder.remember(item.supersedes.map { .init(setID: $0, number: number, isReplaced: true) })
        }
        try state.save()
    }

    private func jobs() throws -> [Job] {
        let listed = Dictionary(state.listed.map { ($0.key, $0) }) { $1 }
        var names = OutputNames(around: state.listed)
        let dates = SetDates(state)
        var jobs: [Job] = []
        var unwritten: [(planned: PlannedItem, again: BatchState.Record?, number: Int)] = []
        for (planned, step) in zip(batch.planned, plan.steps) {
            try Task.checkCancellation()
            switch step {
            case .hold: continue
            case .make(let number): unwritten.append((planned, nil, number))
            case .keep(let id):
                guard let record = state.records[id] else { continue }
                if state.isOnPaperAlone(record) || folder.isIntact(record) {
                    names.take(record.outputPath)
                } else {
                    unwritten.append((planned, record, record.number))
                }
            }
        }
        for (planned, again, number) in unwritten {
            let earlier = listed[Data(planned.item.key)]
            let output =
                if let again, again.id == earlier?.id, isTaken(again.outputPath) { again.outputPath } else {
                    names.assign(
                        batch.options.sheets.hidesTitle ? nil : planned.item.label, number: number,
                        isPNG: batch.options.makesPNGs, earlier: earlier?.outputPath)
                }
            let replacing =
                output == earlier?.outputPath && earlier?.isFromPaper != true
                || state.claimed.contains(output)
                || batch.options.replacesOtherFiles
            jobs.append(
                Job(
                    planned: planned, earlier: earlier, again: again, number: number, output: output,
                    replacing: replacing,
                    latestRival: dates.latestRival(for: planned.item.path)))
        }
        let claims = jobs.filter { $0.replacing || !isTaken($0.output) }
        try state.append(.init(claimed: claims.map { Data($0.output.bytes) }))
        return jobs
    }

    private func isTaken(_ output: Path) -> Bool {
        (try? FileSystem.status(folder.path / output, followingLinks: false)) != nil
    }

    private func make(_ jobs: [Job], progress: @Sendable (BatchReport.Progress) -> Void) async throws {
        let total = (state.records.values.map(\.number) + jobs.map(\.number)).max() ?? 1
        let maker = SetMaker(folder: folder, options: batch.options, key: key.sheets, total: total)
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
        case .success((let record, var news)):
            try state.append(.init(sets: [record]))
            if let earlier = job.earlier, earlier.output != record.output { try folder.discard(earlier) }
            if record.id != job.again?.id { made.append(record) }
            if record.id != job.again?.id, let created = record.created, created > .now {
                news.append(.clockIsBehind)
            }
            warnings += news.filter { !warnings.contains($0) }
        }
    }
}

extension ColdpressError {
    package static let emptyBatch = ColdpressError(.system, .noFileToBackUp)
}
