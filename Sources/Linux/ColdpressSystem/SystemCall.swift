import Glibc

/// Runs a system call that returns -1 on failure, again if a signal interrupts it.
///
/// `action` completes "Cannot ...", as in "read notes.txt".
@discardableResult
package func systemCall<Result: FixedWidthInteger>(
    _ action: @autoclosure () -> String, _ call: () -> Result
) throws(ColdpressError) -> Result {
    while true {
        let result = call()
        if result != -1 { return result }
        let code = errno
        if code != EINTR { throw ColdpressError(systemCode: code, action: action()) }
    }
}

extension ColdpressError {
    package init(systemCode code: Int32, action: String) {
        let hint =
            switch code {
            case ENOENT, ENOTDIR: "Check the spelling of the path, and that its folder exists."
            case EACCES, EPERM, EROFS: "Check its permissions, or choose another place."
            case ENOSPC, EDQUOT, EFBIG: "Free some space or choose another disk, and try again."
            case EISDIR: "Name a file, not a folder."
            case ENAMETOOLONG: "Choose a shorter name."
            case EEXIST, ENOTEMPTY: "Choose another name, or move it away first."
            default: "Check the path and its disk, and try again."
            }
        self.init(
            code == EEXIST ? .exists : .system, "Cannot \(action): \(String(cString: strerror(code))).",
            hint: hint, systemCode: code)
    }

    /// Whether the failure is that no such file exists.
    package var isMissingFile: Bool { systemCode == ENOENT }
    /// Whether the failure is one of those by which disks refuse a new name, in a folder that exists.
    package var isRefusedName: Bool { [ENOENT, EINVAL, EILSEQ, ENAMETOOLONG].contains(systemCode) }
    /// Whether the failure is one of those by which disks say that they have no such feature.
    package var isUnsupported: Bool { [EPERM, ENOSYS, EOPNOTSUPP].contains(systemCode) }
    /// Whether the failure is that the reader of a pipe has gone away.
    package var isClosedPipe: Bool { systemCode == EPIPE }
}
