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

    var isSound: Bool {
        name.count == BinderIndex.Edition.batchSize
            && ([edition, printedEdition, offer?.edition ?? 0] + retired.map(\.edition)).allSatisfy(
                BinderIndex.numbers.dropLast(2).contains)
    }

    mutating func retire(_ record: BatchState.Record) {
        retired.append(Retired(record: record, edition: edition + 1, isNeeded: record.mayBeOnPaper))
    }

    /// Lets go of the retired sets that the paper can do without, given the `current` ones, and returns them.
    ///
    /// That takes a later set of the same item. For an item that is gone it takes an index without it and, since
    /// it may only have been renamed, every set that was pending by then.
    mutating func release(given current: [[UInt8]: BatchState.Record]) -> [BatchState.Record] {
        var printedLater = Set(current.values.filter(\.isOnPaper).map(\.key))
        let firstPending = current.values.filter { !$0.isOnPaper }.map { $0.pendingSince ?? 0 }.min() ?? .max
        let lastEditions = Dictionary(retired.map { ($0.record.key, $0.edition) }) { $1 }
        var released: [BatchState.Record] = []
        for position in retired.indices.reversed() {
            let record = retired[position].record
            let left = current[Array(record.key)] == nil ? lastEditions[record.key] : nil
            let hasLeft = left.map { $0 <= printedEdition && $0 < firstPending } ?? false
            if retired[position].isNeeded, hasLeft || printedLater.contains(record.key) {
                retired[position].isNeeded = false
                released.append(record)
            }
            if record.isOnPaper { printedLater.insert(record.key) }
        }
        return released.reversed()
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

    var isIndexPending: Bool { ledger.printedEdition < ledger.edition }

    /// The old sets that are to be destroyed once what replaces them is on paper.
    var superseded: [BatchReport.Superseded] {
        ledger.retired.filter(\.isNeeded).map { superseded($0.record) }
    }

    func superseded(_ record: Record) -> BatchReport.Superseded {
        BatchReport.Superseded(
            entry: BatchReport.Entry(record: record), successor: sets[Array(record.key)]?.setID)
    }
}
