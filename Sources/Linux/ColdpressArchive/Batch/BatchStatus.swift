import Foundation

/// How the paper of a batch stands against its items as they are now.
package struct BatchStatus: Sendable {
    package enum State: String, CaseIterable, Sendable {
        /// Its set holds what it holds, and is on paper.
        case current
        /// Its set holds what it holds, and is pending.
        case unprinted
        /// Its set holds something else, or was made with other options.
        case changed
        /// It has no set.
        case new
        /// It is no longer among the items, and the binder has yet to follow.
        case gone
    }

    package struct Item: Sendable {
        package let path: Path
        package let state: State
        /// Its latest set, if it has any.
        package let setID: SetID?
        /// Whether it is `changed`, though its set holds its very content.
        package var hasSameContent = false
    }

    /// By path. An item that cannot be read is not among them.
    package let items: [Item]
    package let pending: [BatchReport.Entry]
    package let isIndexPending: Bool
    package let superseded: [BatchReport.Superseded]
    /// How many sets and pages, at most, a run would make.
    package let outstanding: (sets: Int, pages: Int)

    package var isUpToDate: Bool { pending.isEmpty && items.allSatisfy { $0.state == .current } }
}

extension Batch {
    /// What saying that the pending sets are printed has done.
    package struct Printed: Sendable {
        package let sets: [BatchReport.Entry]
        /// Those of them that no run has said to print, or given for printing.
        package let untold: [BatchReport.Entry]
        /// The old sets that the binder can do without from now on.
        package let toDestroy: [BatchReport.Superseded]
        package let status: BatchStatus
    }

    /// Writes nothing. `key` is nil if the folder holds no batch yet.
    package func status(with key: BatchKey?) throws -> BatchStatus {
        guard let key, key.lostSecret == nil else { return status(given: nil) }
        return status(given: try BatchState(reading: folder, key: key.state))
    }

    /// Takes the pending sets for printed. If some were handed over for printing, any made since stay pending.
    package func markPrinted(with key: BatchKey) throws -> Printed {
        try key.checkSecret()
        let lock = try folder.lock()
        defer { withExtendedLifetime(lock) {} }
        var state = try BatchState(reading: folder, key: key.state)
        let before = state.pending + state.ledger.retired.map(\.record).filter { !$0.isOnPaper }
        let offer = state.ledger.offer ?? .init(ids: state.pending.map(\.id), edition: state.ledger.edition)
        // Where only some items were named, the word is not about the others.
        let offered = Set(offer.ids)
        let confirmed = before.filter {
            offered.contains($0.id) && (knowsAllItems || keys.contains(Array($0.key)))
        }
        let ids = Set(confirmed.map(\.setID))
        let outrun = planned.filter { state.sets[$0.item.key]?.contentDigest != $0.contentDigest }
        state.keepOldSets(holding: failures.isEmpty ? Set(outrun.map(\.contentDigest)) : nil)
        let released = state.confirm(ids, edition: offer.edition)
        try state.rewrite()
        return Printed(
            sets: confirmed.map(BatchReport.Entry.init),
            untold: confirmed.filter { !$0.isAnnounced && $0.isOffered != true }.map(BatchReport.Entry.init),
            toDestroy: released.map(state.superseded), status: status(given: state))
    }

    private func status(given state: BatchState?) -> BatchStatus {
        var items: [BatchStatus.Item] = []
        var outstanding = (sets: 0, pages: 0)
        for planned in planned {
            let record = state?.sets[planned.item.key]
            let isSame = record.map(planned.isHeld) ?? false
            let standing: BatchStatus.State =
                record == nil ? .new : !isSame ? .changed : record?.isOnPaper == true ? .current : .unprinted
            items.append(
                .init(
                    path: planned.item.path, state: standing, setID: record?.setID,
                    hasSameContent: record?.contentDigest == planned.contentDigest
                        && record?.fingerprint != planned.fingerprint))
            if !options.onlyLooks, !isSame || record.map(folder.isIntact) == false {
                outstanding = (outstanding.sets + 1, outstanding.pages + planned.pageCount)
            }
        }
        let superseded = state?.superseded ?? []
        let left = superseded.filter { $0.successor == nil }.map(\.entry.record)
        let gone = left.filter { !keys.contains(Array($0.key)) } + (state?.setsByNumber.filter(hasLost) ?? [])
        items += Dictionary(gone.map { ($0.key, $0) }) { $1 }.values.map {
            .init(path: Path(bytes: $0.path), state: .gone, setID: $0.setID)
        }
        return BatchStatus(
            items: items.sorted { $0.path < $1.path },
            pending: state?.pending.map(BatchReport.Entry.init) ?? [],
            isIndexPending: state?.isIndexPending ?? true, superseded: superseded, outstanding: outstanding)
    }
}
