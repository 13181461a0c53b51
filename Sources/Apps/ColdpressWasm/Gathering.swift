// An instance has one thread, and one pile.
nonisolated(unsafe) var pile = PileState()

/// Longer sets get no map.
private let mostMappedPages = 300

extension Core {
    static func addText(file: Bytes, name: String) -> Wire.AddTextAnswer {
        let text = String(fileBytes: file)
        var alone = PileState()
        _ = alone.add(text: text, of: "")
        _ = pile.add(text: text, of: name.printable)
        let isOurs = !alone.sets.isEmpty || !alone.shares.isEmpty || alone.typedLines.headerProblem != nil
        var failure: ColdpressError?
        if let mail = SavedMail(lines: text.lines), !isOurs || !mail.attachments.isEmpty {
            let message = isOurs ? "Only the text of this mail was read." : "It is \(mail.withoutCodes.what)."
            failure = ColdpressError(.unsupported, message, hint: mail.hint)
        } else if !isOurs {
            failure = ColdpressError(
                .incomplete, "No codes were found in this text.",
                hint: "If it has pictures attached, save and add those.")
        }
        return .init(isOurs: isOurs, failure: failure.map { .init($0) })
    }

    static func addScan(record: Bytes, name: String) throws(ColdpressError) -> Wire.Gain {
        var scan = try PictureScan(record: record, source: name.printable)
        var finding = Finding.picture(scan)
        let newCodes = pile.add(&finding, runner: .plain)
        if case .picture(let helped) = finding { scan = helped }
        let page = PageView.all(in: scan).max { $0.codes.count < $1.codes.count }
        return .init(
            record: scan.record(withUnreadCodes: false), newCodes: newCodes,
            isTroubled: Diagnosis.isCalledFor(by: scan),
            isBlank: scan.isBlank, page: page.map { .init(set: $0.setID.description, number: $0.page) },
            marks: scan.marks.map {
                .init(
                    corners: $0.corners.map { .init($0.x, $0.y) },
                    mark: $0.mark == .good ? .good : $0.mark == .weak ? .weak : .unread)
            })
    }

    static func status(typed: String, lineBeingTyped: Int) -> Wire.Status {
        pile.prove(runner: .plain)
        var all = pile
        let lines = typed.split(separator: "\n", omittingEmptySubsequences: false).map { String($0) }
        _ = all.add(text: typed, of: "typed")
        all.prove(runner: .plain)
        var evidence = all.evidence
        evidence.prove(runner: .plain)
        let sets = all.sets(nil)
        let checks = evidence.checks(nil)
        let hasSeenOthers =
            all.refusal != nil || all.strangers + all.garbled > 0 || all.hasSeenTestSheet
            || !all.indexes.isEmpty && all.shares.isEmpty
        let stray = sets.isEmpty && hasSeenOthers ? all.reasonForNothing(of: nil) : all.garbledCodeProblem

        var audit = Audit(of: all)
        var record: Binder?
        audit.judge(checks, isPart: false, record: &record)
        var titles: [SetID: String] = [:]
        for index in audit.printed { for set in index.sets { titles[set.setID] = set.title?.printable } }
        return .init(
            sets: sets.withinMapBudget.map {
                .init($0.set, in: all, title: titles[$0.set.id], isMapped: $0.isMapped)
            },
            keySheets: all.shares.count, keys: all.shares.keyCount,
            absent: audit.lacking.map {
                .init(number: $0.number, id: $0.setID.description, title: $0.title?.printable)
            },
            hasIndex: !audit.printed.isEmpty,
            superseded: audit.oldSets.map { old, fate in
                .init(
                    id: old.setID.description, fact: old.fact, step: fate.step,
                    newer: old.successor?.setID.description)
            },
            rivalry: audit.faults.first { $0.kind == .conflict }.map { .init($0) },
            typos: all.shareComplaints + [all.typedLines.headerProblem?.message].compactMap { $0 },
            lines: lines.indices.map {
                // What the box shows as one line can be several, parted by Unicode's own separators.
                lines[$0].contains { $0.isNewline }
                    ? nil : all.typedLines.passes(line: lines[$0], isBeingTyped: $0 == lineBeingTyped)
            },
            stray: (all.refusal ?? stray).map { .init($0) },
            checks: checks.filter { audit.counts($0.health.status.id) }.map { .init($0) },
            verdict: audit.verdict(on: checks).map { .init($0) })
    }

    static func wordList() -> [String] { WordList.words }
}

extension Wire.SetStatus {
    fileprivate init(_ set: SetStatus, in pile: PileState, title: String?, isMapped: Bool) {
        let payload = set.isComplete ? try? pile.proof(of: set.id).payload : nil
        let mapped = set.assembly.flatMap { isMapped && $0.cut.pageCount <= mostMappedPages ? $0 : nil }
        self.init(
            id: set.id.description, title: title, read: set.codesRead, count: set.codeCount,
            needed: set.codesNeeded,
            isReady: payload != nil && pile.isReady(set.id),
            typed: set.typed.map {
                .init(read: $0.lineCount - $0.wanted.count, count: $0.lineCount, problem: $0.problem?.message)
            },
            advice: set.isComplete || set.assembly == nil || !isMapped ? nil : set.advice,
            damage: pile.health(of: set).damage.map { .init($0) },
            lock: payload.map { .init($0.keySource, in: pile) },
            map: mapped.map { assembly in
                let cut = assembly.cut
                let pages = (1...cut.pageCount).map {
                    cut.indices(onPage: $0).map { assembly.has($0) ? "1" : "0" }.joined()
                }
                return .init(rows: cut.rows, columns: cut.columns, pages: pages)
            })
    }
}

extension Wire.Lock {
    fileprivate init(_ source: KeySource, in pile: PileState) {
        var sheets: Wire.LockKeySheets?
        if case .shares(_, let needed, _) = source.sharesSource {
            sheets = .init(read: pile.shares.numbers(for: source), needed: needed)
        }
        self.init(
            password: source.passwordSource != nil, keySheets: sheets, age: source.ageFile != nil,
            isUnlocked: source == .unencrypted)
    }
}

extension Wire.SetCheck {
    fileprivate init(_ check: SetCheck) {
        let health = check.health
        self.init(
            id: health.status.id.description, verdict: .init(health.verdict), margin: health.margin,
            spareCodes: health.spareCodes, isFileOnly: check.isFileOnly,
            advice: health.advice(reprinting: "restore the backup and make fresh sheets"),
            unseenKeySheets: check.unseenShares,
            pages: check.pages.prefix(mostMappedPages).map {
                .init(
                    number: $0.number, read: $0.codeCount - $0.missing.count, count: $0.codeCount,
                    margin: $0.margin,
                    condition: $0.condition.description)
            })
    }
}

extension Wire.Verdict {
    fileprivate init(_ verdict: SetHealth.Verdict) {
        self = verdict == .good ? .good : verdict == .reprintSoon ? .reprintSoon : .notRestorable
    }
}
