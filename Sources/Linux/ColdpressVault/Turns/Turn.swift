import Glibc

/// The sole use of a vault's folder, until `end()`.
///
/// A lock makes others wait, where the file system carries it. Where it does not, SQLite's locks fail too: a reader
/// would take a writer's journal for the remains of a crash, and roll it back. So a turn is also claimed by an empty
/// file, `claim.WHO.turn`, which every mount shows.
struct Turn {
    static let claimPrefix = "claim."

    /// How long to wait for a claim whose lock did not reach this mount.
    private static let patience = Duration.seconds(10)
    /// The pause between tries is random, so that two who meet do not meet again.
    private static let pauseMicroseconds: ClosedRange<UInt32> = 10_000...60_000
    /// After this, work that cannot be proved to have stopped is taken to have. Far longer than any turn.
    private static let lapseSeconds = 3600.0

    let folder: VaultFolder
    /// Nil where the file cannot be opened, as on a read-only disk.
    private let lock: FileLock?
    private let claimant: Claimant
    /// When the claim was made, by the clock that dates the folder's files. Nil if none could be.
    private var claimed: Timestamp?

    var claim: Path { folder.path / Path("\(Self.claimPrefix)\(claimant).turn") }

    /// A turn for reading is had even where the folder cannot be written.
    init(in folder: VaultFolder, writing: Bool) throws {
        self.folder = folder
        lock = try? FileLock(folder.path / VaultFolder.lockName, waiting: true)
        claimant = Claimant(holding: lock)
        do {
            try waitForOthers(writing: writing)
        } catch {
            end()
            throw error
        }
    }

    func end() {
        try? FileSystem.remove(claim)
        lock?.release()
    }

    /// Throws if another has taken the claim away, as from a process that was suspended for long.
    func confirm() throws {
        guard claimed != nil, try !FileSystem.names(in: folder.path).contains(claim.name) else { return }
        throw ColdpressError(.system, .turnLost(path: folder.path))
    }

    /// Commits all of `steps` or none, and none once the turn is lost.
    func transaction(in database: Database, _ steps: () throws -> Void) throws {
        try confirm()
        try database.transaction {
            try steps()
            try confirm()
        }
    }

    /// Opens the database and finishes what a crash interrupted.
    ///
    /// A full or read-only disk must not keep anyone from reading, so a failure to tidy is left for `check` to report.
    func openDatabase() throws -> Database {
        let database = try Database(folder.databasePath)
        try? FileSystem.remove(folder.draftPath)
        try? takeOverReleasedClaims(in: database)
        try? destroyDoomedKeys(in: database)
        return database
    }

    /// A key is doomed from before it is written until its row is stored, and again once that row is gone.
    func destroyDoomedKeys(in database: Database) throws {
        let doomed = try database.doomedKeys()
        guard !doomed.isEmpty else { return }
        let unused = try database.unused(among: doomed)
        try confirm()
        // The process that doomed them may have died between removing its journal and syncing the folder.
        try FileSystem.syncFolder(folder.path)
        try folder.keys.destroy(unused)
        // A note that outlives its key does no harm.
        try? transaction(in: database) { try doomed.forEach(database.spare(keyName:)) }
    }

    /// Version 1.1.0 noted a new key, or drafted a header, in a claim of its own, which a crash may have left.
    private func takeOverReleasedClaims(in database: Database) throws {
        for (name, subject, _) in try claims() where subject != "turn" {
            if KeyFiles.isWellFormed(subject) {
                try transaction(in: database) { try database.doom(keyName: subject) }
            }
            try FileSystem.remove(folder.path / name)
        }
    }

    private func claims() throws -> [(name: Path, subject: String, claimant: Claimant)] {
        try FileSystem.names(in: folder.path).compactMap { name in
            let parts = name.string.split(separator: ".")
            guard parts.count == 3, name.string.hasPrefix(Self.claimPrefix) else { return nil }
            return Claimant(parts[1]).map { (name, String(parts[2]), $0) }
        }
    }

    /// Each makes its claim before it looks for others, so of two at once, at least one sees the other.
    private mutating func waitForOthers(writing: Bool) throws {
        let deadline = ContinuousClock.now + Self.patience
        try? FileSystem.remove(claim)
        while true {
            do {
                _ = try File(claim, flags: O_WRONLY | O_CREAT | O_EXCL, name: "in \(folder.path)")
                claimed = try FileSystem.existing(claim).modified
            } catch {
                if writing { throw error }
                // What cannot be written cannot be harmed. On a full disk it can, so others are still waited for.
                if [EACCES, EPERM, EROFS].contains(error.systemCode) { return }
                claimed = nil
            }
            guard let rival = try rival() else { return }
            try FileSystem.remove(claim)
            guard ContinuousClock.now < deadline else {
                throw ColdpressError(.system, .vaultInUse(path: folder.path, rival: rival))
            }
            usleep(.random(in: Self.pauseMicroseconds))
        }
    }

    /// Another's claim to the turn, once those that are abandoned are removed.
    private func rival() throws -> Path? {
        for (name, subject, other) in try claims() where subject == "turn" && other != claimant {
            let file = folder.path / name
            // The clock may have been set back since it was made.
            let age = try FileSystem.status(file).map {
                abs($0.modified.date.timeIntervalSince((claimed ?? .now).date))
            }
            guard claimant.outlives(other) || age ?? .infinity > Self.lapseSeconds else { return file }
            try FileSystem.remove(file)
        }
        return nil
    }
}
