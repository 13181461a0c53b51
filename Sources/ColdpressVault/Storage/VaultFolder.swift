import ColdpressBase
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

    var headerPath: Path { path / "vault.json" }
    /// A fixed name, so that what a crash leaves of a new header can be found and removed.
    var draftPath: Path { path / "vault.json.new" }
    var databasePath: Path { path / "vault.sqlite" }
    var journalPath: Path { databasePath.adding(suffix: "-journal") }
    var keys: KeyFiles { KeyFiles(folder: path / "keys") }

    /// Throws unless this is a vault that this version can use. Changes nothing.
    package func header() throws -> Header {
        guard try FileSystem.status(headerPath) != nil else {
            guard try keys.names().isEmpty else { throw lostHeader }
            throw ColdpressError(
                .notFound, "There is no vault in \(path).",
                hint: "Make one with `coldpress vault init`, or name its folder with --vault.")
        }
        let header = try Header(
            json: File(headerPath).readAll(limit: Header.limitBytes) ?? [], from: headerPath)
        if let version = Database.version(of: databasePath), version > Header.version {
            throw Header.tooNew(databasePath, "has format version \(version)")
        }
        return header
    }

    private var lostHeader: ColdpressError {
        ColdpressError(
            .damaged, "\(path) holds parts of a vault, but its vault.json is missing.",
            hint: "Put vault.json back from any copy of this vault, however old, or choose another folder.")
    }

    /// Runs `steps` while no other process or thread uses the vault. They get the header as it is by then.
    func locked<Result>(_ steps: (Header) throws -> Result) throws -> Result {
        let lock = try FolderLock(path)
        defer { lock.release() }
        return try steps(header())
    }

    /// Writes `vault.json` whole or not at all. The caller holds the lock.
    func write(_ header: Header, replacing: Bool) throws {
        try FileSystem.remove(draftPath)
        do {
            let file = try File.create(draftPath, name: headerPath.description)
            try file.write(header.json())
            try file.sync()
            try FileSystem.rename(draftPath, to: headerPath, replacing: replacing)
        } catch {
            try? FileSystem.remove(draftPath)
            throw error
        }
        do {
            try FileSystem.syncFolder(path)
        } catch {
            throw ColdpressError(
                .system, "The change is made, but a power cut could still undo it. \(error.message)",
                hint: error.hint, systemCode: error.systemCode)
        }
    }

    // MARK: Making a vault

    /// Throws if `create` would have to replace anything of value.
    package func checkVacant() throws {
        guard try FileSystem.status(headerPath, followingLinks: false) == nil else {
            throw ColdpressError(
                .exists, "There is a vault in \(path) already.",
                hint: "Use that one, or name another folder with --vault. A vault is never replaced.")
        }
        guard try keys.names().isEmpty else { throw lostHeader }
        try FileSystem.checkWritable(path)
    }

    /// The header comes last: until it is there this is no vault, and `create` can be run again.
    func create(_ header: Header) throws {
        try FileSystem.createFolders(path)
        let lock = try FolderLock(path)
        defer { lock.release() }
        try checkVacant()
        if try FileSystem.status(databasePath) != nil, try Database(databasePath).holdsDocuments() {
            throw lostHeader
        }
        try FileSystem.remove(databasePath)
        try FileSystem.remove(journalPath)
        try FileSystem.createFolders(keys.folder)
        try Database.create(at: databasePath)
        try FileSystem.syncFolder(path)
        try write(header, replacing: false)
    }

    // MARK: Recovering

    /// Opens the database and finishes what a crash interrupted. The caller holds the lock.
    ///
    /// A full or read-only disk must not keep anyone from reading, so a failure to tidy is left for `check` to
    /// report.
    func openDatabase() throws -> Database {
        let database = try Database(databasePath)
        if (try? FileSystem.status(draftPath)) != nil { try? FileSystem.shred(draftPath) }
        try? destroyDoomedKeys(in: database)
        return database
    }

    func destroyDoomedKeys(in database: Database) throws {
        let doomed = try database.doomedKeys()
        guard !doomed.isEmpty else { return }
        // The process that doomed them may have died between removing its journal and syncing the folder.
        try FileSystem.syncFolder(path)
        try keys.destroy(doomed.filter { try !database.isUsed(keyName: $0) })
        try? database.clearDoomedKeys()  // A note that outlives its key does no harm.
    }
}
