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
    }

    /// Sets up to this size are made side by side. Larger ones keep the cores busy with their own pages.
    private static let fewPages = 3

    let batch: Batch
    private let key: SealingKey
    private let lock: File
    var state: BatchState
    private var failures: [BatchReport.Failure]
    private var warnings: Set<String> = []

    var folder: BatchFolder { batch.folder }

    init(_ batch: Batch, key: SealingKey) throws {
        guard !batch.planned.isEmpty else { throw batch.failures.first?.error ?? .emptyBatch }
        self.batch = batch
        self.key = key
        failures = batch.failures
        lock = try batch.folder.lock()
        state = try BatchState(reading: batch.folder, key: key)
        try state.rewrite()
    }

    /// What to print and destroy is forgotten only once `announce` has told it.
    func run(progress: @Sendable (BatchReport.Progress) -> Void, announce: (BatchReport) throws -> Void)
        async throws -> BatchReport
    {
        folder.removeLeftovers(beside: state.claimed)
        if batch.options.combines { try claimCombined() }
        try removeSetsOfAbsentItems()
        try await make(assignJobs(), progress: progress)
        let paperwork = try await writePaperwork { progress(BatchReport.Progress(combining: $0)) }
        let sets = state.setsByNumber
        // An item that is gone may have been renamed to one that got no set. Then its sheets are the only ones.
        let announcesRemoved = failures.isEmpty
        let report = BatchReport(
            sets: sets.map(BatchReport.Entry.init),
            toPrint: sets.filter { !$0.isAnnounced }.map(BatchReport.Entry.init),
            replaced: state.replaced.map(BatchReport.Entry.init),
            removed: announcesRemoved ? state.removed.map(BatchReport.Entry.init) : [],
            failures: failures, isIndexNew: paperwork.isIndexNew,
            combinedPageCount: paperwork.combinedPageCount,
            warnings: warnings.sorted() + paperwork.warnings)
        try folder.forgetShards(except: sets)
        try announce(report)
        try state.announce(includingRemoved: announcesRemoved)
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
        guard batch.knowsAllItems else { return }
        for record in state.setsByNumber where !batch.keys.contains(Array(record.key)) {
            let names = Path(bytes: record.path).components
            guard !batch.unfollowedLinks.contains(where: { names.starts(with: $0.components) }) else {
                continue
            }
            try folder.putAside(record)
            try state.append(.init(removed: [record]))
        }
    }

    /// A set keeps its number for life. New ones take the lowest that are free.
    private func assignJobs() throws -> [Job] {
        var numbers = Set(state.sets.values.map(\.number))
        // On a memory stick, names that differ only in case are one name.
        var outputs = Set(state.sets.values.map { $0.outputPath.string.lowercased() })
        var claims: [Path] = []
        var next = 1
        var jobs: [Job] = []
        for planned in batch.planned {
            try Task.checkCancellation()
            let earlier = state.sets[planned.item.key]
            if let earlier, earlier.fingerprint == planned.fingerprint, folder.isIntact(earlier),
                !batch.options.combines || folder.hasShards(of: earlier)
            {
                continue
            }
            while numbers.contains(next) { next += 1 }
            let number = earlier?.number ?? next
            numbers.insert(number)
            var clashes = 0
            var output: Path {
                batch.options.output(for: planned.item.label, number: number, clashes: clashes)
            }
            while output != earlier?.outputPath, !outputs.insert(output.string.lowercased()).inserted {
                clashes += 1
            }
            let isFree = (try? FileSystem.status(folder.path / output, followingLinks: false)) == nil
            let replacing =
                output == earlier?.outputPath || state.claimed.contains(output)
                || batch.options.replacesOtherFiles
            if isFree || replacing { claims.append(output) }
            jobs.append(
                Job(planned: planned, earlier: earlier, number: number, output: output, replacing: replacing))
        }
        try state.append(.init(claimed: claims.map { Data($0.bytes) }))
        return jobs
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
        case .success(let (record, warnings)):
            let replaced = job.earlier.flatMap { $0.id == record.id ? nil : [$0] } ?? []
            try state.append(.init(sets: [record], replaced: replaced))
            if let earlier = job.earlier, earlier.output != record.output { try folder.discard(earlier) }
            self.warnings.formUnion(warnings)
        }
    }
}

extension Batch.Options {
    /// Where a set goes, below the batch's folder. `clashes` counts the names that other sets had taken.
    fileprivate func output(for path: Path, number: Int, clashes: Int) -> Path {
        let mark = clashes == 0 ? "" : clashes == 1 ? ".\(number)" : ".\(number)-\(clashes)"
        let ending = Array((mark + (makesPNGs ? ".sheets" : ".sheets.pdf")).utf8)
        guard !sheets.hidesTitle else {
            return Path("set-\(number.zeroPadded(to: 3))").fitted(before: ending)
        }
        // A hidden file would be overlooked at the printer.
        let names = path.components.map {
            $0.bytes.first == UInt8(ascii: ".") ? Path(bytes: Array("_".utf8) + $0.bytes) : $0
        }
        return Path(
            components: names.enumerated().map { $1.fitted(before: $0 == names.count - 1 ? ending : []) })
    }
}

extension ColdpressError {
    package static let emptyBatch = ColdpressError(
        .system, "There is no file to back up.",
        hint: "Check the inputs, their permissions and any --exclude.")
}
