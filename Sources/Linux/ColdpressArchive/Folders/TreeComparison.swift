/// Sets of single files, held against a tree by the paths that they store.
package struct TreeComparison: Sendable {
    package enum State: String, CaseIterable, Sendable {
        case matches, differs
        /// On the disk, and in no set that opened.
        case missing
        /// In a set, and not on the disk.
        case gone
    }

    /// What is kept of a document that has been opened.
    package struct Held: Sendable {
        package let setID: SetID
        private(set) var path: Path
        private(set) var digest: [UInt8]
        /// For a reduced copy, the digest of what it was made from.
        private let original: [UInt8]?
        let opening: Opening
        let rank: Versions.Rank
        /// Whether an index says that it belongs in the binder.
        let isListed: Bool

        /// Nil for a folder's archive.
        package init?(_ document: Document, of setID: SetID, openedBy opening: Opening, isListed: Bool) {
            guard document.kind != .folder else { return nil }
            (self.isListed, original) = (isListed, ReducedCopy.original(of: document.bytes))
            (self.setID, path, digest) = (setID, document.restorePath, sha256(document.bytes))
            (self.opening, rank) = (opening, Versions.Rank(document, of: setID, openedBy: opening))
        }

        /// A reduced copy stands for its original, unless the copy itself is among the `names` on the disk.
        func asOriginal(among names: Set<Path>) -> Held {
            guard let original, !names.contains(path.name),
                let place = ReducedCopy.originalPaths(of: path).first(where: { names.contains($0.name) })
            else { return self }
            var held = self
            (held.path, held.digest) = (place, original)
            return held
        }
    }

    package struct Finding: Sendable {
        /// From the input's own name down.
        package let path: Path
        package let state: State
        /// Nil for a file that is missing.
        package let setID: SetID?
        fileprivate var opening: Opening?
    }

    /// One for each file, by path. As in a restore, a set gives way only to a newer one that the same secret opened.
    /// A file matches only if all the sets that are left do.
    package let files: [Finding]
    /// One for each set that belongs to the tree.
    package let sets: [Finding]
    /// The sets that do not count, each with the newer one that does.
    package let older: [(setID: SetID, newer: Finding)]

    /// The sets that hold the content of a file which differs or is missing, each with that file.
    package let standIns: [SetID: Path]

    package var isSame: Bool { files.allSatisfy { $0.state == .matches } }

    /// Nil if no set belongs to the tree. `tops` are the names of its inputs.
    init?(_ held: [Held], digests: [Path: [UInt8]], tops: Set<Path>) {
        // A lone folder may have been renamed since, or its files may have been backed up one by one.
        var placings: [(place: (Path) -> Path, ownsAll: Bool)] = [({ $0 }, true)]
        if tops.count == 1, let top = tops.first {
            let renamed = Self.commonestTop(of: held.map(\.path).filter { digests[$0.under(top)] != nil })
            placings += [({ top / $0 }, false), ({ $0.components[0] == renamed ? $0.under(top) : $0 }, true)]
        }
        let hits = placings.map { placing in held.count { digests[placing.place($0.path)] != nil } }
        let (place, ownsAll) = placings[hits.firstIndex { $0 == hits.max() } ?? 0]

        let oldestFirst = held.sorted { $0.rank < $1.rank }
        let folders = Set(digests.keys.filter { $0.components.count > 2 }.map { $0.components.prefix(2) })
        sets = oldestFirst.compactMap { set in
            let path = place(set.path)
            let isInside = path.components.count > 1 && tops.contains(path.components[0])
            // Put under the top, any stray set would pass for one of a file that is gone.
            let isOwn = ownsAll || set.isListed || folders.contains(path.components.prefix(2))
            guard digests[path] != nil || isOwn && isInside else { return nil }
            let state: State = digests[path].map { $0 == set.digest ? .matches : .differs } ?? .gone
            return Finding(path: path, state: state, setID: set.setID, opening: set.opening)
        }
        guard !sets.isEmpty else { return nil }
        let newest = Dictionary(grouping: sets, by: \.path).mapValues { sets in
            Dictionary(sets.map { ($0.opening, $0) }) { $1 }
        }
        let counting = sets.filter { newest[$0.path]?[$0.opening]?.setID == $0.setID }
        let worst = Dictionary(counting.map { ($0.path, $0) }) { $0.state == .differs ? $0 : $1 }
        let missing = digests.keys.filter { newest[$0] == nil }.map {
            Finding(path: $0, state: .missing, setID: nil)
        }
        files = (worst.values + missing).sorted { $0.path < $1.path }
        older = sets.compactMap { set in
            guard let id = set.setID, let newer = newest[set.path]?[set.opening], newer.setID != id else {
                return nil
            }
            return (id, newer)
        }
        let lacking = files.filter { $0.state != .matches }.map { (digests[$0.path], $0.path) }
        let byDigest = Dictionary(lacking) { first, _ in first }
        standIns = held.reduce(into: [:]) { $0[$1.setID] = byDigest[$1.digest] }
    }

    private static func commonestTop(of paths: [Path]) -> Path? {
        Dictionary(paths.map { ($0.components[0], 1) }, uniquingKeysWith: +)
            .max { ($0.value, $1.key) < ($1.value, $0.key) }?.key
    }
}

extension Path {
    /// The path with another first name.
    fileprivate func under(_ top: Path) -> Path { Path(components: [top] + components.dropFirst()) }
}
