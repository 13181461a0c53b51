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
            return (record, backup.warnings)
        }
    }

    /// The same set again, when only its file was lost: whatever was printed of it stays good.
    private func redrawn(_ job: BatchRun.Job) -> (Backup, BatchState.Record)? {
        job.again.flatMap { record in folder.backup(of: record, options: options.sheets).map { ($0, record) }
        }
    }

    private func sealed(_ job: BatchRun.Job) throws -> (Backup, BatchState.Record) {
        let (backup, record) = try job.planned.sealed(
            with: key, options: options, position: (job.number, total), after: job.latestRival)
        try folder.keep(backup.codes)
        return (backup, record)
    }
}
