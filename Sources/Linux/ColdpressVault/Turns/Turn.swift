import Glibc

/// The sole use of a vault's folder, until `end()`.
///
/// Locks make others wait, where the file system carries them. Where it does not, SQLite's fail too: a reader
/// would take a writer's journal for the remains of a crash, and roll it back. So a turn is also a `Claim`.
struct Turn {
    /// How long to wait for a claim whose lock did not reach this mount.
    private static let patience = Duration.seconds(10)
    /// The pause between tries is random, so that two who meet do not meet again.
    private static let pauseMicroseconds: ClosedRange<UInt32> = 10_000...60_000
    /// After this, work that cannot be proved to have stopped is taken to have. Far longer than any turn.
    private static let lapseSeconds = 3600.0

    let folder: VaultFolder
    private let lock: FolderLock
    private let claimant: Claimant
    /// When the claim was made, by the clock that dates the folder's files. Nil if none could be.
    private var claimed: Timestamp?

    /// A turn for reading leaves no new file behind, and is had even where the folder cannot be written.
    init(in folder: VaultFolder, writing: Bool) throws {
        self.folder = folder
        lock = try FolderLock(folder.path, file: VaultFolder.lockName, creating: writing)
        claimant = Claimant(holding: lock)
        do {
            try waitForOthers(writing: writing)
        } catch {
            end()
            throw error
        }
    }

    func end() {
        try? FileSystem.remove(path(of: .turn))
        lock.release()
    }

    /// Throws if another has taken the claim away, as from a process that was suspended for long.
    func confirm() throws {
        guard claimed != nil, try !claims().contains(Claim(claimant: claimant, subject: .turn)) else {
            return
        }
        throw ColdpressError(
            .system, "Something else took over \(folder.path) while this command was held up.",
            hint: "Try again.")
    }

    /// Commits all of `steps` or none, and none once the turn is lost.
    func transaction(in database: Database, _ steps: () throws -> Void) throws {
        try confirm()
        try database.transaction {
            try steps()
            try confirm()
        }
    }

    // MARK: Claims

    /// Where this turn's claim on `subject` goes.
    func path(of subject: Claim.Subject) -> Path {
        folder.path / Claim(claimant: claimant, subject: subject).name
    }

    /// Makes the empty file of a claim.
    func claim(_ subject: Claim.Subject) throws(ColdpressError) {
        _ = try File(path(of: subject), flags: O_WRONLY | O_CREAT | O_EXCL, name: "in \(folder.path)")
    }

    func claims() throws -> [Claim] {
        try FileSystem.names(in: folder.path).compactMap(Claim.init(name:))
    }

    /// Whether nobody else is at work on what `claim` names.
    func isAbandoned(_ claim: Claim) -> Bool {
        claimant.outlives(claim.claimant) || hasLapsed(folder.path / claim.name)
    }

    /// Whether a file was written too long ago to be work in progress. The clock may have been set back since.
    func hasLapsed(_ path: Path) -> Bool {
        guard let written = (try? FileSystem.status(path, followingLinks: false))?.modified else {
            return false
        }
        return abs(written.date.timeIntervalSince((claimed ?? .now).date)) > Self.lapseSeconds
    }

    /// Each makes its claim before it looks for others, so of two at once, at least one sees the other.
    private mutating func waitForOthers(writing: Bool) throws {
        let deadline = ContinuousClock.now + Self.patience
        try? FileSystem.remove(path(of: .turn))
        while true {
            do {
                try claim(.turn)
                claimed = try FileSystem.existing(path(of: .turn)).modified
            } catch {
                if writing { throw error }
                // What cannot be written cannot be harmed. On a full disk it can, so others are still waited for.
                if [EACCES, EPERM, EROFS].contains(error.systemCode) { return }
                claimed = nil
            }
            guard let rival = try rival() else { return }
            try FileSystem.remove(path(of: .turn))
            guard ContinuousClock.now < deadline else {
                throw ColdpressError(
                    .system, "\(folder.path) is in use through another mount, or by another computer.",
                    hint: "Try again when that command has ended. If it was cut off, remove "
                        + "\(folder.path / rival.name), or wait for an hour.")
            }
            usleep(.random(in: Self.pauseMicroseconds))
        }
    }

    /// Another's claim to the turn, once those that are abandoned are removed.
    private func rival() throws -> Claim? {
        for claim in try claims() where claim.subject == .turn && claim.claimant != claimant {
            guard isAbandoned(claim) else { return claim }
            try FileSystem.remove(folder.path / claim.name)
        }
        return nil
    }
}
