/// The documents of a vault that are to be printed, and the paths that their sheets restore to.
package struct VaultSelection: Sendable {
    package let entries: [Vault.Entry]
    /// The documents that were to be among them, and are damaged.
    package let problems: [Vault.Problem]
    private let vault: Vault
    /// By ID, the path that each document of the vault gets when several are restored together.
    private let paths: [String: Path]
    private let isWholeVault: Bool

    /// `names` are IDs or titles; nil takes every document or, with `onlyChanged`, all that lack current sheets.
    package init(_ names: [String]?, onlyChanged: Bool = false, in vault: Vault) throws {
        let listing = try vault.list()
        var seen = Set<String>()
        entries =
            try names?.map(listing.entry(named:)).filter { seen.insert($0.id).inserted }
            ?? listing.entries.filter { !onlyChanged || $0.currentSets.isEmpty }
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

    package func batch(into folder: Path, options: Batch.Options, progress: (_ done: Int, _ of: Int) -> Void)
        async throws -> Batch
    {
        let items = entries.map { entry in
            // The stored name may be a secret, where the title is not.
            Batch.Item(
                key: Array(entry.id.utf8), path: paths[entry.id] ?? entry.outline.restorePath,
                label: Path(fileNameFrom: entry.title, leavingRoomFor: 0) ?? "document",
                supersedes: entry.outdatedSets, overtaken: entry.overtakenSets
            ) { [vault] in
                try vault.document(entry)
            }
        }
        var batch = try await Batch(items, into: folder, options: options, progress: progress)
        batch.knowsAllItems = isWholeVault
        return batch
    }

    /// A document that failed may still have a set from an earlier run, which is not of this revision.
    package func printings(in report: BatchReport) -> [(entry: Vault.Entry, set: SetID)] {
        let sets = Dictionary(report.sets.map { ($0.key, $0.setID) }) { first, _ in first }
        let failed = Set(report.failures.map(\.path))
        return entries.filter { paths[$0.id].map(failed.contains) == false }
            .compactMap { entry in sets[entry.id].map { (entry, $0) } }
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

extension KeyDerivation {
    /// Sheets must not be a cheaper way to guess the main password than the vault is. So they take, of the two
    /// methods, that of this one.
    package func sameMethod(pbkdf2: KeyDerivation, argon2id: KeyDerivation) -> KeyDerivation {
        if case .argon2id = method { argon2id } else { pbkdf2 }
    }
}
