/// The documents of a vault that are to be printed, and the paths that their sheets restore to.
package struct VaultSelection: Sendable {
    package let entries: [Vault.Entry]
    /// The documents that were to be among them, and are damaged.
    package let problems: [Vault.Problem]
    private let vault: Vault
    /// By ID, the path that each document of the vault gets when several are restored together.
    private let paths: [String: Path]
    private let all: [Vault.Entry]
    private let isWholeVault: Bool

    /// `names` are IDs or titles; nil takes every document or, with `onlyChanged`, all that are not on paper.
    package init(_ names: [String]?, onlyChanged: Bool = false, in vault: Vault) throws {
        let listing = try vault.list()
        all = listing.entries
        let paper = PaperStates()
        var seen = Set<String>()
        entries =
            try names?.map(listing.entry(named:)).filter { seen.insert($0.id).inserted }
            ?? listing.entries.filter { !onlyChanged || paper.state(of: $0) != .current }
        (self.vault, paths, problems) = (
            vault, Self.distinctPaths(for: listing.entries), names == nil ? listing.problems : []
        )
        isWholeVault = names == nil && !onlyChanged && listing.problems.isEmpty
    }

    /// The first document, for a set on its own.
    package func first() throws -> Document {
        var document = try vault.document(entries[0])
        if let path = paths[entries[0].id], path != document.restorePath { document.path = path }
        return document
    }

    package var items: [Batch.Item] {
        // Old sheets that were imported are the paper of a document again.
        let current = Set(all.flatMap(\.currentSets))
        return entries.map { entry in
            // The stored name may be a secret, where the title is not.
            Batch.Item(
                key: Array(entry.id.utf8), path: paths[entry.id] ?? entry.outline.restorePath,
                label: Path(fileNameFrom: entry.title, leavingRoomFor: 0) ?? "document",
                supersedes: entry.outdatedSets.filter { !current.contains($0) },
                overtaken: entry.overtakenSets
            ) { [vault] in
                try vault.document(entry)
            }
        }
    }

    package func batch(into folder: Path, options: Batch.Options, progress: (_ done: Int, _ of: Int) -> Void)
        async throws -> Batch
    {
        var batch = try await Batch(items, into: folder, options: options, progress: progress)
        let chosen = Set(entries.map(\.id))
        batch.knowsAllItems = isWholeVault
        batch.knownSets = Set(all.flatMap { $0.currentSets + $0.outdatedSets })
        batch.otherSets = Set(all.filter { !chosen.contains($0.id) }.flatMap(\.currentSets))
        return batch
    }

    /// Tells the vault of the `sets` that hold its documents as they are, which a batch in `folder` may have made.
    package func record(_ sets: [(path: Path, setID: SetID)], madeIn folder: Path?) throws {
        let place = try folder.map {
            (path: try FileSystem.resolve($0), binder: try BatchFolder(path: $0).binder())
        }
        let byPath = Dictionary(sets.map { ($0.path, $0.setID) }) { first, _ in first }
        try vault.recordPrintings(
            entries.compactMap { entry in
                guard let set = paths[entry.id].flatMap({ byPath[$0] }) else { return nil }
                return (
                    entry, set,
                    place.map { .init(folder: $0.path, wasOnPaper: $0.binder.stage(of: set) == .confirmed) }
                )
            })
    }

    /// A restore takes two sets of one path for versions of one file, and the later print for the newer. So the
    /// document that came first keeps a path, and the others get their IDs in their names.
    private static func distinctPaths(for entries: [Vault.Entry]) -> [String: Path] {
        var taken = Set<Path>()
        return entries.sorted { $0.added < $1.added }.reduce(into: [:]) { paths, entry in
            let path = entry.outline.restorePath
            paths[entry.id] =
                taken.insert(path).inserted ? path : path.parent / path.name.marked(".\(entry.id)")
        }
    }
}
