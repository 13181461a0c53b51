// An instance has one thread, and one pile.
nonisolated(unsafe) var pile = PileState()

/// Longer sets get no map.
private let mostMappedPages = 300

extension Core {
    static func addText(file: Bytes, name: String) -> Wire.AddTextAnswer {
        var (isOurs, failure) = (false, Wire.Failure?.none)
        let lines = String(fileBytes: file).lines
        for var finding in TextFile.findings(in: lines, name: name.printable, repeatsName: false) {
            if case .unreadable(_, let error) = finding {
                failure = .init(error)
            } else {
                isOurs = true
                pile.add(&finding, runner: .plain)
            }
        }
        return .init(isOurs: isOurs, failure: failure)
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

    static func status(typed: String, lineBeingTyped: Int, hasUnread: Bool) -> Wire.Status {
        pile.prove(runner: .plain)
        var all = pile
        let lines = typed.split(separator: "\n", omittingEmptySubsequences: false).map { String($0) }
        _ = all.add(text: typed, of: .typedText)
        all.prove(runner: .plain)
        let outlook = Outlook(of: all, hasUnread: hasUnread)
        let (audit, headline) = (outlook.audit, outlook.headline)
        return .init(
            sets: all.sets(nil).withinMapBudget.map {
                .init($0.set, in: all, entry: outlook.entries[$0.set.id], isMapped: $0.isMapped)
            },
            absent: audit.lacking.map {
                .init(number: $0.number, id: $0.setID.description, title: $0.title?.printable)
            },
            edition: audit.printed.map { $0.edition.number }.max(), lacksIndex: outlook.lacksIndex,
            hasOwnersPage: outlook.hasOwnersPage, takesBlanksForBacks: all.takesBlanksForBacks,
            superseded: audit.oldSets.map { old, fate in
                .init(
                    id: old.setID.description, fact: old.fact, step: fate.step,
                    newer: old.successor?.setID.description)
            },
            rivalry: outlook.rivalry.map { .init($0) }, typos: outlook.typos,
            lines: lines.indices.map {
                // What the box shows as one line can be several, parted by Unicode's own separators.
                lines[$0].contains { $0.isNewline }
                    ? nil : all.typedLines.passes(line: lines[$0], isBeingTyped: $0 == lineBeingTyped)
            },
            stray: outlook.stray.map { .init($0) }, checks: outlook.checks.map { .init($0) },
            kit: outlook.kit.map {
                .init(
                    verdict: $0.verdict.worded,
                    tone: $0.verdict == .good ? .good : $0.verdict == .reprintSoon ? .warning : .bad,
                    margin: $0.margin, read: $0.tilesRead, total: $0.tileCount, advice: $0.advice,
                    isAlone: outlook.isKitAlone)
            }, hasVerdict: outlook.hasVerdict, remarks: outlook.remarks,
            hasWornPages: outlook.worn.index != nil || !outlook.worn.ownersPages.isEmpty,
            headline: headline.text, tone: .init(headline.tone), nextStep: outlook.nextStep,
            looseEnd: outlook.looseEnd)
    }

    static func takeMark(mark: String) { Message.hostsMark = mark }

    static func wordList() -> [String] { WordList.words }
}

extension Wire.SetStatus {
    fileprivate init(_ set: SetStatus, in pile: PileState, entry: BinderIndex.Entry?, isMapped: Bool) {
        let payload = set.isComplete ? try? pile.proof(of: set.id).payload : nil
        let mapped = set.assembly.flatMap { isMapped && $0.cut.pageCount <= mostMappedPages ? $0 : nil }
        self.init(
            id: set.id.description, number: entry?.number, title: entry?.title?.printable,
            read: set.codesRead, count: set.codeCount,
            needed: set.codesNeeded,
            isReady: payload != nil && pile.isReady(set.id),
            typed: set.typed.map {
                .init(read: $0.lineCount - $0.wanted.count, count: $0.lineCount, problem: $0.problem?.message)
            },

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
            id: health.status.id.description, verdict: health.verdict.worded, tone: .init(check.tone),
            margin: health.margin,
            spareCodes: health.spareCodes, isFileOnly: check.isFileOnly,
            advice: health.advice,
            unseenKeySheets: check.unseenShares, pagesToReprint: check.pagesToReprint,
            pages: check.pages.prefix(mostMappedPages).map {
                .init(
                    number: $0.number, read: $0.codeCount - $0.missing.count, count: $0.codeCount,
                    margin: $0.margin,
                    condition: $0.condition.worded)
            })
    }
}

extension Wire.Tone {
    fileprivate init(_ tone: Outlook.Tone) {
        self = tone == .good ? .good : tone == .warning ? .warning : .bad
    }
}

extension SetHealth.Verdict {
    fileprivate var worded: String {
        self == .good ? .good : self == .reprintSoon ? .reprintSoon : .notRestorable
    }
}

extension SetHealth.Condition {
    fileprivate var worded: String {
        self == .good ? .good : self == .worn ? .worn : self == .failing ? .failing : .notSeen
    }
}
