import Synchronization

/// Tells how a vault's documents stand against their paper. It asks the binder of each batch that made a set, once.
package final class PaperStates: Sendable {
    package enum State: String, Sendable {
        case never
        /// Its sheets hold an earlier revision.
        case changed
        /// A set holds it as it is, but is not known to be on paper.
        case pending
        case current
    }

    private let binders = Mutex<[Path: Binder?]>([:])

    package init() {}

    package func state(of entry: Vault.Entry) -> State {
        guard !entry.currentSets.isEmpty else { return entry.outdatedSets.isEmpty ? .never : .changed }
        return entry.currentSets.contains { isOnPaper($0, at: entry.whereabouts(of: $0)) }
            ? .current : .pending
    }

    private func isOnPaper(_ set: SetID, at place: Vault.Whereabouts?) -> Bool {
        guard let place, !place.folder.bytes.isEmpty else { return place == nil }
        let binder = binders.withLock { binders in
            let binder = binders[place.folder] ?? (try? BatchFolder(path: place.folder).binder())
            binders[place.folder] = .some(binder)
            return binder
        }
        return binder.map { $0.stageIfListed(set) == .confirmed } ?? place.wasOnPaper
    }
}
