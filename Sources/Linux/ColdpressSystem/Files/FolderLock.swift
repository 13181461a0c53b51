import Glibc

/// An exclusive `flock` on a folder. The kernel lets go of it however the process ends.
///
/// A folder's lock holds within one mount only. NFS, SMB and some FUSE file systems carry a regular file's lock
/// to other mounts and computers, so one can be locked as well. Others carry none, and do not say so.
package struct FolderLock: Sendable {
    private let folder: File
    private let file: File?
    /// The locked folder's device and inode. On one running kernel, locks of equal scope exclude each other.
    package let scope: String

    /// - Parameters:
    ///   - path: The folder.
    ///   - name: A file in it to lock too, unless that cannot be opened or locked at all, as on a read-only disk.
    ///   - creating: Whether to make that file if it is missing. It is never removed.
    ///   - waiting: Whether to wait, rather than throw, while another holds the lock.
    package init(_ path: Path, file name: Path? = nil, creating: Bool = true, waiting: Bool = true)
        throws(ColdpressError)
    {
        let patience = waiting ? 0 : LOCK_NB
        var folder: File
        // Whoever had the lock may have put another folder in this one's place.
        repeat {
            folder = try File(path, flags: O_RDONLY | O_DIRECTORY)
            try systemCall("lock \(path)") { flock(folder.descriptor, LOCK_EX | patience) }
        } while try folder.status().identity != FileSystem.existing(path).identity
        let identity = try folder.status().identity
        self.folder = folder
        scope = "\(identity.device):\(identity.inode)"
        file = if let name { try Self.lock(path / name, creating: creating, patience: patience) } else { nil }
    }

    package func release() {
        if let file { flock(file.descriptor, LOCK_UN) }
        flock(folder.descriptor, LOCK_UN)
    }

    private static func lock(_ path: Path, creating: Bool, patience: Int32) throws(ColdpressError) -> File? {
        // NFS gives an exclusive lock only on a file that is open for writing.
        for (access, kind) in [(O_RDWR | (creating ? O_CREAT : 0), LOCK_EX), (O_RDONLY, LOCK_SH)] {
            guard let file = try? File(path, flags: access | O_NOFOLLOW | O_NONBLOCK) else { continue }
            do {
                try systemCall("lock \(path)") { flock(file.descriptor, kind | patience) }
                return file
            } catch  where error.systemCode != EWOULDBLOCK {
                return nil
            }
        }
        return nil
    }
}
