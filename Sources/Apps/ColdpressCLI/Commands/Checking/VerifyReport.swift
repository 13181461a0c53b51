/// All that `verify` has found, in words, in JSON and as an exit status.
struct VerifyReport {
    /// What the verdict is about.
    private enum Subject {
        case sets
        /// There is a rescue kit, and nothing else.
        case kit
        /// There is a batch's new index, and no set was to be printed with it.
        case index
    }

    let gathering: Gathering
    let result: Verification
    let audit: Audit
    /// Whether the batch has been told what was seen.
    let isConfirming: Bool
    /// One for each kind of rescue kit that was seen.
    let kits: [any KitReport]
    /// Whether the sets were to be decrypted.
    let opens: Bool
    let original: Original?
    /// Each set's file in the batch's folder, where that is known.
    let outputs: [SetID: Path]
    let maps: MapFolder?

    private var invocation: Invocation { gathering.invocation }
    private var pile: PileState { gathering.pile }
    /// The worse, if there are two.
    private var kit: (any KitReport)? { kits.max { $0.verdict < $1.verdict } }
    private var checks: [SetCheck] { result.checks }
    /// Those that bear on the verdict.
    private var judged: [SetCheck] { checks.filter { audit.counts($0.health.status.id) } }

    /// Going by the codes that were read.
    private var apparentSubject: Subject {
        guard checks.isEmpty, !opens, gathering.wanted == nil else { return .sets }
        guard audit.census != nil else { return kit == nil ? .sets : .kit }
        return audit.isIndexOnPaper && audit.lacking.isEmpty ? .index : .sets
    }

    /// A picture that gave little may be a backup's page, which a good kit or index must not make up for.
    private var subject: Subject { pile.problems.isEmpty && !pile.hasUnusableCodes ? apparentSubject : .sets }

    func show() throws {
        if !invocation.has(.json) {
            let shown = judged.filter { !invocation.has(.quiet) || $0.health.verdict != .good }
            let reports = shown.map { $0.lines.joined(separator: "\n") }
            if !reports.isEmpty { try Console.output(reports.joined(separator: "\n\n")) }
        }
        try audit.show(for: invocation, files: outputs)
        if let original {
            let told = Set(audit.census?.superseded.map(\.setID) ?? [])
            try result.tree?.show(for: invocation, against: original.name, besides: told)
        }
        if isConfirming { try audit.showConfirmation(of: checks, for: invocation) }
        for kit in kits {
            try kit.show(for: invocation, isAlone: subject == .kit, isFileOnly: pile.isFileOnly)
        }
        if subject == .sets {
            checks.isEmpty ? explainAbsence() : conclude()
        } else if !pile.shares.isEmpty {
            Console.warn(.keySheetsWithoutSet)
        }
        if let maps { Console.note(.drewMaps(maps: maps.paths.count, folder: maps.folder)) }
        try invocation.answer(json)
    }

    private func explainAbsence() {
        guard apparentSubject == .kit, kit?.verdict == .good else { return gathering.explainShortage() }
        gathering.explainPictures()
        invocation.report(ColdpressError(.incomplete, .onlyKitFound))
    }

    /// Reports what went wrong with the sets, and sets the exit status.
    private func conclude() {
        if let refusal = pile.refusal { invocation.report(refusal) }
        gathering.explainPictures(blanksOnly: checks.areFlawless)
        for check in judged {
            if let failure = check.failure ?? check.health.damage { invocation.report(failure) }
            if check.health.verdict == .reprintSoon { invocation.end(with: .reprintSoon) }
            if !check.health.status.isComplete { invocation.count(check.health.status.shortage) }
            if !check.unseenShares.isEmpty {

                Console.warn(
                    .keySheetsUnseen(
                        count: check.unseenShares.count, unseenShares: check.unseenShares.listedAsRanges(),
                        set: check.health.status.id))
            }
        }
        if let original, result.differs {
            invocation.report(
                ColdpressError(
                    .differs, .sheetsDiffer(original: original.name),
                    hint: result.tree == nil
                        ? .makeANewBackup : .mendTheBinder))
        }
    }

    private var verdict: SetHealth.Verdict? {
        switch subject {
        case .sets: result.differs ? nil : audit.verdict(on: checks)
        case .kit: kit?.verdict
        case .index: nil
        }
    }

    private var json: JSON {
        let answer: JSON = [
            "verdict": verdict?.name, "kit": kit,
            "sets": checks.map(\.json), "problems": pile.problems, "maps": maps?.paths ?? [],
            "own_files": pile.ownFiles, "file_only": pile.isFileOnly,
            "blank_pages": pile.blankCount, "files": result.tree?.files,
            "confirmed": isConfirming ? audit.confirmed.map(\.description) : nil,
            "index_confirmed": isConfirming ? audit.isIndexOnPaper : nil,
            "destroy": isConfirming ? audit.advice?.mayGo.map(\.setID.description) : nil,
        ]
        return answer.merging(audit.json)
    }
}
