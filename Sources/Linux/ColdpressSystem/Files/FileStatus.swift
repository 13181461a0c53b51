import Glibc

/// What `stat` says of a file.
package struct FileStatus: Sendable {
    package enum Kind: Sendable {
        case file, folder, link
        /// A device, pipe or socket.
        case special
    }

    /// Equal for two names of one file.
    package struct Identity: Hashable, Sendable {
        let device: UInt64
        let inode: UInt64
    }

    package let kind: Kind
    /// The nine permission bits.
    package let mode: UInt16
    package let owner: uid_t
    package let size: Int
    package let modified: Timestamp
    package let identity: Identity

    init(_ status: stat) {
        kind =
            switch status.st_mode & S_IFMT {
            case S_IFREG: .file
            case S_IFDIR: .folder
            case S_IFLNK: .link
            default: .special
            }
        mode = UInt16(status.st_mode & 0o777)
        owner = status.st_uid
        size = Int(status.st_size)
        modified = Timestamp(
            seconds: Int64(status.st_mtim.tv_sec), nanoseconds: UInt32(clamping: status.st_mtim.tv_nsec))
        identity = Identity(device: UInt64(status.st_dev), inode: UInt64(status.st_ino))
    }
}

extension Timestamp {
    /// The pair that `utimensat` takes to set the modification time alone.
    var asModificationTime: [timespec] {
        let unchanged = (1 << 30) - 2  // UTIME_OMIT, which does not import
        return [
            timespec(tv_sec: 0, tv_nsec: unchanged),
            timespec(tv_sec: Int(seconds), tv_nsec: Int(nanoseconds)),
        ]
    }
}
