import Glibc
import Synchronization

/// Output under a temporary name beside its target, so that it appears whole or not at all.
///
/// Whatever is not committed is removed: when the object goes, or by `abandonAll()`.
package final class Staging: Sendable {
    /// Every temporary name in use, and whether more may be made.
    private static let live = Mutex((paths: Set<Path>(), isAbandoned: false))

    @TaskLocal private static var isUninterrupted = false

    package let target: Path
    /// Where to build the output. Nothing is there at first.
    package let path: Path

    /// `folder` holds the temporary name, and must be on the target's file system.
    package init(target: Path, in folder: Path? = nil) {
        self.target = target
        path =
            (folder ?? target.parent)
            / Path(".coldpress-\(String(UInt64.random(in: 0...UInt64.max), radix: 36)).part")
        Self.live.withLock { _ = $0.paths.insert(path) }
    }

    /// A private file with these bytes, which is on the disk and awaits its name.
    package convenience init(target: Path, holding bytes: [UInt8]) throws {
        self.init(target: target)
        let file = try createFile()
        try file.write(bytes)
        try file.sync()
    }

    deinit {
        try? FileSystem.removeTree(path)
        Self.live.withLock { _ = $0.paths.remove(path) }
    }

    package func createFile() throws -> File {
        try Self.uninterrupted { try File.create(path, name: target.description) }
    }

    package func createFolder() throws {
        try Self.uninterrupted { try FileSystem.createFolder(path) }
    }

    /// Gives the output, which the caller has synced, its real name.
    package func commit(replacing: Bool) throws {
        try Self.uninterrupted { try FileSystem.rename(path, to: target, replacing: replacing) }
        try FileSystem.syncFolder(target.parent)
    }

    /// Runs steps that `abandonAll()` must not come between. They may commit, but not make or drop, a staging.
    package static func uninterrupted<Result>(_ steps: () throws -> Result) throws -> Result {
        if isUninterrupted { return try steps() }
        var result: Result?
        try live.withLock { live in
            if !live.isAbandoned { result = try $isUninterrupted.withValue(true, operation: steps) }
        }
        guard let result else { throw CancellationError() }
        return result
    }

    /// Removes all uncommitted output and refuses any more. For a program that is about to die of a signal.
    package static func abandonAll() {
        live.withLock { live in
            live.isAbandoned = true
            for path in live.paths {
                // Other threads may still be adding files to a folder: move it from under them first.
                let doomed = path.adding(suffix: "~")
                try? FileSystem.rename(path, to: doomed, replacing: true)
                for leftover in [doomed, doomed, path] { try? FileSystem.removeTree(leftover) }
            }
        }
    }
}

extension FileSystem {
    /// Writes a private file durably, whole or not at all.
    package static func writeAtomically(_ bytes: [UInt8], to path: Path, replacing: Bool) throws {
        try Staging(target: path, holding: bytes).commit(replacing: replacing)
    }

    /// Makes every move, replacing nothing, or undoes those that were made.
    package static func renameAll(_ moves: [(from: Path, to: Path)]) throws {
        try Staging.uninterrupted {
            for (position, move) in moves.enumerated() {
                do {
                    try rename(move.from, to: move.to, replacing: false)
                } catch {
                    for made in moves[..<position].reversed() {
                        try? rename(made.to, to: made.from, replacing: false)
                    }
                    throw error
                }
            }
        }
    }

    /// Throws unless `writeAtomically` could be expected to work. Its folder must exist.
    package static func checkOutput(_ path: Path, replacing: Bool) throws(ColdpressError) {
        if let status = try status(path, followingLinks: false) {
            guard status.kind != .folder else {
                throw ColdpressError(systemCode: EISDIR, action: "write \(path)")
            }
            guard status.kind != .special else {
                throw ColdpressError(.system, .outputIsDevice(path: path))
            }
            guard replacing else { throw .exists(path) }
        }
        guard isFolder(path.parent) else { throw ColdpressError(systemCode: ENOENT, action: "write \(path)") }
        try checkWritable(path.parent)
    }
}

extension ColdpressError {
    package static func exists(_ path: Path) -> ColdpressError {
        ColdpressError(.exists, .outputExists(path: path))
    }
}
