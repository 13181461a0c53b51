// What a change leaves to be destroyed. None of this trusts the turn to have kept everyone out: older programs
// make no claims. So nothing is destroyed that a writer may yet rely on.
extension Turn {
    /// The names of the keys that are on their way into or out of use.
    struct LooseKeys {
        /// Retired, or left by a writer that has stopped: to be destroyed, unless a row uses them.
        var due: Set<String> = []
        /// A writer may be about to store their rows.
        var awaited: Set<String> = []

        var all: Set<String> { due.union(awaited) }
    }

    /// Opens the database and finishes what a crash interrupted.
    ///
    /// A full or read-only disk must not keep anyone from reading, so a failure to tidy is left for `check` to
    /// report.
    func openDatabase() throws -> Database {
        let database = try Database(folder.databasePath)
        try? destroyDrafts()
        try? destroyLooseKeys(in: database)
        return database
    }

    func looseKeys(in database: Database) throws -> LooseKeys {
        var keys = LooseKeys()
        let notes = Dictionary(grouping: try database.doomedKeys().filter(KeyFiles.isWellFormed)) { $0 }
        for (name, notes) in notes {
            // Older programs note a key once, both when they retire it and before they store its row.
            if notes.count == 1, mayBeNew(name) { keys.awaited.insert(name) } else { keys.due.insert(name) }
        }
        for claim in try claims() {
            guard let name = claim.keyName else { continue }
            if isAbandoned(claim) { keys.due.insert(name) } else { keys.awaited.insert(name) }
        }
        return keys
    }

    func destroyLooseKeys(in database: Database) throws {
        let due = try looseKeys(in: database).due
        guard !due.isEmpty else { return }
        let unused = try database.unused(among: due)
        try confirm()
        // The process that doomed them may have died between removing its journal and syncing the folder.
        try FileSystem.syncFolder(folder.path)
        try folder.keys.destroy(unused)
        // A note that outlives its key does no harm.
        for claim in try claims() where claim.keyName.map(due.contains) == true {
            try? FileSystem.remove(folder.path / claim.name)
        }
        try? transaction(in: database) { try due.forEach(database.forget(keyName:)) }
    }

    /// Whether a key's file is as its writer would have it: not yet made, not yet filled, or whole and recent.
    private func mayBeNew(_ name: String) -> Bool {
        let path = folder.keys.folder / Path(name)
        guard let status = try? FileSystem.status(path, followingLinks: false) else { return true }
        guard status.kind == .file, !hasLapsed(path) else { return false }
        guard let key = try? folder.keys.read(name), !key.isEmpty else { return true }
        return key.count == KeyWrap.size && key.contains { $0 != 0 }
    }

    /// A draft is moved before it is overwritten. If its writer lives, one of the two renames fails, and the
    /// zeros never land in `vault.json`.
    func destroyDrafts() throws {
        let own = path(of: .header)
        try FileSystem.shred(own)
        let abandoned = try claims().filter { $0.subject == .header && isAbandoned($0) }
        for draft in abandoned.map({ folder.path / $0.name }) + [folder.olderDraftPath] {
            guard try FileSystem.status(draft, followingLinks: false) != nil else { continue }
            try FileSystem.rename(draft, to: own, replacing: true)
            try FileSystem.shred(own)
        }
    }
}
