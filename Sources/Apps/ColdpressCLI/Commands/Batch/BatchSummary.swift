/// What is said after a batch: what to print, and what to destroy.
struct BatchSummary {
    let report: BatchReport
    let batch: Batch
    let folder: BatchFolder
    let options: Batch.Options
    let isEncrypted: Bool
    let hasRecipients: Bool
    /// Where the pending sets were to go, if they were asked for.
    let pending: SheetOutput?

    private var tasks: BatchReport.Tasks { report.tasks }
    private var warnings: [String] { report.warnings + report.kept.map(\.warning) }

    func show(for invocation: Invocation) throws {
        warnings.forEach(Console.warn)
        try invocation.answer(json)
        Console.note(([overview] + printing + tasks.destroying).joined(separator: "\n"))
    }

    private var json: JSON {
        let facts: JSON = [
            "sets": report.sets, "print": tasks.pending.map(\.setID.description), "destroy": tasks.oldSets,
            "failed": report.failures, "reports": batch.reports, "index": folder.index,
            "print_index": tasks.isIndexPending,
            "combined": report.combinedPageCount.map { _ in folder.combined },
            "combined_pages": report.combinedPageCount, "warnings": warnings,
            "pending_pages": report.delivered?.pageCount, "kept": report.kept,
        ]
        return facts.merging(tasks.json)
    }

    private var overview: String {
        let onPaper = report.sets.count - tasks.pending.count
        let counts = [
            onPaper > 0 ? "\(onPaper.grouped) on paper" : nil,
            report.failures.isEmpty ? nil : "\(report.failures.count.grouped) NOT backed up",
        ].compactMap(\.self)
        return "\(folder.path) holds \(report.sets.wording)\(counts.isEmpty ? "" : "; " + counts.listed())."
    }

    private var printing: [String] {
        guard let pending else { return toPrint + (tasks.pending.isEmpty ? [] : advice) }
        guard let delivered = report.delivered, delivered.setCount > 0 else {
            let fate =
                report.delivered.map { _ in "Only the index went to \(pending.name)." }
                ?? "Nothing was printed."
            return [(tasks.pending.isEmpty ? "No set is pending. " : "") + fate]
        }
        let lead =
            "The index and \(delivered.setCount.counting("pending set")), \(delivered.pageCount.counting("page")) "
            + "in all, went to \(pending.name)"
        let isAll = tasks.pending.count == report.sets.count
        return [lead + (isAll ? "." : ":")] + (isAll ? [] : tasks.pending.map(\.line)) + advice
    }

    private var toPrint: [String] {
        var lines: [String] = []
        let index = tasks.isIndexPending ? ", and \(folder.printedIndex)" : ""
        if tasks.pending.isEmpty {
            lines.append(
                tasks.isIndexPending
                    ? "Print \(folder.printedIndex) again." : "There is nothing new to print.")
        } else if tasks.pending.count == report.sets.count {
            lines.append("Print every set\(index).")
        } else {
            lines.append("Print \(tasks.pending.wording)\(index):")
            lines += tasks.pending.map { "  \($0.label)  \((folder.path / Path($0.file)))" }
        }
        let hasNews = tasks.isIndexPending || !tasks.pending.isEmpty
        if let pages = report.combinedPageCount {
            lines.append(
                "\(folder.combined) has \(hasNews ? "all of that" : "the index and every set"), on \(pages.counting("page"))."
            )
        } else if hasNews {
            lines.append(
                "Add --pending FILE.pdf to get all of that in one file, or --printed if it is on paper already."
            )
        }
        return lines
    }

    private var advice: [String] {
        var lines: [String] = []
        if let notice = options.sheets.titleNotice { lines.append(notice) }
        if !isEncrypted { lines.append("  The sheets are not encrypted: anyone can read them.") }
        let isPart = tasks.pending.count < report.sets.count
        let checked =
            options.sheets.selfCheck
            ? "The files were checked, but the paper not yet." : "Nothing is checked yet."
        return lines + [
            (pending?.printer).advice(
                sides: options.sheets.isDuplex ? "on both sides" : "on one side of the paper only"),
            "\(checked) Scan the printed pages, then run:",
            "  coldpress verify SCANS/ --index \(folder.index) --confirm\(isPart ? " --only-new" : "")",
        ] + (hasRecipients ? [.ageReminder] : []) + [.kitReminder]
    }
}

extension BatchReport.Tasks {
    /// The old sets that may be on paper, each under what is to become of it.
    var destroying: [String] {
        [Binder.Fate.mayGo, .awaitsPaper, .awaitsMend, .isLastCopy].flatMap { fate in
            let lines = oldSets.filter { $0.fate == fate }.map(\.entry.line)
            return lines.isEmpty ? [] : [fate.heading] + lines
        }
    }

    var json: JSON {
        [
            "pending": pending.map(\.setID.description), "pending_index": isIndexPending,
            "superseded": toKeep,
            "disposable": mayGo.map(\.entry.setID.description),
        ]
    }
}

extension Binder.Fate {
    /// What stands above a list of old sets.
    var heading: String {
        switch self {
        case .mayGo: "These old sets can be destroyed now:"
        case .awaitsPaper: "Keep these old sets until the new index and all its sets are confirmed on paper:"
        case .awaitsMend: "Keep these old sets until a run has made a set of every file:"
        case .isLastCopy: "Keep these old sets, which may be the only paper of what a file holds now:"
        }
    }
}

extension BatchReport.Kept: JSONValue {
    var warning: String {
        "\(fact) If you no longer want it on paper, run the batch with --forget \(entry.name.quoted)."
    }

    package var json: JSON { entry.json.merging(["reason": isEmptied ? "emptied" : "gone"]) }
}

extension BatchReport.Entry: JSONValue {
    package var json: JSON {
        [
            "number": number, "set": setID.description, "name": name, "id": documentID, "pages": pageCount,
            "file": file, "payload_sha256": payloadSHA256,
        ]
    }

    fileprivate var label: String { "set \(number)  \(setID)" }
    /// A line of a list.
    var line: String { "  \(label)  \(name.printable)" }
}

extension BatchReport.Superseded: JSONValue {
    package var json: JSON {
        entry.json.merging([
            "file": nil, "reason": successor == nil ? "removed" : "replaced",
            "replaced_by": successor?.description,
        ])
    }
}

extension [BatchReport.Entry] {
    /// "3 sets on 5 pages".
    fileprivate var wording: String {
        "\(count.counting("set")) on \(reduce(0) { $0 + $1.pageCount }.counting("page"))"
    }
}

extension SheetOptions {
    /// The line of a summary that says what the pages of several sets give away.
    var titleNotice: String? {
        printsNames
            ? "  The names and titles are printed in the clear."
            : hidesTitle ? nil : "  No file's name is printed."
    }
}
