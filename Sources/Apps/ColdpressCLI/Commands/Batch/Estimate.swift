/// What `--dry-run` says of several sets.
struct Estimate {
    let costs: [Cost]
    let pageCount: Int
    let failures: [BatchReport.Failure]
    var reports: [FileReport] = []
    /// The folder, if it holds a batch already, and the option that would give its password.
    var earlier: (folder: Path, option: Option)?
    /// Nil unless that batch could be opened.
    var status: BatchStatus?

    func show(for invocation: Invocation) throws {
        let (paths, advice) = (costs.map(\.path), Cost.advice(forPages: pageCount) { costs }?.worded)
        defer { advice.map(Console.warn) }
        let due = earlier == nil ? (sets: paths.count, pages: pageCount) : status?.outstanding
        guard !invocation.has(.json) else {
            let unknown = paths.map {
                ["name": $0, "state": earlier == nil ? "new" : nil, "set": nil] as JSON
            }
            return try invocation.answer([
                "dry_run": true, "files": status?.items.map(\.json) ?? unknown, "set_count": paths.count,
                "pages": pageCount,
                "sets_to_make": due?.sets, "pages_to_make": due?.pages, "failed": failures,
                "reports": reports, "costs": costs, "advice": advice,
            ])
        }
        for cost in costs { try Console.output(cost.line) }
        for line in status?.lines(withCurrent: false) ?? [] { try Console.output(line) }
        try Console.output(.batchEstimate(pages: pageCount, sets: paths.count))
        guard let earlier else { return }
        try Console.output(
            due.map { String.stillToMake(sets: $0.sets, pages: $0.pages) }
                ?? String.estimateNeedsPassword(folder: earlier.folder, option: earlier.option.flag)
        )
    }
}
