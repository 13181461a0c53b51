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
            onPaper > 0 ? String.countOnPaper(onPaper: onPaper) : nil,
            report.failures.isEmpty ? nil : String.countNotBackedUp(failures: report.failures.count),
        ].compactMap(\.self)
        return .folderHolds(
            path: folder.path, sets: report.sets.count, pages: report.sets.pageCount,
            hasCounts: !counts.isEmpty, counts: counts.listed())
    }

    private var printing: [String] {
        guard let pending else { return toPrint + (tasks.pending.isEmpty ? [] : advice) }
        guard let delivered = report.delivered, delivered.setCount > 0 else {
            let fate =
                report.delivered.map { _ in String.onlyIndexWent(pending: pending.name) }
                ?? String.nothingPrinted
            return [(tasks.pending.isEmpty ? String.noSetPending + " " : "") + fate]
        }
        let lead =
            String.pendingWent(sets: delivered.setCount, pages: delivered.pageCount, pending: pending.name)
        let isAll = tasks.pending.count == report.sets.count
        return [lead + (isAll ? "." : ":")] + (isAll ? [] : tasks.pending.map(\.line)) + advice
    }

    private var toPrint: [String] {
        var lines: [String] = []
        if tasks.pending.isEmpty {
            lines.append(
                tasks.isIndexPending
                    ? String.printIndexAgain(printedIndex: folder.printedIndex) : String.nothingNewToPrint)
        } else if tasks.pending.count == report.sets.count {
            lines.append(.printEverySet(hasIndex: tasks.isIndexPending, index: folder.printedIndex))
        } else {
            lines.append(
                .printThese(
                    sets: tasks.pending.count, pages: tasks.pending.pageCount, hasIndex: tasks.isIndexPending,
                    index: folder.printedIndex))
            lines += tasks.pending.map { "  \($0.label)  \((folder.path / Path($0.file)))" }
        }
        let hasNews = tasks.isIndexPending || !tasks.pending.isEmpty
        if let pages = report.combinedPageCount {
            lines.append(.combinedHas(combined: folder.combined, hasNews: hasNews, pages: pages))
        } else if hasNews {
            lines.append(.addPending)
        }
        return lines
    }

    private var advice: [String] {
        var lines: [String] = []
        if let notice = options.sheets.titleNotice { lines.append(notice) }
        if !isEncrypted { lines.append("  " + String.sheetsNotEncrypted) }
        let isPart = tasks.pending.count < report.sets.count
        let checked = options.sheets.selfCheck ? String.filesChecked : String.nothingChecked
        return lines + [
            (pending?.printer).advice(sides: options.sheets.isDuplex ? String.onBothSides : String.onOneSide),
            String.scanThenRun(checked: checked),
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
        case .mayGo: String.mayGoHeading
        case .awaitsPaper: String.awaitsPaperHeading
        case .awaitsMend: String.awaitsMendHeading
        case .isLastCopy: String.lastCopyHeading
        }
    }
}

extension BatchReport.Kept: JSONValue {
    var warning: String {
        String.forgetIfUnwanted(fact: fact, name: entry.name.quoted)
    }

    package var json: JSON { entry.json.merging(["reason": isEmptied ? "emptied" : "gone"]) }
}

extension BatchReport.Entry: JSONValue {
    package var json: JSON {
        [
            "number": number, "set": setID.description, "name": name, "id": documentID, "pages": pageCount,
            "file": file.isEmpty ? nil : file, "payload_sha256": payloadSHA256,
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
    fileprivate var pageCount: Int { reduce(0) { $0 + $1.pageCount } }
}

extension SheetOptions {
    /// The line of a summary that says what the pages of several sets give away.
    var titleNotice: String? {
        printsNames
            ? "  " + String.namesArePrinted
            : hidesTitle ? nil : "  " + String.noNameIsPrinted
    }
}
