/// What is said once new sheets are written.
struct SheetSummary {
    private let backup: Backup
    private let output: SheetOutput
    /// Nil for a reprint, which never sees the document.
    private let bytesRead: Int?
    /// What a folder held that the sheets do not.
    private let reports: [FileReport]

    init(_ backup: Backup, output: SheetOutput, bytesRead: Int?, reports: [FileReport] = []) {
        self.backup = backup
        self.output = output
        self.bytesRead = bytesRead
        self.reports = reports
    }

    func show(for invocation: Invocation) throws {
        try invocation.answer(json)
        Console.note(lines.joined(separator: "\n"))
        let unread = reports.filter(\.isFailure).count
        if unread > 0 {
            Console.warn(.backupIncomplete(inputs: unread))
        }
    }

    /// What `--dry-run` says.
    static func showEstimate(_ plan: BackupPlan, reports: [FileReport] = [], for invocation: Invocation)
        throws
    {
        let (bytes, costs) = (plan.document.bytes.count, try plan.costs())
        let advice = Cost.advice(forPages: plan.pageCount) { costs }?.worded
        defer { advice.map(Console.warn) }
        guard invocation.has(.json) else {
            for cost in costs.count > 1 ? costs : [] { try Console.output(cost.line) }
            return try Console.output(
                .estimate(pages: plan.pageCount, bytes: bytes, sentence: plan.cut.promise.sentence))
        }
        let estimate: JSON = [
            "dry_run": true, "bytes": bytes, "pages": plan.pageCount, "reports": reports, "costs": costs,
            "advice": advice,
        ]
        try invocation.answer(estimate.merging(plan.cut.json))
    }

    var json: JSON {
        let facts: JSON = [
            "set": backup.setID.description, "bytes": bytesRead, "pages": backup.pageCount,
            "files": output.files(pageCount: backup.pageCount), "title": backup.printout.title,
            "key": source.name, "locks": source.lockNames, "payload_sha256": backup.payloadSHA256,
            "self_checked": isChecked,
            "typed_lines": backup.typedLineCount, "key_sheets": keySheets?.files(beside: output) ?? [],
            "warnings": backup.warnings, "reports": reports,
        ]
        return facts.merging(backup.codes.cut.json)
    }

    var lines: [String] {
        let cut = backup.codes.cut
        let hasPrinter = output.printer != nil
        let lead: String =
            if let bytesRead {
                .readAndWroteSet(
                    bytes: bytesRead, hasPrinter: hasPrinter, pages: backup.pageCount, output: output.name,
                    set: backup.setID)
            } else {
                .wroteSet(
                    hasPrinter: hasPrinter, pages: backup.pageCount, output: output.name, set: backup.setID)
            }
        let sides = cut.isDuplex ? String.onBothSides : cut.pageCount > 1 ? String.onOneSide : nil
        return [
            lead, "  \(backup.promise)",
            keySheets.map(\.split).map {
                "  "
                    + String.anyKeySheetsOpenIt(
                        needed: $0.needed, total: $0.total, place: $0.folder.map { " in \($0)" } ?? "")
                    + (source.passwordSource == nil ? " " + String.noPassword : "")
            },
            source.hasLocks ? "  " + String.opensWith(waysIn: source.waysIn) : nil,
            backup.typedLineCount > 0
                ? "  " + String.linesCanBeTyped(typedLineCount: backup.typedLineCount) : nil,
            backup.printout.title.map { "  " + String.titleIsPrinted(title: $0.quoted) },
            source == .unencrypted
                ? "  " + String.sheetsNotEncrypted : nil,
            backup.grid.needsScanner
                ? "  " + String.needsScanner
                : nil,
            output.printer.advice(sides: sides),
            (isChecked
                ? String.fileChecked
                : String.nothingCheckedYet)
                + " " + String.captureThenRun(needsScanner: backup.grid.needsScanner),
            "  coldpress verify PHOTOS/", source.ageFile == nil ? nil : .ageReminder, heirsAdvice,
            .kitReminder,
        ].compactMap(\.self)
    }

    private var heirsAdvice: String? {
        guard case .shares(_, let needed, let total) = source.sharesSource else { return nil }
        return .heirsWillNeed(needed: needed, total: total)
    }

    private var source: KeySource { backup.codes.payload.keySource }
    private var keySheets: KeySheets? { backup.printout.keySheets }
    private var isChecked: Bool { backup.printout.check != nil }
}

extension Cut: JSONValue {
    package var json: JSON {
        let promise = promise
        return [
            "codes": allCodes, "data_codes": dataCodes, "shard_bytes_per_page": codesPerPage * shardLength,
            "duplex": isDuplex, "spare_sheets": promise.spareSheets, "spare_codes": promise.spareCodes,
            "promise": promise.sentence,
        ]
    }
}

extension KeySource {
    /// The name in JSON.
    var name: String {
        switch self {
        case .password(let derivation, _):
            if case .pbkdf2 = derivation.method { "pbkdf2" } else { "argon2id" }
        case .shares: "shares"
        case .locks: "locks"
        case .unencrypted: "none"
        }
    }

    /// Each way in that this version knows, as in JSON.
    var lockNames: [String] {
        [passwordSource?.name, sharesSource?.name, ageFile.map { _ in "age" }].compactMap(\.self)
    }
}
