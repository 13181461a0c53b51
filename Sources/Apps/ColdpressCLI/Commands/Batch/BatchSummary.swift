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

    /// Returns the lists that were written out. `--quiet` holds back what to print, but not what to destroy.
    func show(for invocation: Invocation) throws -> BatchReport.Lists {
        try invocation.answer(json)
        let isAnswered = invocation.has(.json)
        let lines = (Console.isQuiet ? [] : overview + printing) + destroying(inFull: !Console.isQuiet)
        do {
            if !lines.isEmpty { try Console.deliver(lines.joined(separator: "\n")) }
        } catch let error as ColdpressError {
            guard !isAnswered else { return .all }
            // Only the exit status can tell of it. The sets are made, so the command goes on.
            invocation.count(error)
            return []
        }
        return isAnswered || !Console.isQuiet ? .all : .toDestroy
    }

    private var json: JSON {
        let destroy =
            report.replaced.map { $0.json.merging(["file": nil, "reason": "replaced"]) }
            + report.removed.map { $0.json.merging(["file": nil, "reason": "removed"]) }
        return [
            "sets": report.sets, "print": report.toPrint.map(\.setID.description), "destroy": destroy,
            "failed": report.failures, "reports": batch.reports, "index": folder.index,
            "print_index": report.isIndexNew,
            "combined": report.combinedPageCount.map { _ in folder.combined },
            "combined_pages": report.combinedPageCount, "warnings": report.warnings,
            "pending": report.pending.map(\.setID.description), "pending_index": report.isIndexPending,
            "pending_pages": report.delivered?.pageCount, "superseded": report.superseded,
            "disposable": report.disposable.map(\.entry.setID.description),
        ]
    }

    private var overview: [String] {
        let unchanged = report.sets.count - report.toPrint.count
        let counts = [
            unchanged > 0 ? "\(unchanged.grouped) unchanged" : nil,
            report.failures.isEmpty ? nil : "\(report.failures.count.grouped) NOT backed up",
        ].compactMap(\.self)
        return ["\(folder.path) holds \(report.sets.wording)\(counts.isEmpty ? "" : "; " + counts.listed())."]
    }

    private var printing: [String] {
        guard let pending else { return news + (report.toPrint.isEmpty ? [] : advice) + backlog }
        guard let delivered = report.delivered, delivered.setCount > 0 else {
            let fate =
                report.delivered.map { _ in "Only the index went to \(pending.name)." }
                ?? "Nothing was printed."
            return [(report.pending.isEmpty ? "No set is pending. " : "") + fate]
        }
        let lead =
            "The index and \(delivered.setCount.counting("pending set")), \(delivered.pageCount.counting("page")) "
            + "in all, went to \(pending.name)"
        let isAll = report.pending.count == report.sets.count
        return [lead + (isAll ? "." : ":")] + (isAll ? [] : report.pending.map(\.line)) + advice
    }

    /// What earlier runs said to print, and nobody has confirmed since.
    private var backlog: [String] {
        let earlier = Set(report.pending.map(\.setID)).subtracting(report.toPrint.map(\.setID)).count
        guard earlier > 0 else { return [] }
        return [
            "Still pending from earlier runs: \(earlier.counting("set")). Add --pending FILE.pdf to get all that is "
                + "pending,\nor --printed if it is on paper."
        ]
    }

    private var news: [String] {
        var lines: [String] = []
        let index = report.isIndexNew ? ", and \(folder.printedIndex)" : ""
        if report.toPrint.isEmpty {
            lines.append(
                report.isIndexNew ? "Print \(folder.printedIndex) again." : "There is nothing new to print.")
        } else if report.toPrint.count == report.sets.count {
            lines.append("Print every set\(index).")
        } else {
            lines.append("Print \(report.toPrint.wording)\(index):")
            lines += report.toPrint.map { "  \($0.label)  \((folder.path / Path($0.file)))" }
        }
        if let pages = report.combinedPageCount {
            let content =
                report.toPrint.isEmpty && !report.isIndexNew ? "the index and every set" : "all of that"
            lines.append("\(folder.combined) has \(content), on \(pages.counting("page")).")
        }
        return lines
    }

    private var advice: [String] {
        var lines: [String] = []
        if let notice = options.sheets.titleNotice { lines.append(notice) }
        if !isEncrypted { lines.append("  The sheets are not encrypted: anyone can read them.") }
        let isPart = report.pending.count < report.sets.count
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

    /// What is new to destroy and, `inFull`, all that still waits for its replacement.
    private func destroying(inFull: Bool) -> [String] {
        let fresh = Set((report.replaced + report.removed).map(\.setID))
        let waiting = inFull ? report.superseded.filter { !fresh.contains($0.entry.setID) } : []
        let freed = Set(report.disposable.map(\.entry.setID))
        let isWaiting = { (entry: BatchReport.Entry) in !freed.contains(entry.setID) }
        let replaced = waiting.filter { $0.successor != nil }.map(\.entry) + report.replaced.filter(isWaiting)
        let removed = waiting.filter { $0.successor == nil }.map(\.entry) + report.removed.filter(isWaiting)
        func list(_ entries: [BatchReport.Entry], under heading: String) -> [String] {
            entries.isEmpty ? [] : [heading] + entries.map(\.line)
        }
        let proviso = report.failures.isEmpty ? "" : " and no file fails"
        return list(report.disposable.map(\.entry), under: "These old sets can be destroyed now:")
            + list(
                replaced,
                under: "Destroy these old sets, once the new ones are printed and verified\(proviso):")
            + list(
                removed,
                under:
                    "These sets' documents are no longer among the inputs. Unless you still want them, destroy the "
                    + "sets\nonce any new ones are printed and verified. Their outputs were moved to \(folder.removed):"
            )
    }
}

extension BatchReport.Entry: JSONValue {
    var json: JSON {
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
    var json: JSON {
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
