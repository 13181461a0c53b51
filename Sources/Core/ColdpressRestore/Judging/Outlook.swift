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
    /// What the printed indexes say of each set.
    package private(set) var entries: [SetID: BinderIndex.Entry] = [:]

    /// The index and the owner's pages that were read, but with many codes missing.
    package let worn: (index: BinderIndex?, ownersPages: [OwnersPage])

    private let pile: PileState
    /// The numbers of the key sheets that were read, those of coldpress's own files aside if there are photos.
    private let keySheets: [Int]
    private let ownersPages: [FoundPages.Reading<OwnersPage>]
    private let hasUnread: Bool

    /// The pile's sets are proved. It `hasUnread` if something that was given gave nothing, or was never looked at.
    package init(of pile: PileState, hasUnread: Bool) {
        let evidence = pile.provenEvidence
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
        keySheets = evidence.shares.numbers
        ownersPages = pile.ownersPageReadings
        let newest = Set(audit.census?.latest.map { $0.mark } ?? [])
        worn = (
            pile.indexReadings.filter { $0.isWorn }.compactMap { $0.content }.first {
                newest.contains($0.mark)
            },
            ownersPages.filter { $0.isWorn }.compactMap { $0.content }
        )

        let hasSeenOthers =
            pile.hasSeenKit || pile.strangers + pile.garbled > 0 || pile.hasSeenTestSheet
            || !(pile.indexes.isEmpty && pile.ownersPages.isEmpty) && pile.shares.isEmpty
        stray =
            pile.refusal
            ?? (pile.sets(nil).isEmpty && hasSeenOthers
                ? pile.reasonForNothing(of: nil) : pile.garbledCodeProblem)
        typos = pile.shareComplaints + [pile.typedLines.headerProblem?.message].compactMap { $0 }
        for index in audit.printed { for set in index.sets { entries[set.setID] = set } }
    }

    /// Whether nothing was seen that may be of a backup.
    package var isKitAlone: Bool { pile.sets(nil).isEmpty && !pile.hasUnusableCodes && typos.isEmpty }

    package var hasOwnersPage: Bool { ownersPages.contains { $0.content != nil } }

    /// Whether these sets look like part of a binder, and nothing tells which others belong with them.
    package var lacksIndex: Bool {
        audit.printed.isEmpty && pile.sets(nil).count > (ownersPages.isEmpty ? 1 : 0)
    }

    /// Set if the indexes are of two histories of one binder.
    package var rivalry: ColdpressError? { audit.faults.first { $0.kind == .conflict } }

    /// The first thing that was given and served no set. It completes "but ...".
    package var looseEnd: String? {
        if !typos.isEmpty { return .somethingDoesNotFit }
        if rivalry != nil { return .indexesDisagree }
        if stray != nil { return .someCodesUnused }
        return hasUnread ? .notAllRead : nil
    }

    /// Whether anything was seen on which a check has a verdict.
    package var hasVerdict: Bool {
        !checks.isEmpty || kit != nil || !keySheets.isEmpty || !ownersPages.isEmpty || !pile.indexes.isEmpty
    }

    /// What a check has to say of the pages round the sets.
    package var remarks: [String] {
        let outdated = Set(audit.census?.outdated.map { $0.edition.number } ?? []).sorted()
        var remarks: [String] = audit.failures.map {
            $0.saying(.anIndexUnread(cause: $0.message)).description
        }
        remarks += outdated.map { .indexIsOld(edition: $0) }
        remarks += (audit.census?.strangers ?? []).map { .setIsUnlisted(set: $0) }
        remarks += ownersPages.compactMap { $0.failure?.description }
        if worn.index != nil { remarks.append(.indexIsWorn) }
        if !worn.ownersPages.isEmpty { remarks.append(.ownersPageIsWorn) }
        return remarks
    }

    /// Of key sheets or an owner's page, with no set beside them.
    private var headlineOfKeys: (tone: Tone, text: String)? {
        guard pile.sets(nil).isEmpty, pile.indexes.isEmpty, !keySheets.isEmpty || !ownersPages.isEmpty else {
            return nil
        }
        if pile.isFileOnly { return (.warning, .fileNotPaper) }
        guard ownersPages.allSatisfy({ $0.content != nil }) else { return (.bad, .ownersPageUnread) }
        guard !hasUnread, !pile.hasUnusableCodes, typos.isEmpty, remarks.isEmpty else {
            return (.warning, .someKeysRead)
        }
        let numbers = keySheets.map { String($0) }.joined(separator: ", ")
        return (
            .good,
            keySheets.isEmpty ? .ownersPageReads : .keySheetsRead(count: keySheets.count, numbers: numbers)
        )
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
        if let headlineOfKeys { return headlineOfKeys }
        guard let verdict, verdict != .notRestorable else { return (.bad, .doesNotRestoreYet) }
        if checks.contains(where: { $0.isFileOnly }) { return (.warning, .fileNotPaper) }
        guard verdict == .good else { return (.warning, .littleToSpare) }
        if checks.contains(where: { $0.health.margin == nil }) { return (.warning, .restoresFromText) }
        let old: String? = audit.oldSets.isEmpty ? nil : .indexKnowsOldSet
        let worn: String? = kit?.advice == nil ? nil : .kitNotGood
        let other: String? = remarks.isEmpty ? nil : .otherPagesNeedCare
        let unknown: String? = lacksIndex ? .noIndexSeen : nil
        let concern = looseEnd ?? checks.compactMap { $0.flaw }.first ?? old ?? worn ?? other ?? unknown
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
        let name =
            short.id.description
            + (entries[short.id]?.title.map { " (\u{2068}\($0.printable)\u{2069})" } ?? "")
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

    /// The pages that can be printed again from the others, and should be.
    package var pagesToReprint: [Int] {
        guard payload != nil, isOnPaper else { return [] }
        let all = health.pages
        let poor = all.filter { $0.condition != .good }
        return (poor.isEmpty && health.verdict != .good ? all : poor).map { $0.number }
    }

    /// A fault that its verdict leaves room for. It completes "but ...".
    package var flaw: String? {
        if pages.contains(where: { $0.condition != .good }) { return .notEveryPageGood }
        return unseenShares.isEmpty ? nil : .notEveryKeySheetSeen
    }
}
