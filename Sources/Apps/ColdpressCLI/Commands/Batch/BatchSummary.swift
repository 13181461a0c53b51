/// What is said after a batch: what to print, and what to destroy.
struct BatchSummary {
    private let report: BatchReport
    private let batch: Batch
    private let folder: BatchFolder
    private let options: Batch.Options
    private let isEncrypted: Bool
    private let hasRecipients: Bool

    init(
        _ report: BatchReport, of batch: Batch, in folder: BatchFolder, options: Batch.Options,
        isEncrypted: Bool, hasRecipients: Bool
    ) {
        self.report = report
        self.batch = batch
        self.folder = folder
        self.options = options
        self.isEncrypted = isEncrypted
        self.hasRecipients = hasRecipients
    }

    /// Returns the lists that were written out. `--quiet` holds back what to print, but not what to destroy.
    func show(for invocation: Invocation) throws -> BatchReport.Lists {
        try invocation.answer(json)
        let isAnswered = invocation.has(.json)
        let lines = (Console.isQuiet ? [] : overview + printing) + destroying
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
        guard !report.toPrint.isEmpty else { return lines }
        if !options.sheets.hidesTitle { lines.append("  The titles are printed in the clear.") }
        if !isEncrypted { lines.append("  The sheets are not encrypted: anyone can read them.") }
        let checked =
            options.sheets.selfCheck
            ? "The files were checked, but the paper not yet." : "Nothing is checked yet."
        return lines + [
            "  Print at actual size, \(options.sheets.isDuplex ? "on both sides" : "on one side of the paper only").",
            "\(checked) Scan the printed pages, then run:",
            "  coldpress verify SCANS/ --index \(folder.index)",
        ] + (hasRecipients ? [.ageReminder] : []) + [.kitReminder]
    }

    private var destroying: [String] {
        func list(_ entries: [BatchReport.Entry], under heading: String) -> [String] {
            entries.isEmpty ? [] : [heading] + entries.map { "  \($0.label)  \($0.name.printable)" }
        }
        return list(
            report.replaced, under: "Destroy these old sets, once the new ones are printed and verified:")
            + list(
                report.removed,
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
}

extension [BatchReport.Entry] {
    /// "3 sets on 5 pages".
    fileprivate var wording: String {
        "\(count.counting("set")) on \(reduce(0) { $0 + $1.pageCount }.counting("page"))"
    }
}
