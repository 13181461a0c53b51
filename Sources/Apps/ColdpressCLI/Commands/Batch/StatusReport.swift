/// What `--status` and `--printed` say.
extension BatchStatus {
    /// Also sets the exit status.
    func show(for invocation: Invocation, failures: [BatchReport.Failure], reports: [FileReport]) throws {
        if !isUpToDate { invocation.end(with: .reprintSoon) }
        let isCurrent = isUpToDate && failures.isEmpty
        guard !invocation.has(.json) else {
            return try invocation.answer(json(failures: failures).merging(["reports": reports]))
        }
        guard !isCurrent || !invocation.has(.quiet) else { return }
        kept.map(\.warning).forEach(Console.warn)
        var lines = self.lines(withCurrent: !invocation.has(.quiet)) + tasks.destroying
        lines.append(failures.isEmpty ? verdict : String.notCompared(files: failures.count))
        try Console.output(lines.joined(separator: "\n"))
    }

    /// A line for each item, with its state in front.
    func lines(withCurrent: Bool) -> [String] {
        let width = State.allCases.map(\.rawValue.count).max() ?? 0
        return items.filter { withCurrent || $0.state != .current }.map { item in
            let state = item.state.rawValue.leftAligned(in: width + 2)
            return Console.styled(state, item.state == .current ? .green : .yellow, for: .standardOutput)
                + item.path.description
        }
    }

    fileprivate var verdict: String {
        guard !isUpToDate else { return .upToDate(files: items.count, isIndexPending: tasks.isIndexPending) }
        let counts = State.allCases.dropFirst().map { state in (state, items.count { $0.state == state }) }
            .filter { $0.1 > 0 }.map { "\($0.1.grouped) \($0.0.rawValue)" }
        let reason = counts.isEmpty ? String.countPending(sets: tasks.pending.count) : counts.listed()
        let alike = items.count(where: \.hasSameContent)
        let options = "\n" + String.onlyOptionsChanged(alike: alike)
        let needsOnlyAWord = tasks.pending.isEmpty && items.count { $0.state != .current } == kept.count
        let step = needsOnlyAWord ? String.putBackOrForget : String.catchUp
        return String.paperIsBehind(reason: reason, step: step)
            + (alike == 0 ? "" : options)
    }

    fileprivate func json(failures: [BatchReport.Failure]) -> JSON {
        tasks.json.merging([
            "up_to_date": isUpToDate && failures.isEmpty, "files": items, "kept": kept, "failed": failures,
        ])
    }
}

extension BatchStatus.Item: JSONValue {
    package var json: JSON { ["name": path, "state": state.rawValue, "set": setID?.description] }
}

extension Batch.Printed {
    func show(for invocation: Invocation, failures: [BatchReport.Failure]) throws {
        let news: JSON = [
            "confirmed": sets.map(\.setID.description), "unannounced": untold.map(\.setID.description),
            "destroy": status.tasks.mayGo,
        ]
        try invocation.answer(news.merging(status.json(failures: failures)))
        Console.note(
            sets.isEmpty
                ? String.nothingToConfirm
                : ([String.notedAsPrinted] + sets.map(\.line)).joined(separator: "\n"))
        if !untold.isEmpty, !status.tasks.mayGo.isEmpty {
            Console.warn(.seeIDsFirst(untold: untold.map(\.setID.description).listed()))
        }
        if !status.tasks.oldSets.isEmpty { Console.say(status.tasks.destroying.joined(separator: "\n")) }
        if !status.tasks.pending.isEmpty {
            Console.warn(.stillPending(pending: status.tasks.pending.map(\.name.printable).listed()))
        }
        if failures.isEmpty { Console.note(status.verdict) }
    }
}
