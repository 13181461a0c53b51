import Foundation

/// The rule for when an old set may leave the binder, with all the facts that it needs.
///
/// It names no file and holds no hash. So a copy lies in the clear, for a check of paper that has no key.
struct Succession: Codable, Sendable {
    struct Member: Codable, Sendable {
        let id: String
        let number: Int
        /// The same for all sets of one item.
        let item: Int
        /// The same for all sets that hold what one retired set holds. Nil for the others.
        let content: Int?
        /// The first edition of the index that is without it. Nil for a current set.
        let left: Int?
        var isOnPaper: Bool
        var pendingSince: Int?
        var isNeeded = false

        var setID: SetID { SetID(id) ?? SetID(of: []) }
    }

    /// The oldest comes first.
    private(set) var retired: [Member] = []
    private(set) var current: [Member] = []
    private(set) var printedEdition: Int
    private let edition: Int
    private var unsettledSince: Int?

    init(_ sets: [BatchState.Record], ledger: PaperLedger) {
        (edition, printedEdition, unsettledSince) = (
            ledger.edition, ledger.printedEdition, ledger.unsettledSince
        )
        func numbering(_ values: [Data]) -> [Data: Int] {
            Dictionary(zip(values, 0...)) { first, _ in first }
        }
        let old = ledger.retired.map(\.record)
        let (items, contents) = (
            numbering((old + sets).map(\.key)), numbering(old.compactMap(\.contentDigest))
        )
        func member(_ record: BatchState.Record, left: Int?, isNeeded: Bool) -> Member {
            Member(
                id: record.id, number: record.number, item: items[record.key] ?? 0,
                content: record.contentDigest.flatMap { contents[$0] }, left: left,
                isOnPaper: record.isOnPaper,
                pendingSince: record.pendingSince, isNeeded: isNeeded)
        }
        retired = ledger.retired.map { member($0.record, left: $0.edition, isNeeded: $0.isNeeded) }
        current = sets.map { member($0, left: nil, isNeeded: false) }
    }

    /// From now on no old set can go.
    mutating func unsettle() { unsettledSince = unsettledSince ?? edition + 1 }

    /// Takes these sets, and that edition of the index, for printed. Returns the old sets that can go because of it.
    mutating func confirm(_ ids: Set<SetID>, edition printed: Int?) -> [Member] {
        printedEdition = max(printedEdition, min(printed ?? 0, edition))
        var waitingSince: [Int: Int] = [:]
        for (position, old) in retired.enumerated() where !old.isOnPaper && ids.contains(old.setID) {
            (retired[position].isOnPaper, retired[position].isNeeded) = (true, true)
            waitingSince[old.item] = old.left
        }
        for (position, set) in current.enumerated() {
            current[position].isOnPaper = set.isOnPaper || ids.contains(set.setID)
            current[position].pendingSince = waitingSince[set.item] ?? set.pendingSince
        }
        return release()
    }

    /// Whether the loss of any of these current sets could leave the paper in need of that old one again.
    func mayNeed(_ old: Member, without lost: [Member]) -> Bool {
        let isGone = !lost.isEmpty && !current.contains { $0.item == old.item }
        return isGone
            || lost.contains { $0.item == old.item || old.content != nil && $0.content == old.content }
    }

    /// An old set can go once a later set of its item is on paper. For an item that is gone it takes an index without
    /// it and, since it may only have been renamed, all that was waiting for paper by then.
    ///
    /// Either way it stays while it is the only paper of a content that a pending set holds, as when files are rotated.
    /// And all stay while some item has no set, since that may hold anything.
    private mutating func release() -> [Member] {
        guard unsettledSince == nil else { return [] }
        let (printed, pending) = (current.filter(\.isOnPaper), current.filter { !$0.isOnPaper })
        let unprinted = Set(pending.compactMap(\.content)).subtracting(printed.compactMap(\.content))
        let firstWaiting = pending.map { $0.pendingSince ?? 0 }.min() ?? .max
        var lastEditions = Dictionary(retired.map { ($0.item, $0.left ?? .max) }) { $1 }
        for set in current { lastEditions[set.item] = nil }
        var printedLater = Set(printed.map(\.item))
        var released: [Member] = []
        for (position, old) in retired.enumerated().reversed() {
            let hasLeft = lastEditions[old.item].map { $0 <= printedEdition && $0 < firstWaiting } ?? false
            if old.isNeeded, hasLeft || printedLater.contains(old.item),
                old.content.map(unprinted.contains) != true
            {
                retired[position].isNeeded = false
                released.append(old)
            }
            if old.isOnPaper { printedLater.insert(old.item) }
        }
        return released.reversed()
    }
}

extension BatchFolder {
    /// Nil if no run of this version has left it, or it is damaged.
    var succession: Succession? {
        (try? File(successionFile).readAll(limit: Limits.documentBytes)).flatMap {
            try? JSONDecoder().decode(Succession.self, from: Data($0))
        }
    }

    func keep(_ succession: Succession) throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        try FileSystem.writeAtomically(Array(encoder.encode(succession)), to: successionFile, replacing: true)
    }
}
