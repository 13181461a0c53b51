// The one rule: the paper always holds one whole edition.
//
// An edition is whole once its index and all its sets are confirmed on paper, and the run that made it had no failure.
// An old set may go when the newest whole edition does not list it, and no later edition does. Nothing else frees a set.
extension Binder {
    /// What to do about the paper. It is derived on every call, and never stored.
    package struct Advice: Sendable {
        /// The listed sets that cannot be counted on to be on paper, by number.
        package let toPrint: [SetID]
        package let isIndexPending: Bool
        /// The sets that are no longer listed and may be on paper, by number.
        package let oldSets: [OldSet]
        /// The edition before the newest, once all of the newest is on paper. Its index may go.
        package let oldIndex: Int?

        package var mayGo: [OldSet] { oldSets.filter { $0.fate == .mayGo } }
        package var toKeep: [OldSet] { oldSets.filter { $0.fate != .mayGo } }
    }

    package struct OldSet: Sendable {
        package let setID: SetID
        package let number: Int
        /// The listed set of its document. Nil if that has left the binder, or has a new name.
        package let successor: SetID?
        package let fate: Fate
    }

    /// Whether an old set may leave the binder and, if not, why.
    package enum Fate: Equatable, Sendable {
        case mayGo
        /// No whole edition is without it yet.
        case awaitsPaper
        /// The newest edition is on paper, but some file has no set in it.
        case awaitsMend
        /// It is known to be the last paper of something that is still wanted.
        case isLastCopy
    }

    /// `lastCopies` are old sets that the caller knows to be wanted, whatever the editions say.
    package func advice(keeping lastCopies: Set<SetID> = []) -> Advice {
        let byNumber = members.sorted {
            ($0.value.number, $0.value.end, $0.key) < ($1.value.number, $1.value.end, $1.key)
        }
        var successors: [Int: SetID] = [:]
        for (setID, member) in byNumber where member.isListed { successors[member.number] = setID }
        let free = free
        let isPrinted = editions.last.map(isOnPaper) == true
        let waiting: Fate = isPrinted ? .awaitsMend : .awaitsPaper
        return Advice(
            toPrint: byNumber.filter { $0.value.isListed && $0.value.stage < .confirmed }.map { $0.key },
            isIndexPending: editions.last.map { $0.stage < .confirmed || isOutrun($0) } ?? true,
            oldSets: byNumber.filter { !$0.value.isListed && $0.value.stage > .made }.map { setID, member in
                OldSet(
                    setID: setID, number: member.number,
                    successor: member.isRemoved ? nil : successors[member.number],
                    fate: lastCopies.contains(setID) ? .isLastCopy : free.contains(setID) ? .mayGo : waiting)
            }, oldIndex: isPrinted ? editions.dropLast().last?.number : nil)
    }

    /// The sets that neither the newest whole edition lists, nor any later one.
    var free: Set<SetID> {
        guard let whole = editions.last(where: isWhole) else { return [] }
        return Set(members.filter { $0.value.end <= whole.number }.keys)
    }

    func isWhole(_ edition: Edition) -> Bool { edition.isComplete && isOnPaper(edition) }

    func isOnPaper(_ edition: Edition) -> Bool {
        edition.stage == .confirmed && !isOutrun(edition)
            && members.values.allSatisfy { $0.stage == .confirmed || !$0.isListed(in: edition.number) }
    }

    /// A set that may go can be gone at any moment, so nothing relies on it any more.
    mutating func settle() {
        for setID in free {
            let stage = min(stage(of: setID), .handedOut)
            members[setID]?.stage = stage
            members[setID]?.isOffered = false
        }
    }
}
