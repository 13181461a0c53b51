import Foundation

/// Writes one set of a batch, durably, and describes it for the state.
struct SetMaker: Sendable {
    typealias Outcome = Result<(record: BatchState.Record, warnings: [String]), BatchReport.Failure>

    let folder: BatchFolder
    let options: Batch.Options
    let key: SealingKey
    /// The highest number in the batch.
    let total: Int

    func make(_ job: BatchRun.Job, progress: (_ pagesDone: Int) -> Void) async throws -> Outcome {
        try await BatchReport.Failure.catching(job.planned.item.path) {
            let output = folder.output(job.output, isPNG: options.makesPNGs, replacing: job.replacing)
            var (backup, record) = try redrawn(job) ?? sealed(job)
            try FileSystem.createFolders((folder.path / job.output).parent)
            let passes = options.sheets.selfCheck ? 2 : 1
            try await output.write(backup.printout) { report in
                progress(((report.stage == .checking ? report.total : 0) + report.done) / passes)
            }
            record.output = Data(job.output.bytes)
            record.outputDigest = try folder.digest(of: record)
            record.isAnnounced = false
            return (record, backup.warnings)
        }
    }

    /// The same set again, when only its file was lost: whatever was printed of it stays good.
    private func redrawn(_ job: BatchRun.Job) -> (Backup, BatchState.Record)? {
        guard let earlier = job.earlier, job.planned.isHeld(by: earlier) else { return nil }
        return folder.backup(of: earlier, options: options.sheets).map { ($0, earlier) }
    }

    private func sealed(_ job: BatchRun.Job) throws -> (Backup, BatchState.Record) {
        let item = job.planned.item
        let planned = try job.planned.plan == nil ? PlannedItem(item, options: options) : job.planned
        guard let plan = try planned.plan?.dated(after: job.latestRival) else {
            preconditionFailure("A fresh item has its plan")
        }
        let backup = try Backup(plan, key: key, position: (job.number, total))
        try folder.keep(backup.codes)
        let record = BatchState.Record(
            key: Data(item.key), path: Data(item.path.bytes), title: plan.document.title,
            isTitleChosen: !plan.document.isTitledByName,
            label: Data(item.label.bytes), number: job.number,
            total: total, id: backup.setID.description, pageCount: backup.pageCount,
            fingerprint: planned.fingerprint, contentDigest: planned.contentDigest,
            output: Data(job.output.bytes), isPNG: options.makesPNGs, created: plan.document.createdAt,
            payloadDigest: backup.codes.payload.digest)
        return (backup, record)
    }
}
