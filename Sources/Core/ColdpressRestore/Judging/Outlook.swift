/// What a pile amounts to so far, for a front end that shows it as it grows.
///
/// A headline is never better than the worst fact under it.
package struct Outlook {
    package enum Tone {
        case good, warning, bad
    }

    package let audit: Audit
    /// Of the sets that bear on the verdict.
    package let checks: [SetCheck]
    package let verdict: SetHealth.Verdict?
    /// Nil unless pages of the app on paper were seen.
    package let kit: FoundKit.Health?
    /// What came of codes that are of no use.
    package let stray: ColdpressError?
    /// A sentence for each key sheet or typed copy that is mistyped, or fits no set.
    package let typos: [String]
    /// As the printed indexes give them.
    package private(set) var titles: [SetID: String] = [:]

    private let pile: PileState
    private let hasUnread: Bool

    /// The pile's sets are proved. It `hasUnread` if something that was given gave nothing, or was never looked at.
    package init(of pile: PileState, hasUnread: Bool) {
        var evidence = pile.evidence
        evidence.prove(runner: .plain)
        let all = evidence.checks(nil)
        var audit = Audit(of: pile)
        var record: Binder?
        audit.judge(all, isPart: false, record: &record)
        self.pile = pile
        self.hasUnread = hasUnread
        self.audit = audit
        checks = all.filter { audit.counts($0.health.status.id) }
        verdict = audit.verdict(on: all)
        kit = evidence.kit.health

        let hasSeenOthers =
            pile.hasSeenKit || pile.strangers + pile.garbled > 0 || pile.hasSeenTestSheet
            || !pile.indexes.isEmpty && pile.shares.isEmpty
        stray =
            pile.refusal
            ?? (pile.sets(nil).isEmpty && hasSeenOthers
                ? pile.reasonForNothing(of: nil) : pile.garbledCodeProblem)
        typos = pile.shareComplaints + [pile.typedLines.headerProblem?.message].compactMap { $0 }
        for index in audit.printed { for set in index.sets { titles[set.setID] = set.title?.printable } }
    }

    /// Whether nothing was seen that may be of a backup.
    package var isKitAlone: Bool { pile.sets(nil).isEmpty && !pile.hasUnusableCodes && typos.isEmpty }

    /// Set if the indexes are of two histories of one binder.
    package var rivalry: ColdpressError? { audit.faults.first { $0.kind == .conflict } }

    /// The first thing that was given and served no set. It completes "but ...".
    package var looseEnd: String? {
        if !typos.isEmpty { return .somethingDoesNotFit }
        if rivalry != nil { return .indexesDisagree }
        if stray != nil { return .someCodesUnused }
        return hasUnread ? .notAllRead : nil
    }

    /// What a check of the paper comes to.
    package var headline: (tone: Tone, text: String) {
        if let rivalry { return (.bad, .destroyNothing(fact: rivalry.message)) }
        guard audit.lacking.isEmpty else { return (.bad, .binderNotWhole) }
        if let kit, checks.isEmpty {
            guard kit.verdict == .good else {
                return (kit.verdict == .notRestorable ? .bad : .warning, kit.advice ?? "")
            }
            return pile.isFileOnly
                ? (.warning, .fileNotPaper)
                : hasUnread || !isKitAlone ? (.warning, .kitGoodButUnread) : (.good, .kitIsGood)
        }
        guard let verdict, verdict != .notRestorable else { return (.bad, .doesNotRestoreYet) }
        if checks.contains(where: { $0.isFileOnly }) { return (.warning, .fileNotPaper) }
        guard verdict == .good else { return (.warning, .littleToSpare) }
        if checks.contains(where: { $0.health.margin == nil }) { return (.warning, .restoresFromText) }
        let old: String? = audit.oldSets.isEmpty ? nil : .indexKnowsOldSet
        let worn: String? = kit?.advice == nil ? nil : .kitNotGood
        let concern = looseEnd ?? checks.compactMap { $0.flaw }.first ?? old ?? worn
        return concern.map { (.warning, .restoresBut(concern: $0)) } ?? (.good, .paperIsGood)
    }

    /// What someone who wants to restore has to do next. Empty before anything has come.
    package var nextStep: String {
        let (sets, shares) = (pile.sets(nil), pile.shares)
        guard !sets.isEmpty else {
            guard shares.count > 0 else { return "" }
            return shares.keyCount > 1
                ? .mixedKeySheetsSoFar(count: shares.count, keys: shares.keyCount)
                : .keySheetsSoFar(count: shares.count)
        }
        guard let short = sets.first(where: { !$0.isComplete || !pile.isReady($0.id) }) else {
            if !audit.lacking.isEmpty || looseEnd != nil { return .enoughButMore }
            let lacksSheets = sets.compactMap(lock).contains { lock in
                guard case .shares(_, let needed, _) = lock.sharesSource else { return false }
                return shares.numbers(for: lock).count < needed
            }
            return lacksSheets ? .enoughOrKeySheets : .enoughPhotos
        }
        let isNamed = sets.count > 1 && sets.contains { lock(of: $0) == nil }
        // The marks keep a title in any script from reordering the sentence round it.
        let name = short.id.description + (titles[short.id].map { " (\u{2068}\($0)\u{2069})" } ?? "")
        if let lock = lock(of: short) {
            return .nowAddKeySheets(isNamed: isNamed, set: name, hasPassword: lock.passwordSource != nil)
        }
        if short.isComplete { return .codesDoNotFit(isNamed: isNamed, set: name) }
        guard short.assembly != nil else { return .linesMissing }
        let isMapped = sets.withinMapBudget.contains { $0.set.id == short.id && $0.isMapped }
        return .photographNextPages(pages: isMapped ? short.advice : .morePages, isNamed: isNamed, set: name)
    }

    /// Nil until the set is whole.
    private func lock(of set: SetStatus) -> KeySource? {
        set.isComplete ? try? pile.proof(of: set.id).payload.keySource : nil
    }
}

extension SetCheck {
    package var tone: Outlook.Tone {
        let isWhollyGood = health.verdict == .good && !isFileOnly && health.margin != nil && flaw == nil
        return health.verdict == .notRestorable ? .bad : isWhollyGood ? .good : .warning
    }

    /// A fault that its verdict leaves room for. It completes "but ...".
    package var flaw: String? {
        if pages.contains(where: { $0.condition != .good }) { return .notEveryPageGood }
        return unseenShares.isEmpty ? nil : .notEveryKeySheetSeen
    }
}
