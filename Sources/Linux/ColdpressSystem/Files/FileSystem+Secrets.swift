import CLinux
import Glibc

extension FileSystem {
    /// Whether files under `path` live in memory rather than on a disk.
    package static func isInMemory(_ path: Path) -> Bool {
        path.withCString { linux_is_in_memory($0) } == 1
    }

    /// Overwrites a file with zeros, syncs it and removes it. Anything else at `path` is only removed, so a
    /// link's target is safe.
    package static func shred(_ path: Path) throws {
        if let status = try status(path, followingLinks: false), status.kind == .file {
            if status.mode & 0o200 == 0 { try setMode(0o600, of: path) }
            let file = try File(path, flags: O_WRONLY | O_NOFOLLOW)
            let block = 1 << 16
            for start in stride(from: 0, to: status.size, by: block) {
                try file.write([UInt8](repeating: 0, count: min(block, status.size - start)))
            }
            try file.sync()
        }
        try remove(path)
    }

    /// Shreds whatever is at `path`, and all inside it.
    package static func shredTree(_ path: Path) throws {
        if try status(path, followingLinks: false)?.kind == .folder {
            for name in try names(in: path) { try shredTree(path / name) }
        }
        try shred(path)
    }
}
