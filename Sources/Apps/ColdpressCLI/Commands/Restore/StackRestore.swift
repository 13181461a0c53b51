/// `restore --into`: restores every set that it can, and then accounts for all the others.
extension Gathering {
    /// Without a `folder`, the documents go to a new one.
    func restoreStack(into folder: Path?, using credentials: Credentials) async throws {
        let report = try await StackReport(
            restoring: pile, only: wanted, matching: invocation.strings(.only),
            into: folder ?? Self.unusedFolder(), using: credentials,
            replacing: invocation.has(.force))
        Console.clearLive()
        let restored = report.restored
        for (outcome, payload, way) in restored.map({ ($0.outcome, $0.payload, $0.way) }) {
            let place = outcome.paths.map(\.description).listed()
            Console.note(.setRestored(set: outcome.setID, wasPresent: outcome.wasPresent, place: place))
            if outcome.reducedCopies > 0 { Console.warn(.holdsReducedCopies(count: outcome.reducedCopies)) }
            if let newer = outcome.supersededBy {
                Console.warn(.olderBackup(place: place, newer: newer))
            }
            for report in outcome.reports { Console.warn(report.description) }
            if let payload { way?.tell(of: payload) }
        }
        try account(for: report, done: restored.count, json: json(restored: restored.map(\.json)))
    }

    /// Says what became of the sets that gave nothing. So many files or documents are `done`.
    func account(for report: StackReport, done: Int, json: JSON) throws {
        let (restored, locked, failed) = (report.restored, report.locked, report.failed)
        audit.showAfterRestoring(
            for: invocation, besides: Set(restored.filter { $0.supersededBy != nil }.map(\.setID)))
        for refusal in failed {
            invocation.report(
                refusal.error.saying(.setNotRestored(set: refusal.setID, cause: refusal.error.message)))
        }
        report.clashes.forEach(invocation.report)
        show(locked: locked)
        explainShortage()
        if done == 0, invocation.has(.only), sets.count(where: \.isComplete) > locked.count + failed.count {
            invocation.report(ColdpressError(.notFound, .nothingMatches))
        }
        let incomplete = report.incomplete.map(\.id.description)
        let absent = audit.census?.absent.count ?? 0
        let counts = [
            (restored.count, "restored"), (incomplete.count, "incomplete"), (locked.count, "locked"),
            (failed.count, "failed"), (absent, "absent"),
        ]
        .filter { $0.0 > 0 }.map { "\($0.0.grouped) \($0.1)" }
        if !counts.isEmpty { Console.note(.stackCounts(sets: sets.count + absent, counts: counts.listed())) }

        let others: JSON = [
            "incomplete": incomplete, "locked": locked, "failed": failed,
            "disputed": report.disputed.map(\.description),
        ]
        try invocation.answer(json.merging(others))
    }

    /// A whole batch may be locked for one reason, which is then given once.
    private func show(locked: [StackReport.Refusal]) {
        var explained: Set<String?> = []
        for refusal in locked {
            Console.say(.setLocked(set: refusal.setID, isWrongPassword: refusal.error.kind == .wrongPassword))
        }
        for error in locked.map(\.error) where explained.insert(error.programHint).inserted {
            invocation.report(error)
        }
    }

    private static func unusedFolder() throws -> Path {
        let stem = Path("restored-\(Timestamp.now.date.isoDay)")
        var (folder, number) = (stem, 1)
        while try FileSystem.status(folder, followingLinks: false) != nil {
            number += 1
            folder = stem.adding(suffix: "-\(number)")
        }
        return folder
    }
}

extension StackReport.Restored: JSONValue {
    package var json: JSON {
        outcome.details.json(
            set: setID, payload: payload, way: way, paths: outcome.paths, reports: outcome.reports
        )
        .merging([
            "bytes": outcome.size, "reduced_copies": outcome.reducedCopies,
            "already_there": outcome.wasPresent,
            "superseded_by": supersededBy?.description,
        ])
    }
}

extension StackReport.Refusal: JSONValue {
    package var json: JSON { ["set": setID.description, "error": error] }
}
