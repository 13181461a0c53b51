import ColdpressBase
import ColdpressFormat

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
        let created: Timestamp
        var tree: StagedTree?
        /// The paths that it asks for, and those that it gets.
        var claims: [(stored: Path, given: Path)] = []
    }

    private let folder: Path
    private let replacing: Bool
    private var waiting: [Waiting] = []
    /// Who has each name that was given out, and each folder above such a name.
    private var owners: [Path: (setID: SetID, isAbove: Bool)] = [:]
    /// What was moved out of a newer set's way, until it is known whether that set arrived.
    private var vacated: [(stored: Path, aside: Staging, successor: SetID?)] = []

    package init(into folder: Path, replacing: Bool) {
        self.folder = folder
        self.replacing = replacing
    }

    /// A failure is kept for `finish()` to report.
    package func add(_ document: Document, of setID: SetID) throws {
        var details = document
        details.bytes = []
        var new = Waiting(
            outcome: Outcome(setID: setID, details: details, size: document.bytes.count),
            created: document.createdAt ?? Timestamp(seconds: .min))
        do {
            let (tree, paths) = try document.staged(in: folder)
            new.claims = paths.map { ($0, $0) }
            new.tree = tree
        } catch let error as ColdpressError {
            new.outcome.error = error
        }
        waiting.append(new)
    }

    /// Gives every document its place. Of two that want one path, the newer backup gets it.
    package func finish() throws -> [Outcome] {
        var all = waiting.sorted { ($0.created, $0.outcome.setID) > ($1.created, $1.outcome.setID) }
        waiting = []
        for position in all.indices { try attempt(&all[position], giveNames) }
        // Oldest first, so that each can step aside before its successor arrives.
        for position in all.indices.reversed() {
            try attempt(&all[position], place)
            all[position].tree = nil
        }
        let failed = Set(all.filter { $0.outcome.error != nil }.map(\.outcome.setID))
        for (stored, aside, successor) in vacated where successor.map(failed.contains) == true {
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

    private func giveNames(_ item: inout Waiting, _ tree: StagedTree) throws {
        let setID = item.outcome.setID
        for position in item.claims.indices {
            var names = item.claims[position].stored.components
            for depth in names.indices {
                let isLast = depth == names.count - 1
                var clashes = 0
                let wanted = Path(components: names[...depth])
                while let owner = owners[Path(components: names[...depth])], isLast || !owner.isAbove {
                    clashes += 1
                    item.outcome.supersededBy = item.outcome.supersededBy ?? owner.setID
                    // Folders get no ID, so that the files of an older batch stay together.
                    let mark = ".older" + (isLast ? "-\(setID.description.prefix(9))" : "")
                    names[depth] = wanted.name.marked(mark + (clashes > 1 ? "-\(clashes)" : ""))
                }
                if clashes > 0 { try tree.rename(wanted, to: names[depth]) }
                let given = Path(components: names[...depth])
                owners[given] = owners[given] ?? (setID, !isLast)
            }
            item.claims[position].given = Path(components: names)
        }
    }

    private func place(_ item: inout Waiting, _ tree: StagedTree) throws {
        item.outcome.wasPresent = try !tree.commit(replacing: replacing)
        item.outcome.paths = item.claims.map { folder / $0.given }
        item.outcome.reports = tree.reports
        guard !item.outcome.wasPresent else { return }
        for (stored, given) in item.claims where stored != given {
            vacate(stored, ifSameAs: given, for: item.outcome.supersededBy)
        }
    }

    /// An earlier run, which lacked the newer set, gave the older one the real name. It has a copy now.
    private func vacate(_ stored: Path, ifSameAs given: Path, for successor: SetID?) {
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
        stored.components.indices.dropFirst().map { folder / Path(components: stored.components[..<$0]) }
    }

    private static func isRealFolder(_ path: Path) -> Bool {
        (try? FileSystem.status(path, followingLinks: false))?.kind == .folder
    }
}
