import Foundation

/// What a batch's state knows of the binder, beyond its current sets.
struct PaperLedger: Codable, Sendable {
    /// A set that is no longer in the index.
    struct Retired: Codable, Sendable {
        var record: BatchState.Record
        /// The first edition of the index that is without it.
        let edition: Int
        /// Whether it may be on paper, while what replaces it is not yet.
        var isNeeded: Bool

        /// One that is not known to be on paper is not needed either, though it may have been printed from its file.
        var isReleased: Bool { !isNeeded && record.mayBeOnPaper }
    }

    /// The pending sets and the index, as they were last handed over for printing.
    struct Offer: Codable, Sendable {
        let ids: [String]
        let edition: Int
    }

    /// Besides one for each current set, this many retired sets are remembered after they are needed.
    private static let mostRemembered = 100

    var name = Data(Random.bytes(BinderIndex.Edition.batchSize))
    /// The index's edition, and the latest that is known to be on paper.
    var edition = 0
    var printedEdition = 0
    /// The oldest comes first.
    var retired: [Retired] = []
    var offer: Offer?
    /// What a retired set holds may live on in an item that has no set yet. So from when a set retires or an item
    /// fails, until a run has made every set, no old set can go. This is the edition since which such an item has waited.
    var unsettledSince: Int?

    var isSound: Bool {
        name.count == BinderIndex.Edition.batchSize
            && ([edition, printedEdition, offer?.edition ?? 0, unsettledSince ?? 0] + retired.map(\.edition))
                .allSatisfy(
                    BinderIndex.numbers.dropLast(2).contains)
    }

    mutating func retire(_ record: BatchState.Record, isGone: Bool) {
        retired.append(Retired(record: record, edition: edition + 1, isNeeded: record.mayBeOnPaper))
        unsettledSince = waitingSince(after: isGone ? record : nil)
    }

    mutating func unsettle() { unsettledSince = waitingSince(after: nil) }

    /// The edition since which an item that gets a set now has waited for paper, given its `earlier` set.
    func waitingSince(after earlier: BatchState.Record?) -> Int {
        let inherited = earlier.flatMap { $0.isOnPaper ? nil : $0.pendingSince }
        return min(inherited ?? edition + 1, unsettledSince ?? .max)
    }

    /// Keeps the index from growing for ever. Sets that never left the disk are forgotten first, and then the oldest.
    mutating func forgetOldSets(besides setCount: Int) {
        let idle = retired.filter { !$0.isNeeded }.map(\.record)
        let byWorth = idle.filter { !$0.mayBeOnPaper } + idle.filter(\.mayBeOnPaper)
        let forgotten = Set(byWorth.dropLast(Self.mostRemembered + setCount).map(\.id))
        retired.removeAll { forgotten.contains($0.record.id) }
    }
}

extension BatchState {
    /// The sets that nobody has said to be on paper, by number.
    var pending: [Record] { setsByNumber.filter { !$0.isOnPaper } }

    var succession: Succession { Succession(setsByNumber, ledger: ledger) }

    var isIndexPending: Bool { ledger.printedEdition < ledger.edition }

    /// The old sets that are to be destroyed once what replaces them is on paper.
    var superseded: [BatchReport.Superseded] {
        ledger.retired.filter(\.isNeeded).map { superseded($0.record) }
    }

    /// Those of them that can go without any more paper, as when a file has stopped failing.
    var disposable: Set<SetID> {
        var succession = succession
        return Set(succession.confirm([], edition: nil).map(\.setID))
    }

    func superseded(_ record: Record) -> BatchReport.Superseded {
        BatchReport.Superseded(
            entry: BatchReport.Entry(record: record), successor: sets[Array(record.key)]?.setID)
    }
}
