/// Restores many documents into one folder, each under its stored path and each whole or not at all.
///
/// Documents wait on the disk, not in memory, until all are known: only then is it clear who gets which name.
package final class TreeRestore {
    /// What became of one document.
    package struct Outcome: Sendable {
        package let setID: SetID
        /// The document without its content.
        package let details: Document
        package let size: Int
        package let reducedCopies: Int
        /// Where it is now: one path, or the topmost of a folder's archive.
        package fileprivate(set) var paths: [Path] = []
        /// A newer set that took this one's name.
        package fileprivate(set) var supersededBy: SetID?
        /// Whether the same content was there already, so that nothing was written.
        package fileprivate(set) var wasPresent = false
        package fileprivate(set) var reports: [FileReport] = []
        /// Why it was not restored.
        package fileprivate(set) var error: ColdpressError?
    }

    private struct Waiting {
        var outcome: Outcome
        let rank: Versions.Rank
        let opening: Opening
        var tree: StagedTree?
        /// The paths that it asks for, and those that it gets.
        var claims: [(stored: Path, given: Path)] = []
    }

    private let folder: Path
    private let replacing: Bool
    private var waiting: [Waiting] = []
    /// Shared by all the documents, so that the disk takes no name of one for that of another.
    private var disk: Disk?
    /// What was moved out of a newer set's way, until it is known whether that set arrived.
    private var vacated: [(stored: Path, aside: Staging, successor: SetID)] = []

    /// Known after `finish()`.
    package private(set) var clashes: [Clash] = []

    package init(into folder: Path, replacing: Bool) {
        self.folder = folder
        self.replacing = replacing
    }

    /// A failure is kept for `finish()` to report.
    package func add(_ document: Document, of setID: SetID, openedBy opening: Opening) throws {
        var details = document
        details.bytes = []
        var new = Waiting(
            outcome: Outcome(
                setID: setID, details: details, size: document.bytes.count,
                reducedCopies: document.reducedCopies),
            rank: Versions.Rank(document, of: setID, openedBy: opening), opening: opening)
        do {
            let disk = try disk ?? Disk(folder)
            self.disk = disk
            let (tree, paths) = try document.staged(on: disk)
            new.claims = paths.map { ($0, $0) }
            new.tree = tree
        } catch let error as ColdpressError {
            new.outcome.error = error
        }
        waiting.append(new)
    }

    /// Gives every document its place. Of two under one lock that want one path, the newer backup gets it.
    ///
    /// `successors` has the newer set of each that an index calls old.
    package func finish(successors: [SetID: SetID]) throws -> [Outcome] {
        clashes = Clash.all(
            among: waiting.map { item in
                let isFolder = item.outcome.details.kind == .folder
                return Clash.Claim(
                    item.outcome.setID, opening: item.opening,
                    paths: isFolder ? item.claims.map(\.stored) : [item.outcome.details.wantedPath])
            })
        let disputed = Set(clashes.flatMap(\.disputed))
        var all = waiting.sorted { $0.rank > $1.rank }
        waiting = []
        var versions = Versions(disk?.spelling ?? .exact)
        for position in all.indices {
            try attempt(&all[position]) { item, tree in
                let share = versions.claim(
                    item.claims.map(\.stored), for: item.outcome.setID,
                    isDisputed: disputed.contains(item.outcome.setID),
                    successor: successors[item.outcome.setID])
                item.claims = Array(zip(item.claims.map(\.stored), share.paths))
                item.outcome.supersededBy = share.successor
                try tree.rename(share.renamings)
            }
        }
        // Oldest first, so that each can step aside before its successor arrives.
        for position in all.indices.reversed() {
            try attempt(&all[position], place)
            all[position].tree = nil
        }
        let failed = Set(all.filter { $0.outcome.error != nil }.map(\.outcome.setID))
        for (stored, aside, successor) in vacated where failed.contains(successor) {
            putBack(aside, at: stored)
        }
        vacated = []
        return all.map(\.outcome).sorted { $0.paths.lexicographicallyPrecedes($1.paths) }
    }

    private func attempt(_ item: inout Waiting, _ step: (inout Waiting, StagedTree) throws -> Void) throws {
        guard let tree = item.tree else { return }
        do {
            try step(&item, tree)
        } catch let error as ColdpressError {
            item.outcome.error = error
            item.tree = nil
        }
    }

    private func place(_ item: inout Waiting, _ tree: StagedTree) throws {
        item.outcome.wasPresent = try !tree.commit(replacing: replacing)
        item.outcome.paths = item.claims.map { folder / $0.given }
        item.outcome.reports = tree.reports
        guard !item.outcome.wasPresent else { return }
        let keeper = clashes.first { $0.disputed.contains(item.outcome.setID) }?.keepers.first
        guard let successor = item.outcome.supersededBy ?? keeper else { return }
        for (stored, given) in item.claims where stored != given {
            vacate(stored, ifSameAs: given, for: successor)
        }
    }

    /// An earlier run, which lacked the newer set, gave the older one the real name. It has a copy now.
    private func vacate(_ stored: Path, ifSameAs given: Path, for successor: SetID) {
        let above = folders(above: stored)
        guard above.allSatisfy(Self.isRealFolder), FileSystem.haveSameContent(folder / stored, folder / given)
        else { return }
        // Whatever stays in the way is reported by the set that wants the name.
        let aside = Staging(target: folder, in: folder)
        guard (try? FileSystem.rename(folder / stored, to: aside.path, replacing: false)) != nil else {
            return
        }
        vacated.append((stored, aside, successor))
        for emptied in above.reversed() { try? FileSystem.remove(emptied) }
    }

    /// If this fails nothing is lost, since there is a copy under the older set's own name.
    private func putBack(_ aside: Staging, at stored: Path) {
        for above in folders(above: stored) {
            try? FileSystem.createFolder(above)
            guard Self.isRealFolder(above) else { return }
        }
        try? FileSystem.rename(aside.path, to: folder / stored, replacing: false)
    }

    /// Outermost first.
    private func folders(above stored: Path) -> [Path] {
        stored.withFoldersAbove.dropLast().map { folder / $0 }
    }

    private static func isRealFolder(_ path: Path) -> Bool {
        (try? FileSystem.status(path, followingLinks: false))?.kind == .folder
    }
}
