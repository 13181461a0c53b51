import Glibc

/// An exclusive `flock` on a folder. The kernel lets go of it however the process ends.
package struct FolderLock: Sendable {
    private let folder: File

    /// Waits for the lock, or, unless `waiting`, throws if another holds it.
    package init(_ path: Path, waiting: Bool = true) throws(ColdpressError) {
        let folder = try File(path, flags: O_RDONLY | O_DIRECTORY)
        try systemCall("lock \(path)") { flock(folder.descriptor, waiting ? LOCK_EX : LOCK_EX | LOCK_NB) }
        self.folder = folder
    }

    package func release() {
        flock(folder.descriptor, LOCK_UN)
    }
}
