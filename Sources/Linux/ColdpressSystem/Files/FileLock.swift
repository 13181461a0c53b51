import Glibc

/// An exclusive `flock` on a file or a folder. The kernel lets go of it however the process ends.
///
/// NFS, SMB and some FUSE file systems carry a regular file's lock to other mounts and computers. Others carry none,
/// and do not say so.
package struct FileLock: Sendable {
    private let file: File
    /// The device and inode. On one running kernel, locks of equal scope exclude each other.
    package let scope: String

    /// Makes an empty file if nothing is at `path`. Unless `waiting`, nil if another holds the lock.
    package init?(_ path: Path, waiting: Bool) throws(ColdpressError) {
        // NFS gives an exclusive lock only on a file that is open for writing.
        let flags = FileSystem.isFolder(path) ? O_RDONLY : O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK
        var file: File
        // Whoever had the lock may have put another file in this one's place.
        repeat {
            file = try File(path, flags: flags)
            do {
                try systemCall("lock \(path)") { flock(file.descriptor, LOCK_EX | (waiting ? 0 : LOCK_NB)) }
            } catch  where error.systemCode == EWOULDBLOCK {
                return nil
            }
        } while try file.status().identity != FileSystem.status(path)?.identity
        let identity = try file.status().identity
        self.file = file
        scope = "\(identity.device):\(identity.inode)"
    }

    package func release() {
        flock(file.descriptor, LOCK_UN)
    }
}
