extension VaultFolder {
    /// Moves `new`, a fresh copy beside this earlier one, into its place, unless that would lose something.
    ///
    /// - Parameters:
    ///   - new: The fresh copy, which nothing else knows of.
    ///   - isChecked: Whether every document of `new` is known to open.
    /// - Returns: Where the earlier copy is kept, if there is no telling whether anything would be lost.
    func replace(by new: VaultFolder, isChecked: Bool) throws -> Path? {
        let discarded = Staging(target: path)
        let kept = try locked(writing: false) { turn, _ in
            let kept = try mustOutlast(new, isChecked: isChecked) ? freeNameBeside() : nil
            let aside = kept ?? discarded.path
            try turn.confirm()
            try Staging.uninterrupted {
                try FileSystem.rename(path, to: aside, replacing: false)
                do {
                    try FileSystem.rename(new.path, to: path, replacing: false)
                } catch {
                    try FileSystem.rename(aside, to: path, replacing: false)
                    throw error
                }
            }
            try? FileSystem.remove(aside / turn.claim.name)
            return kept
        }
        try FileSystem.syncFolder(path.parent)
        guard kept == nil else { return kept }
        // Keys that the vault has destroyed since are destroyed here too.
        let (old, current) = (VaultFolder(discarded.path).keys, Set(try keys.names()))
        try old.destroy(old.names().filter { !current.contains($0) })
        try FileSystem.removeTree(discarded.path)
        return nil
    }

    /// Whether this copy may hold something that `new` lacks. Throws if it is known to.
    private func mustOutlast(_ new: VaultFolder, isChecked: Bool) throws -> Bool {
        if !isChecked, let id = try new.firstDisagreement(with: self) {
            throw ColdpressError(.damaged, .copiesDisagree(set: id.printable, path: path))
        }
        let source = try Database(new.databasePath)
        let database = try? Database(databasePath)
        let history = try? database?.history()
        guard try Set(header().earlierChecks).isSubset(of: new.header().earlierChecks),
            try history?.isSubset(of: source.history()) != false
        else {
            throw ColdpressError(.conflict, .copyIsNewer(path: path))
        }
        guard let database, let history, let rows = try? database.rows(),
            let doomed = try? database.doomedKeys()
        else { return true }
        // A key that neither copy has a row for may belong to a newer database, which is elsewhere.
        let known = try doomed.union(rows.map(\.keyName) + new.keys.names())
        let hasStrayKeys = try !known.isSuperset(of: keys.names().filter(KeyFiles.isWellFormed))
        // Version 1.0 kept no history, so of its copies only one that is just like the vault is known to be no newer.
        return try hasStrayKeys
            || history.isEmpty && Set(source.rows().map(\.metadata)) != Set(rows.map(\.metadata))
    }

    private func freeNameBeside(from number: Int = 1) throws -> Path {
        let name = path.adding(suffix: ".replaced-\(number)")
        return try FileSystem.status(name, followingLinks: false) == nil
            ? name : freeNameBeside(from: number + 1)
    }
}
