import Foundation

/// A private folder in memory, for the one time that a document must be a plain file: while an editor has it.
package struct Scratch: Sendable {
    package let folder: Path
    /// Held for as long as the folder is in use, which tells it from one whose process was killed.
    private let lock: FileLock?

    /// Also wipes what killed processes have left.
    package init() throws {
        let home = try Self.home()
        let turn = try FileLock(home, waiting: true)
        defer { turn?.release() }
        for name in try FileSystem.names(in: home) where (try? FileLock(home / name, waiting: false)) != nil {
            try? FileSystem.shredTree(home / name)
        }
        folder = home / Path(Random.bytes(8).hex)
        try FileSystem.createFolder(folder)
        lock = try FileLock(folder, waiting: true)
    }

    /// Overwrites and removes everything in the folder, an editor's swap and backup files included.
    package func wipe() {
        try? FileSystem.shredTree(folder)
        lock?.release()
    }

    /// The user's own folder for scratch folders, on the first file system in memory that will have it.
    private static func home() throws -> Path {
        let places = [ProcessInfo.processInfo.environment["XDG_RUNTIME_DIR"], "/dev/shm", "/run/shm", "/tmp"]
        for place in places.compactMap({ $0.map { Path($0) } }) where place.isAbsolute {
            guard FileSystem.isInMemory(place) else { continue }
            let home = place / Path("coldpress-edit-\(geteuid())")
            try? FileSystem.createFolder(home)
            // Anyone can make that name in a shared place.
            if let status = try? FileSystem.status(home, followingLinks: false), status.kind == .folder,
                status.mode == 0o700, status.owner == geteuid()
            {
                return home
            }
        }
        throw ColdpressError(.system, .noFolderInMemory)
    }
}
