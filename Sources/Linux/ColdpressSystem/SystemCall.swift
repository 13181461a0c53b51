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
            case ENOENT, ENOTDIR: String.checkSpelling
            case EACCES, EPERM, EROFS: String.checkPermissions
            case ENOSPC, EDQUOT, EFBIG: String.freeSpace
            case EISDIR: String.nameAFile
            case ENAMETOOLONG: String.chooseShorterName
            case EEXIST, ENOTEMPTY: String.chooseOtherName
            default: String.checkPathAndDisk
            }
        self.init(
            code == EEXIST ? .exists : .system,
            .systemCallFailed(action: action, code: String(cString: strerror(code))),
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
