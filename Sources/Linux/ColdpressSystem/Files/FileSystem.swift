import CLinux
import Glibc

/// The calls that examine and change names on a disk.
package enum FileSystem {
    /// Nil when nothing is at `path`.
    package static func status(_ path: Path, followingLinks: Bool = true) throws(ColdpressError)
        -> FileStatus?
    {
        var status = stat()
        do {
            try systemCall("examine \(path)") {
                path.call { fstatat(AT_FDCWD, $0, &status, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) }
            }
        } catch  where error.isMissingFile {
            return nil
        }
        return FileStatus(status)
    }

    /// The status of a file that must exist.
    package static func existing(_ path: Path, followingLinks: Bool = true) throws(ColdpressError)
        -> FileStatus
    {
        guard let status = try status(path, followingLinks: followingLinks) else {
            throw ColdpressError(systemCode: ENOENT, action: "read \(path)")
        }
        return status
    }

    /// Has the kernel ask a FUSE or network file system for a file's size anew. It keeps the answer for seconds,
    /// during which a file that grew through another mount reads as cut short.
    package static func refresh(_ path: Path) {
        _ = path.call { linux_refresh_status($0) }
    }

    package static func isFolder(_ path: Path) -> Bool {
        (try? status(path))?.kind == .folder
    }

    /// The names in a folder, sorted by their bytes.
    package static func names(in folder: Path) throws(ColdpressError) -> [Path] {
        let descriptor = try systemCall("read \(folder)") {
            folder.call { open($0, O_RDONLY | O_DIRECTORY | O_CLOEXEC) }
        }
        guard let stream = fdopendir(descriptor) else {
            defer { close(descriptor) }
            throw ColdpressError(systemCode: errno, action: "read \(folder)")
        }
        defer { closedir(stream) }
        var names: [Path] = []
        while let name = linux_next_name(stream) { names.append(Path(cString: name)) }
        guard errno == 0 else { throw ColdpressError(systemCode: errno, action: "read \(folder)") }
        return names.filter { $0 != "." && $0 != ".." }.sorted()
    }

    /// Makes a private folder that must not exist yet.
    package static func createFolder(_ path: Path, name: String? = nil) throws(ColdpressError) {
        try giveName(path, "make the folder \(name ?? path.description)") { path.call { mkdir($0, 0o700) } }
        // A umask may take away the owner's own permissions.
        if let mode = try status(path)?.mode, mode & 0o700 != 0o700 { try? setMode(0o700, of: path) }
    }

    /// Makes a private folder and those above it, durably, unless they exist.
    package static func createFolders(_ path: Path) throws(ColdpressError) {
        guard !isFolder(path) else { return }
        if path.parent != path { try createFolders(path.parent) }
        do {
            try createFolder(path)
        } catch  where error.kind == .exists && isFolder(path) {
            return
        }
        try syncFolder(path.parent)
    }

    /// Returns once the folder's list of names is on the disk, where the file system can promise that.
    package static func syncFolder(_ path: Path) throws(ColdpressError) {
        do {
            try File(path, flags: O_RDONLY | O_DIRECTORY).sync()
        } catch  where error.systemCode == EINVAL || error.systemCode == EACCES {
            return
        }
    }

    /// Renames in one step. Unless `replacing`, anything at `target` makes it fail with the kind `exists`.
    package static func rename(_ source: Path, to target: Path, replacing: Bool) throws(ColdpressError) {
        try giveName(target, "write \(target)") {
            source.call { from in
                target.call { replacing ? Glibc.rename(from, $0) : linux_rename_exclusive(from, $0) }
            }
        }
    }

    /// Runs a call that makes the name `path`. A memory stick refuses one as if its folder were missing.
    private static func giveName(_ path: Path, _ action: @autoclosure () -> String, _ call: () -> Int32)
        throws(ColdpressError)
    {
        do {
            try systemCall(action(), call)
        } catch {
            let isOdd = path.name.bytes.contains { $0 < 0x20 || Path.barredCharacters.utf8.contains($0) }
            guard error.isRefusedName, isOdd, isFolder(path.parent) else { throw error }
            throw ColdpressError(
                .system, .diskRefusesName(action: action(), barredCharacters: Path.barredCharacters))
        }
    }

    /// Removes a file, a link or an empty folder, if it is there.
    package static func remove(_ path: Path) throws(ColdpressError) {
        do {
            try systemCall("remove \(path)") { path.call { Glibc.remove($0) } }
        } catch  where error.isMissingFile {
            return
        }
    }

    /// Removes whatever is at `path`, and all inside it. Links are removed, not followed.
    package static func removeTree(_ path: Path) throws(ColdpressError) {
        if try status(path, followingLinks: false)?.kind == .folder {
            try? setMode(0o700, of: path)
            for name in try names(in: path) { try removeTree(path / name) }
        }
        try remove(path)
    }

    package static func setMode(_ mode: UInt16, of path: Path) throws(ColdpressError) {
        try systemCall("set the permissions of \(path)") {
            path.call { chmod($0, mode_t(mode & 0o777)) }
        }
    }

    /// Sets the modification time; of a link itself, not of its target.
    package static func setModified(_ time: Timestamp, of path: Path) throws(ColdpressError) {
        try systemCall("set the time of \(path)") {
            path.call { utimensat(AT_FDCWD, $0, time.asModificationTime, AT_SYMLINK_NOFOLLOW) }
        }
    }

    package static func createLink(at path: Path, to target: Path) throws(ColdpressError) {
        try systemCall("make the link \(path)") {
            target.withCString { target in path.call { symlink(target, $0) } }
        }
    }

    package static func linkTarget(_ path: Path) throws(ColdpressError) -> Path {
        var buffer = [CChar](repeating: 0, count: Limits.pathBytes + 1)
        let count = try systemCall("read the link \(path)") {
            path.call { readlink($0, &buffer, buffer.count) }
        }
        return Path(bytes: buffer.prefix(count).map(UInt8.init(truncatingIfNeeded:)))
    }

    /// The absolute path with every link, "." and ".." resolved.
    package static func resolve(_ path: Path) throws(ColdpressError) -> Path {
        guard let resolved = path.withCString({ realpath($0, nil) }) else {
            throw ColdpressError(systemCode: errno, action: "find \(path)")
        }
        defer { free(resolved) }
        return Path(cString: resolved)
    }

    /// Throws unless new names can be made in `folder`, or in the nearest folder above it that exists.
    package static func checkWritable(_ folder: Path) throws(ColdpressError) {
        guard let status = try status(folder) else {
            if folder.parent != folder { try checkWritable(folder.parent) }
            return
        }
        guard status.kind == .folder else {
            throw ColdpressError(systemCode: ENOTDIR, action: "write in \(folder)")
        }
        try systemCall("write in \(folder)") { folder.call { access($0, W_OK | X_OK) } }
    }
}
