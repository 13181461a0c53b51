import ColdpressBase

extension VaultFolder {
    /// Makes `target` a copy of the vault at one moment, whole or not at all. Needs no key.
    ///
    /// The copy opens with the password alone: it does not share the keyring's entry.
    ///
    /// - Parameters:
    ///   - target: The copy's folder.
    ///   - replacing: Whether an earlier copy there may be replaced. It never is by a damaged vault.
    ///   - checked: What a check with the key has just found. Without one, what needs no key is checked.
    /// - Returns: What is wrong with the vault, and so with the new copy.
    @discardableResult
    package func copy(to target: Path, replacing: Bool, checked: Vault.Listing? = nil) throws -> [Vault
        .Problem]
    {
        let isEarlierCopy = try checkCopyTarget(target, replacing: replacing)
        let target = try FileSystem.isFolder(target) ? FileSystem.resolve(target) : target
        try FileSystem.createFolders(target.parent)
        let staging = Staging(target: target)
        try staging.createFolder()
        let problems = try locked { header in
            let problems = try checked?.problems ?? visibleProblems()
            if isEarlierCopy, let problem = problems.first {
                throw ColdpressError(
                    .damaged,
                    "The vault is damaged, so the earlier copy in \(target) was kept. \(problem.error.message)",
                    hint: "Run `coldpress vault check`. To copy the vault as it is, name a new folder.")
            }
            try copyFiles(to: VaultFolder(staging.path), header: header)
            return problems
        }
        guard isEarlierCopy else {
            try staging.commit(replacing: true)
            return problems
        }

        let lock = try FolderLock(target)
        defer { lock.release() }
        if checked == nil, let id = try VaultFolder(staging.path).firstDisagreement(with: VaultFolder(target))
        {
            throw ColdpressError(
                .damaged,
                "Document \(id.printable) is damaged either in the vault or in \(target), so that copy was kept.",
                hint: "Add --password-file, which replaces the copy if the vault is sound.")
        }
        let earlier = Staging(target: target)
        try Staging.uninterrupted {
            try FileSystem.rename(target, to: earlier.path, replacing: false)
            do {
                try FileSystem.rename(staging.path, to: target, replacing: false)
            } catch {
                try FileSystem.rename(earlier.path, to: target, replacing: false)
                throw error
            }
        }
        try FileSystem.syncFolder(target.parent)
        // Keys that the vault has destroyed since are destroyed here too.
        let (old, kept) = (VaultFolder(earlier.path).keys, Set(try VaultFolder(target).keys.names()))
        try old.destroy(old.names().filter { !kept.contains($0) })
        try FileSystem.removeTree(earlier.path)
        return problems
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
            throw ColdpressError(
                .usage, "\(target) is the vault itself.", hint: "Name a new folder for the copy.")
        }
        let names = try status.kind == .folder ? FileSystem.names(in: target) : nil
        if names == [] { return false }
        let own = [headerPath, databasePath, journalPath, keys.folder].map(\.name)
        guard let names, names.allSatisfy(own.contains), (try? VaultFolder(target).header())?.id == id else {
            throw ColdpressError(
                .exists, "\(target) exists already, and holds something other than a copy of this vault.",
                hint: "Name a new or empty folder.")
        }
        guard replacing else { throw ColdpressError.exists(target) }
        return true
    }

    private func copyFiles(to copy: VaultFolder, header: Header) throws {
        _ = try openDatabase().doomedKeys()  // Once this has been read, the file is whole without a journal.
        try FileSystem.createFolder(copy.keys.folder)
        let names = try keys.names().filter(KeyFiles.isWellFormed).map { Path($0) }
        let files =
            [(databasePath, copy.databasePath)] + names.map { (keys.folder / $0, copy.keys.folder / $0) }
        for (source, target) in files {
            let (input, output) = (try File(source), try File.create(target))
            while case let bytes = try input.read(upTo: 1 << 16), !bytes.isEmpty { try output.write(bytes) }
        }
        // Syncing afterwards lets the file system write thousands of small files together.
        for (_, target) in files { try File(target).sync() }
        try FileSystem.syncFolder(copy.keys.folder)
        var header = header
        header.keyringWrappedKey = nil
        try copy.write(header, replacing: false)
    }
}
