import CLinux
import Foundation

extension Path {
    package init(cString: UnsafePointer<CChar>) {
        self.init(bytes: UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
    }

    package init(_ url: URL) {
        self.init(url.path(percentEncoded: false))
    }

    /// Passes the path to a system call that returns -1 on failure, however long the path is.
    ///
    /// A stored path may be as long as the kernel allows, and is then put below a folder. So the start of a
    /// longer one is opened, and the rest is reached through that descriptor.
    func call<Result: FixedWidthInteger>(_ body: (UnsafePointer<CChar>) -> Result) -> Result {
        guard bytes.count > Limits.pathBytes,
            let cut = bytes[..<Limits.pathBytes].lastIndex(of: UInt8(ascii: "/")), cut > Self.longestDetour
        else { return withCString(body) }
        let folder = Path(bytes: bytes[..<cut]).withCString { linux_open_place($0) }
        guard folder != -1 else { return -1 }
        defer { close(folder) }
        return Path(bytes: Array("/proc/self/fd/\(folder)".utf8) + bytes[cut...]).call(body)
    }

    /// Bytes in the path of a descriptor. Cutting off more than that makes a path shorter.
    private static let longestDetour = "/proc/self/fd/\(Int32.max)".utf8.count
}

extension Path {
    /// Whether two paths, which need not exist yet, are one name in one folder.
    package func isSamePlace(as other: Path) -> Bool {
        name == other.name
            && (try? FileSystem.status(parent))?.identity == (try? FileSystem.status(other.parent))?.identity
    }
}
