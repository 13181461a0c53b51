/// What `verify` and `restore` say of a binder as a whole.
extension Audit {
    /// Also sets the exit status. `files` are the sets' outputs, where they are known.
    func show(
        for invocation: Invocation, result: Verification, confirmation: Confirmation?, files: [SetID: Path]
    ) throws {
        warnOfIndexes()
        guard let census else { return }
        let disposable = result.disposable(by: self, and: confirmation)
        let partial = Set(result.checks.map(\.health.status).filter { !$0.isComplete }.map(\.id))
        for old in census.superseded {
            let step =
                if let file = result.standIns[old.setID] {
                    "Keep it: it is the only paper of what \(file) holds now."
                } else if !disposable.contains(old.setID) {
                    "Keep it until every set of the index has been read well from paper."
                } else {
                    (old.successor == nil ? "Destroy it, unless you still want that." : "Destroy it.")
                        + (partial.contains(old.setID) ? " Its other pages need not be scanned." : "")
                }
            Console.warn("\(old.fact) \(step)")
        }
        let known = disposable.union(census.superseded.map(\.setID))
        let strangers = Set(census.unlisted).subtracting(known).sorted()
        if !strangers.isEmpty {
            Console.warn(
                "Not in the index, so perhaps older or newer than it: \(strangers.map(\.description).listed()). "
                    + "Keep such a set until you have restored it to see what it holds.")
        }
        let lacking = census.lacking
        if !lacking.isEmpty {
            invocation.count(
                ColdpressError(
                    .incomplete, "No code was found of \(lacking.count.counting("set")) of the index.",
                    hint: "Find and scan their pages, or print them again."))
        }
        let unchecked = census.absent.filter { census.unchecked.contains($0.setID) }.map(\.number).sorted()
        let earlier = "\(unchecked.count == 1 ? "set" : "sets") \(unchecked.listedAsRanges())"
        if !unchecked.isEmpty, confirmation == nil {
            Console.warn(
                "These are only pages that were printed with the index. No code was found of its earlier \(earlier): "
                    + "to check the binder, scan all of it.")
        }
        guard !invocation.has(.json), !lacking.isEmpty || !invocation.has(.quiet) else { return }
        let found = census.listed.count - census.absent.count
        var lines = ["", "Found \(found.grouped) of the index's \(census.listed.count.counting("set"))."]
        if !unchecked.isEmpty, confirmation != nil {
            lines.append("Confirmed earlier, and not looked for: \(earlier).")
        }
        if !lacking.isEmpty {
            lines.append("No code was found of these. Find and scan their pages, or print them again:")
            lines += lacking.map { entry in
                let facts = [
                    "set \(entry.number)", entry.setID.description, entry.pageCount.counting("page"),
                    entry.title?.printable, files[entry.setID].map { "(\($0))" },
                ]
                return "  " + facts.compactMap(\.self).joined(separator: "  ")
            }
        }
        try Console.output(lines.joined(separator: "\n"))
    }

    /// Says where the sets that were restored are not those that the index lists. Those `told` need no second word.
    func warnAfterRestoring(besides told: Set<SetID>) {
        guard let census else { return }
        for old in census.superseded where !told.contains(old.setID) { Console.warn(old.fact) }
        guard !census.absent.isEmpty else { return }
        Console.warn(
            "The index also lists \(census.absent.count == 1 ? "set" : "sets") "
                + "\(census.absent.map(\.number).sorted().listedAsRanges()), of which no code was found.")
    }

    private func warnOfIndexes() {
        for failure in failures { Console.warn("A printed index could not be read. \(failure.worded)") }
        for index in outdated {
            Console.warn(
                printed.contains(index)
                    ? "The printed index of edition \(index.edition.number) is out of date. File the latest in its place."
                    : "The index that was given is older than the printed one. Give the batch's latest index.json."
            )
        }
    }

    var json: JSON {
        let indexes = printed.map { index -> JSON in
            [
                "title": index.title, "edition": index.edition.number, "set_count": index.sets.count,
                "outdated": outdated.contains(index),
            ]
        }
        return [
            "absent": census?.absent, "unlisted": census?.unlisted.map(\.description),
            "unchecked": census?.unchecked.sorted().map(\.description),
            "superseded": census?.superseded, "indexes": indexes,
        ]
    }
}

extension Census.Leftover: JSONValue {
    var json: JSON {
        ["set": setID.description, "number": number, "replaced_by": successor?.setID.description]
    }
}

extension BinderIndex.Entry: JSONValue {
    var json: JSON { ["number": number, "set": setID.description, "title": title, "pages": pageCount] }
}

extension Confirmation {
    /// A set that only a file or a text has shown fails the command. Any other that was refused has done so already.
    func show(for invocation: Invocation) throws {
        let unproven = refused.filter { !$0.isOnPaper }.map(\.health.status.id.description)
        if !unproven.isEmpty {
            invocation.report(
                ColdpressError(
                    .incomplete,
                    "Not confirmed, as not all that was read came from paper: \(unproven.listed()).",
                    hint:
                        "Give photos or scans of the printed pages, and no PDF from coldpress or text of codes."
                ))
        }
        guard !invocation.has(.json) else { return }
        let poor = refused.filter(\.isOnPaper).map(\.health.status.id.description)
        var lines: [String] = []
        if !invocation.has(.quiet) {
            lines += [
                "",
                "Confirmed as printed: \(sets.count.counting("set"))\(hasIndex ? ", and the index" : "").",
            ]
        }
        if !poor.isEmpty { lines.append("Not confirmed, for the reasons above: \(poor.listed()).") }
        if !toDestroy.isEmpty {
            lines.append("These old sets can be destroyed now:")
            lines += toDestroy.map { "  set \($0.number)  \($0.setID)" }
        }
        if !lines.isEmpty { try Console.output(lines.joined(separator: "\n")) }
    }
}

extension TreeComparison {
    func show(for invocation: Invocation, against name: String, besides told: Set<SetID>) throws {
        for (setID, newer) in older where !told.contains(setID) {
            Console.warn(
                "Set \(setID) is superseded: \(newer.setID?.description ?? "") is a newer one of \(newer.path)."
            )
        }
        guard !invocation.has(.json), !isSame || !invocation.has(.quiet) else { return }
        let headings: KeyValuePairs<State, String> = [
            .differs: "Different on the paper:", .missing: "Missing from the paper:",
            .gone: "Gone from the disk:",
        ]
        let matching = files.count { $0.state == .matches }
        let lists = headings.flatMap { state, heading in
            let names = files.filter { $0.state == state }.map { "  \($0.path)" }
            return names.isEmpty ? [] : [heading] + names
        }
        let lead = "The paper matches \(name) in \(matching.grouped) of \(files.count.counting("file"))."
        try Console.output((["", lead] + lists).joined(separator: "\n"))
    }
}

extension TreeComparison.Finding: JSONValue {
    var json: JSON { ["name": path, "state": state.rawValue, "set": setID?.description] }
}
