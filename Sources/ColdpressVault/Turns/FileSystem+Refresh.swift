import ColdpressBase
import Glibc

extension FileSystem {
    private typealias Statx =
        @convention(c) (
            Int32, UnsafePointer<CChar>, Int32, UInt32, UnsafeMutableRawPointer?
        ) -> Int32

    /// Swift's Glibc declares neither this call nor its constants.
    private static let statx = dlsym(nil, "statx").map { unsafeBitCast($0, to: Statx.self) }

    /// Has the kernel ask a FUSE or network file system for a file's size anew. It keeps the answer for seconds,
    /// during which a file that grew through another mount reads as cut short.
    static func refresh(_ path: Path) {
        let (forceSync, basicFields, resultWords): (Int32, UInt32, Int) = (0x2000, 0x7FF, 32)
        var result = [UInt64](repeating: 0, count: resultWords)
        _ = path.withCString { statx?(AT_FDCWD, $0, forceSync, basicFields, &result) }
    }
}
