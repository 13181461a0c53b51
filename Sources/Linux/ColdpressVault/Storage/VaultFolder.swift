import Foundation

/// The files of a vault, and all that can be done with them without a key.
package struct VaultFolder: Sendable {
    package let path: Path

    package init(_ path: Path) {
        self.path = path
    }

    /// `COLDPRESS_VAULT`, or else `coldpress` in the user's XDG data folder.
    package static var standard: VaultFolder {
        let variable = { (name: String) in
            getenv(name).map { Path(cString: $0) }.flatMap { $0.bytes.isEmpty ? nil : $0 }
        }
        if let chosen = variable("COLDPRESS_VAULT") { return VaultFolder(chosen) }
        if let data = variable("XDG_DATA_HOME"), data.isAbsolute { return VaultFolder(data / "coldpress") }
        return VaultFolder((variable("HOME") ?? Path(NSHomeDirectory())) / ".local/share/coldpress")
    }

    static let lockName: Path = "vault.lock"

    var headerPath: Path { path / "vault.json" }
    /// Where whoever has the turn writes the next header.
    var draftPath: Path { path / "vault.json.new" }
    var databasePath: Path { path / "vault.sqlite" }
    var journalPath: Path { databasePath.adding(suffix: "-journal") }
    var keys: KeyFiles { KeyFiles(folder: path / "keys") }

    /// Throws unless this is a vault that this version can use. Changes nothing.
    package func header() throws -> Header {
        FileSystem.refresh(headerPath)
        guard try FileSystem.status(headerPath) != nil else {
            guard try keys.names().isEmpty else { throw lostHeader }
            throw ColdpressError(.notFound, .noVault(path: path))
        }
        let header = try Header(
            json: File(headerPath).readAll(limit: Header.limitBytes) ?? [], from: headerPath)
        if let version = Database.version(of: databasePath), version > Header.version {
            throw Header.tooNew(databasePath, .hasFormatVersion(version: version))
        }
        return header
    }

    private var lostHeader: ColdpressError {
        ColdpressError(.damaged, .headerLost(path: path))
    }

    /// Runs `steps` while no other process or thread uses the vault. They get the header as it is by then.
    func locked<Result>(writing: Bool, _ steps: (Turn, Header) throws -> Result) throws -> Result {
        _ = try header()  // A turn makes files, which only a vault of this version may get.
        let turn = try Turn(in: self, writing: writing)
        defer { turn.end() }
        return try steps(turn, header())
    }

    /// Writes `vault.json` whole or not at all.
    func write(_ header: Header, replacing: Bool, in turn: Turn) throws {
        let draft = draftPath
        try turn.confirm()
        try FileSystem.remove(draft)
        do {
            let file = try File.create(draft, name: headerPath.description)
            try file.write(header.json())
            try file.sync()
            try turn.confirm()
            try FileSystem.rename(draft, to: headerPath, replacing: replacing)
        } catch {
            try? FileSystem.remove(draft)
            throw error
        }
        do {
            try FileSystem.syncFolder(path)
        } catch {
            throw ColdpressError(
                .system, .changeNotSynced(cause: error.message), hint: error.hint,
                systemCode: error.systemCode)
        }
    }

    // MARK: Making a vault

    /// Throws if `create` would have to replace anything of value.
    package func checkVacant() throws {
        guard try FileSystem.status(headerPath, followingLinks: false) == nil else {
            throw ColdpressError(.exists, .vaultExists(path: path))
        }
        guard try keys.names().isEmpty else { throw lostHeader }
        try FileSystem.checkWritable(path)
    }

    /// The header comes last: until it is there this is no vault, and `create` can be run again.
    func create(_ header: Header) throws {
        try FileSystem.createFolders(path)
        let turn = try Turn(in: self, writing: true)
        defer { turn.end() }
        try checkVacant()
        if try FileSystem.status(databasePath) != nil, try Database(databasePath).holdsDocuments() {
            throw lostHeader
        }
        try FileSystem.remove(databasePath)
        try FileSystem.remove(journalPath)
        try FileSystem.createFolders(keys.folder)
        try Database.create(at: databasePath)
        try FileSystem.syncFolder(path)
        try write(header, replacing: false, in: turn)
    }
}
