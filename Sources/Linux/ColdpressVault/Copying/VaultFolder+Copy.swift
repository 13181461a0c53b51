extension VaultFolder {
    /// Makes `target` a copy of the vault at one moment, whole or not at all. Needs no key.
    ///
    /// The copy opens with the password alone: it does not share the keyring's entry.
    ///
    /// - Parameters:
    ///   - target: The copy's folder.
    ///   - replacing: Whether an earlier copy there may be replaced. It never is by a damaged vault,
    ///     nor by one that is known to lack something that it holds.
    ///   - checked: What a check with the key has just found. Without one, what needs no key is checked.
    /// - Returns: What is wrong with the vault, and so with the new copy; and where the earlier copy is now, if it
    ///   may hold something that the vault has never seen.
    @discardableResult
    package func copy(to target: Path, replacing: Bool, checked: Vault.Listing? = nil) throws -> (
        problems: [Vault.Problem], kept: Path?
    ) {
        let isEarlierCopy = try checkCopyTarget(target, replacing: replacing)
        let target = try FileSystem.isFolder(target) ? FileSystem.resolve(target) : target
        try FileSystem.createFolders(target.parent)
        let staging = Staging(target: target)
        try staging.createFolder()
        let problems = try locked(writing: false) { turn, header in
            let problems = try checked?.problems ?? visibleProblems(in: turn)
            if isEarlierCopy, let problem = problems.first {
                throw ColdpressError(
                    .damaged, .damagedVaultKeepsCopy(target: target, cause: problem.error.message))
            }
            try copyFiles(to: VaultFolder(staging.path), header: header, in: turn)
            return problems
        }
        guard isEarlierCopy else {
            try staging.commit(replacing: true)
            return (problems, nil)
        }
        return (
            problems,
            try VaultFolder(target).replace(by: VaultFolder(staging.path), isChecked: checked != nil)
        )
    }

    /// Throws unless `copy` may write `target`. Returns whether an earlier copy is there.
    @discardableResult
    package func checkCopyTarget(_ target: Path, replacing: Bool) throws -> Bool {
        let id = try header().id
        guard let status = try FileSystem.status(target) else {
            try FileSystem.checkWritable(target.parent)
            return false
        }
        guard try status.identity != FileSystem.existing(path).identity else {
            throw ColdpressError(.usage, .copyIsVault(target: target))
        }
        let names = try status.kind == .folder ? FileSystem.names(in: target) : nil
        if names == [] { return false }
        let own = [headerPath, draftPath, databasePath, journalPath, keys.folder, Self.lockName].map(\.name)
        guard let names, names.allSatisfy({ own.contains($0) || $0.string.hasPrefix(Turn.claimPrefix) }),
            (try? VaultFolder(target).header())?.id == id
        else {
            throw ColdpressError(.exists, .notACopy(target: target))
        }
        guard replacing else { throw ColdpressError.exists(target) }
        return true
    }

    private func copyFiles(to copy: VaultFolder, header: Header, in turn: Turn) throws {
        let database = try turn.openDatabase()
        let commits = Database.commitCount(of: databasePath)
        // Once this has been read, the file is whole without a journal.
        let loose = try database.unused(among: database.doomedKeys())
        try FileSystem.createFolder(copy.keys.folder)
        let names = try Set(keys.names().filter(KeyFiles.isWellFormed)).subtracting(loose).sorted().map {
            Path($0)
        }
        let files =
            [(databasePath, copy.databasePath)] + names.map { (keys.folder / $0, copy.keys.folder / $0) }
        for (source, target) in files {
            try File(source).copy(to: File.create(target))
        }
        // Nobody can claim a turn through a read-only mount.
        guard Database.commitCount(of: databasePath) == commits else {
            throw ColdpressError(.conflict, .changedWhileCopied)
        }
        // Syncing afterwards lets the file system write thousands of small files together.
        for (_, target) in files { try File(target).sync() }
        try FileSystem.syncFolder(copy.keys.folder)
        var header = header
        header.keyringWrappedKey = nil
        let file = try File.create(copy.headerPath)
        try file.write(header.json())
        try file.sync()
        try FileSystem.syncFolder(copy.path)
    }
}
