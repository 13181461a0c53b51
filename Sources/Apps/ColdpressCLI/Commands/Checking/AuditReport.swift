/// What `verify` and `restore` say of a binder as a whole.
extension Audit {
    /// Also sets the exit status. `files` are the sets' outputs, where they are known.
    func show(for invocation: Invocation, files: [SetID: Path]) throws {
        for failure in failures { Console.warn(.indexUnread(cause: failure.worded)) }
        guard let census else { return }
        for index in census.outdated {
            Console.warn(
                printed.contains(index)
                    ? String.printedIndexOutdated(number: index.edition.number)
                    : String.givenIndexOutdated
            )
        }
        for (old, fate) in oldSets { Console.warn("\(old.fact) \(fate.step)") }
        let recorded = Set(advice?.oldSets.map(\.setID) ?? [])
        let strangers = census.unlisted.filter { counts($0) && !recorded.contains($0) }.sorted()
        if !strangers.isEmpty {
            Console.warn(.notInIndex(strangers: strangers.map(\.description).listed()))
        }
        if !rivals.isEmpty, !invocation.has(.confirm) {
            Console.warn(.rivalNeedsConfirm)
        }
        // The sets that are lacking are listed below.
        for fault in faults { fault.kind == .incomplete ? invocation.count(fault) : invocation.report(fault) }

        guard !invocation.has(.json), !lacking.isEmpty || !invocation.has(.quiet) else { return }
        let found = census.listed.count - census.absent.count
        var lines = ["", String.foundOfIndex(found: found, sets: census.listed.count)]
        if !unchecked.isEmpty {
            lines.append(
                .notLookedFor(
                    count: unchecked.count, unchecked: unchecked.map(\.number).sorted().listedAsRanges())
            )
        }
        if !lacking.isEmpty {
            lines.append(.absentHeading)
            lines += lacking.map { entry in
                let facts = [
                    "set \(entry.number)", entry.setID.description, .pageCount(count: entry.pageCount),
                    entry.title?.printable, files[entry.setID].map { "(\($0))" },
                ]
                return "  " + facts.compactMap(\.self).joined(separator: "  ")
            }
            if !invocation.has(.onlyNew) {
                lines.append(.addOnlyNew)
            }
        }
        try Console.output(lines.joined(separator: "\n"))
    }

    /// Says where the sets that were restored are not those that the index lists. Those `told` need no second word.
    func showAfterRestoring(for invocation: Invocation, besides told: Set<SetID>) {
        for old in census?.superseded ?? [] where !told.contains(old.setID) { Console.warn(old.fact) }
        if let strangers = census?.strangers, !strangers.isEmpty {
            Console.warn(.restoredBesideIndex(strangers: strangers.sorted().map(\.description).listed()))
        }
        faults.forEach(invocation.report)
    }

    /// Says what the batch has been told. A listed set that only a file or a text has shown fails the command.
    func showConfirmation(of checks: [SetCheck], for invocation: Invocation) throws {
        let listed = Set(census?.listed.map(\.setID) ?? [])
        let unproven = checks.filter { !$0.isOnPaper }.map(\.health.status.id).filter(listed.contains)
        if !unproven.isEmpty {
            invocation.report(
                ColdpressError(.incomplete, .notFromPaper(unproven: unproven.map(\.description).listed())))
        }
        guard !invocation.has(.json) else { return }
        var lines: [String] = []
        if !invocation.has(.quiet) {
            lines += [
                "",
                String.confirmedAsPrinted(sets: confirmed.count, isIndexOnPaper: isIndexOnPaper),
            ]
        }
        let poor = sighting.poor.intersection(listed).sorted().map(\.description)
        if !poor.isEmpty { lines.append(.notConfirmed(poor: poor.listed())) }
        if let free = advice?.mayGo, !free.isEmpty {
            lines += [Binder.Fate.mayGo.heading] + free.map { "  set \($0.number)  \($0.setID)" }
        }
        if !lines.isEmpty { try Console.output(lines.joined(separator: "\n")) }
    }

    /// The absent sets that were not looked for.
    private var unchecked: [BinderIndex.Entry] {
        let missed = Set(lacking.map(\.setID))
        return census?.absent.filter { !missed.contains($0.setID) } ?? []
    }

    /// The sets of the binder that were read well from paper.
    var confirmed: [SetID] {
        ((census?.listed.map(\.setID) ?? []) + (census?.superseded.map(\.setID) ?? [])).filter(
            sighting.good.contains)
    }

    var isIndexOnPaper: Bool { sighting.indexes.contains { $0.mark == census?.latest.first?.mark } }

    var json: JSON {
        let indexes = printed.map { index -> JSON in
            [
                "title": index.title, "edition": index.edition.number, "set_count": index.sets.count,
                "outdated": census?.outdated.contains(index) == true, "rival": rivals.contains(index),
            ]
        }
        return [
            "absent": census?.absent, "unlisted": census?.unlisted.map(\.description),
            "unchecked": census.map { _ in unchecked.map(\.setID).sorted().map(\.description) },
            "superseded": census?.superseded, "indexes": indexes,
            "disposable": (advice?.mayGo ?? []).map(\.setID.description),
        ]
    }
}

extension Census.Leftover: JSONValue {
    package var json: JSON {
        ["set": setID.description, "number": number, "replaced_by": successor?.setID.description]
    }
}

extension BinderIndex.Entry: JSONValue {
    package var json: JSON {
        ["number": number, "set": setID.description, "title": title, "pages": pageCount]
    }
}

extension TreeComparison {
    func show(for invocation: Invocation, against name: String, besides told: Set<SetID>) throws {
        for (setID, newer) in older where !told.contains(setID) {
            Console.warn(
                .supersededByFile(set: setID, newer: newer.setID?.description ?? "", path: newer.path)
            )
        }
        guard !invocation.has(.json), !isSame || !invocation.has(.quiet) else { return }
        let headings: KeyValuePairs<State, String> = [
            .differs: String.differentHeading, .missing: String.missingHeading,
            .gone: String.goneHeading,
        ]
        let matching = files.count { $0.state == .matches }
        let lists = headings.flatMap { state, heading in
            let names = files.filter { $0.state == state }.map { "  \($0.path)" }
            return names.isEmpty ? [] : [heading] + names
        }
        let lead = String.paperMatches(name: name, matching: matching, files: files.count)
        try Console.output((["", lead] + lists).joined(separator: "\n"))
    }
}

extension TreeComparison.Finding: JSONValue {
    package var json: JSON { ["name": path, "state": state.rawValue, "set": setID?.description] }
}
