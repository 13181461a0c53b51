// An instance has one thread, and one pile.
nonisolated(unsafe) var pile = PileState()

/// Longer sets get no map.
private let mostMappedPages = 300

/// Inputs: a text, and its name. Answers with whether anything of ours was in it.
@_expose(wasm, "addText") @_cdecl("addText")
func addText() {
    Call.answer {
        var alone = PileState()
        _ = alone.add(text: Call.text(0), of: "")
        _ = pile.add(text: Call.text(0), of: Call.text(1).printable)
        return (!alone.sets.isEmpty || !alone.shares.isEmpty || alone.typedLines.headerProblem != nil).json
    }
}

/// Inputs: a scan's record, and its name. The part is the record again, with what earlier pictures helped to read.
@_expose(wasm, "addScan") @_cdecl("addScan")
func addScan() {
    Call.answer { () throws(ColdpressError) in
        var finding = Finding.picture(try PictureScan(record: Call.bytes(0), source: Call.text(1).printable))
        let newCodes = pile.add(&finding, runner: .plain)
        guard case .picture(let scan) = finding else { return .null }
        Call.output(scan.record(withUnreadCodes: false))
        let page = PageView.all(in: scan).max { $0.codes.count < $1.codes.count }
        return .object([
            "newCodes": newCodes.json, "isTroubled": Diagnosis.isCalledFor(by: scan).json,
            "isBlank": scan.isBlank.json,
            "page": page.map { JSON.object(["set": $0.setID.description.json, "number": $0.page.json]) }.json,
            "marks": scan.marks.map {
                JSON.object(["corners": $0.corners.json, "mark": $0.mark.rawValue.json])
            }.json,
        ])
    }
}

/// Input: what is typed, which counts without joining the pile, since it may yet be mended.
@_expose(wasm, "status") @_cdecl("status")
func status(lineBeingTyped: Int) {
    Call.answer {
        pile.prove(runner: .plain)
        var all = pile
        let lines = Call.text(0).split(separator: "\n", omittingEmptySubsequences: false).map { String($0) }
        _ = all.add(text: Call.text(0), of: "typed")
        all.prove(runner: .plain)
        var evidence = all.evidence
        evidence.prove(runner: .plain)
        let (sets, checks) = (all.sets(nil), evidence.checks(nil))
        let hasSeenOthers =
            all.refusal != nil || all.strangers + all.garbled > 0 || all.hasSeenTestSheet
            || !all.indexes.isEmpty && all.shares.isEmpty
        let stray = sets.isEmpty && hasSeenOthers ? all.reasonForNothing(of: nil) : all.garbledCodeProblem
        let audit = Audit(of: all)
        let census = audit.census
        var titles: [SetID: String] = [:]
        for index in audit.printed { for set in index.sets { titles[set.setID] = set.title?.printable } }
        return .object([
            "sets": sets.withinMapBudget.map {
                all.json(of: $0.set, title: titles[$0.set.id], isMapped: $0.isMapped)
            }.json,
            "hasIndex": (!audit.printed.isEmpty).json,
            "keySheets": all.shares.count.json, "keys": all.shares.keyCount.json,
            "absent": (census?.absent ?? []).json, "lacksSets": (census?.lacking.isEmpty == false).json,
            "superseded": (census?.superseded ?? []).map {
                JSON.object([
                    "id": $0.setID.description.json, "fact": $0.fact.json,
                    "newer": ($0.successor?.setID.description).json,
                ])
            }.json,
            "typos": (all.shareComplaints + [all.typedLines.headerProblem?.message].compactMap { $0 }).json,
            "lines": lines.indices.map {
                // What the box shows as one line can be several, parted by Unicode's own separators.
                lines[$0].contains { $0.isNewline }
                    ? nil : all.typedLines.passes(line: lines[$0], isBeingTyped: $0 == lineBeingTyped)
            }.json,
            "stray": (all.refusal ?? stray).json,
            "checks": checks.json, "verdict": (checks.verdict()?.description).json,
        ])
    }
}

@_expose(wasm, "wordList") @_cdecl("wordList")
func wordList() {
    Call.answer { WordList.words.json }
}

extension PileState {
    fileprivate func json(of set: SetStatus, title: String?, isMapped: Bool) -> JSON {
        let payload = set.isComplete ? try? proof(of: set.id).payload : nil
        let typed = set.typed.map {
            JSON.object([
                "read": ($0.lineCount - $0.wanted.count).json, "count": $0.lineCount.json,
                "problem": ($0.problem?.message).json,
            ])
        }
        return .object([
            "id": set.id.description.json, "title": title.json, "read": set.codesRead.json,
            "count": set.codeCount.json,
            "needed": set.codesNeeded.json, "typed": typed.json,
            "isReady": (payload != nil && isReady(set.id)).json,
            "advice": (set.isComplete || set.assembly == nil || !isMapped ? nil : set.advice).json,
            "damage": health(of: set).damage.json, "lock": payload.map { json(ofLock: $0.keySource) }.json,
            "map": (isMapped ? set.assembly.flatMap(Self.map) : nil).json,
        ])
    }

    private func json(ofLock source: KeySource) -> JSON {
        var sheets: JSON?
        if case .shares(_, let needed, _) = source.sharesSource {
            sheets = .object(["read": shares.numbers(for: source).json, "needed": needed.json])
        }
        return .object([
            "password": (source.passwordSource != nil).json, "keySheets": sheets.json,
            "age": (source.ageFile != nil).json,
            "isUnlocked": (source == .unencrypted).json,
        ])
    }

    /// Each page is a text with "1" for a code that was read, and "0" for one that was not.
    private static func map(_ assembly: Assembly) -> JSON? {
        let cut = assembly.cut
        guard cut.pageCount <= mostMappedPages else { return nil }
        let pages = (1...cut.pageCount).map {
            cut.indices(onPage: $0).map { assembly.has($0) ? "1" : "0" }.joined()
        }
        return .object(["rows": cut.rows.json, "columns": cut.columns.json, "pages": pages.json])
    }
}

extension BinderIndex.Entry: JSONValue {
    var json: JSON {
        .object(["number": number.json, "id": setID.description.json, "title": (title?.printable).json])
    }
}

extension SetCheck: JSONValue {
    var json: JSON {
        .object([
            "id": health.status.id.description.json, "verdict": health.verdict.description.json,
            "margin": health.margin.json, "spareCodes": health.spareCodes.json, "isFileOnly": isFileOnly.json,
            "advice": health.advice(reprinting: "restore the backup and make fresh sheets").json,
            "unseenKeySheets": unseenShares.json,
            "pages": pages.prefix(mostMappedPages).map {
                JSON.object([
                    "number": $0.number.json, "read": ($0.codeCount - $0.missing.count).json,
                    "count": $0.codeCount.json, "margin": $0.margin.json,
                    "condition": $0.condition.description.json,
                ])
            }.json,
        ])
    }
}
