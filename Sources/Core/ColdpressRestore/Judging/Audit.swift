/// What the indexes of a pile, or one that is given in their place, say of its sets.
package struct Audit: Sendable {
    /// Nil if there is no index to go by.
    package let census: Census?
    /// The printed indexes that were read, and those of them that photos or scans gave.
    package let printed: [BinderIndex]
    let onPaper: [BinderIndex]
    /// Why other printed indexes could not be read.
    package let failures: [ColdpressError]
    /// The listed sets that should have been there, and were not.
    package private(set) var lacking: [BinderIndex.Entry]
    /// The indexes from another history of the binder than the latest, or than its record.
    package private(set) var rivals: [BinderIndex]
    /// What to print and what may go. Nil until `judge` has been called with an index to go by.
    package private(set) var advice: Binder.Advice?
    /// What `judge` saw on paper.
    package private(set) var sighting = Binder.Sighting()

    /// A `given` index is the only one that counts, but for printed ones of its own binder.
    package init(of pile: PileState, given: BinderIndex? = nil) {
        let readings = pile.indexReadings
        printed = readings.compactMap { $0.content }
        // Updates hang on a sealed index, so one that barely reads is not counted on.
        onPaper = readings.filter { $0.isOnPaper && !($0.isWorn && $0.content?.keyIdentifier != nil) }
            .compactMap { $0.content }
        failures = readings.compactMap { $0.failure }
        let indexes = given.map { [printed] given in
            [given] + printed.filter { $0.edition.batch == given.edition.batch }
        }
        census = Census(indexes ?? printed, found: pile.sets(nil).map { $0.id })
        lacking = census?.absent ?? []
        rivals = census?.rivals ?? []
    }

    /// Asks the binder's rule, and tells the `record` what was seen, if there is one.
    ///
    /// - Parameters:
    ///   - isPart: Whether only new pages were looked at, so that only sets which were pending can be lacking.
    ///   - lastCopies: Old sets that are known to be the only paper of a file.
    package mutating func judge(
        _ checks: [SetCheck], isPart: Bool, record: inout Binder?, lastCopies: Set<SetID> = []
    ) {
        for check in checks {
            let id = check.health.status.id
            if !check.isOnPaper {
                sighting.unproven.insert(id)
            } else if check.health.verdict == .good {
                // Paper that does not open is not confirmed. But a mistyped password says nothing against it.
                if check.failure == nil { sighting.good.insert(id) } else { sighting.unproven.insert(id) }
            } else {
                sighting.poor.insert(id)
            }
        }
        sighting.indexes = onPaper
        sighting.showsGap = !lastCopies.isEmpty
        sighting.isAudit = !isPart && (!onPaper.isEmpty || checks.contains { $0.isOnPaper })
        if isPart {
            let pending = Set(record?.advice().toPrint ?? [])
            lacking.removeAll { !pending.contains($0.setID) }
        }
        let foreign = record?.rivals(among: onPaper) ?? []
        if rivals.isEmpty { rivals = foreign }
        record?.take(sighting)
        advice = record?.advice(keeping: lastCopies) ?? census?.advice(after: sighting, keeping: lastCopies)
    }

    /// The sets that were found and are known to be old, each with what is to become of it.
    package var oldSets: [(set: Census.Leftover, fate: Binder.Fate)] {
        let fates = Dictionary(uniqueKeysWithValues: (advice?.oldSets ?? []).map { ($0.setID, $0.fate) })
        return (census?.superseded ?? []).map { ($0, fates[$0.setID] ?? .awaitsPaper) }
    }

    /// Whether the state of a set bears on the verdict. The stray pages of an old one never do.
    package func counts(_ setID: SetID) -> Bool {
        census?.superseded.contains { $0.setID == setID } != true
    }

    /// The worst. Nil if a set did not open, none matches, all are old ones, or there are two histories.
    package func verdict(on checks: [SetCheck]) -> SetHealth.Verdict? {
        let judged = checks.filter { counts($0.health.status.id) }
        guard rivals.isEmpty, !checks.matchNothing, judged.allSatisfy({ $0.failure == nil }) else {
            return nil
        }
        return lacking.isEmpty && !checks.isEmpty ? judged.map { $0.health.verdict }.max() : .notRestorable
    }

    /// Why the binder is not whole, whatever the state of the sets that are there.
    package var faults: [ColdpressError] {
        let absence = ColdpressError(
            .incomplete,
            .setsAbsent(sets: lacking.count, lacking: lacking.map { $0.number }.sorted().listedAsRanges()))
        let rivalry = ColdpressError(.conflict, .twoHistories)
        return (lacking.isEmpty ? [] : [absence]) + (rivals.isEmpty ? [] : [rivalry])
    }
}

extension Census.Leftover {
    package var fact: String {
        guard let successor else {
            return .setLeftBatch(set: setID, number: number)
        }
        return .setReplaced(
            set: setID, number: number, hasTitle: successor.title != nil,
            title: successor.title?.quoted ?? "", newer: successor.setID)
    }
}

extension Binder.Fate {
    /// What to do with one old set.
    package var step: String {
        switch self {
        case .mayGo: String.destroyIt
        case .awaitsPaper: String.keepUntilPaper
        case .awaitsMend:
            String.keepUntilMended
        case .isLastCopy: String.keepLastCopy
        }
    }
}
