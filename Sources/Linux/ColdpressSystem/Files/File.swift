import CLinux
import Glibc

/// An open file, closed when the last reference goes.
package final class File: Sendable {
    package static let standardInput = File(STDIN_FILENO, name: "standard input", isOwned: false)
    package static let standardOutput = File(STDOUT_FILENO, name: "standard output", isOwned: false)
    package static let standardError = File(STDERR_FILENO, name: "standard error", isOwned: false)

    package let descriptor: Int32
    /// What errors call the file.
    package let name: String
    private let isOwned: Bool

    package init(_ descriptor: Int32, name: String, isOwned: Bool = true) {
        self.descriptor = descriptor
        self.name = name
        self.isOwned = isOwned
    }

    /// Opens `path` with the flags of `open`. A file that this creates is private to the user.
    package convenience init(_ path: Path, flags: Int32 = O_RDONLY, name: String? = nil)
        throws(ColdpressError)
    {
        let name = name ?? path.description
        let verb = flags & O_ACCMODE == O_RDONLY ? "read" : "write"
        let descriptor = try systemCall("\(verb) \(name)") {
            path.call { open($0, flags | O_CLOEXEC | O_NOCTTY, 0o600) }
        }
        self.init(descriptor, name: name)
        // A umask may take away the owner's own permissions.
        if flags & O_CREAT != 0, try status().mode & 0o600 != 0o600 { fchmod(descriptor, 0o600) }
    }

    /// Makes a file that must not exist yet.
    package static func create(_ path: Path, name: String? = nil) throws(ColdpressError) -> File {
        try File(path, flags: O_RDWR | O_CREAT | O_EXCL, name: name)
    }

    /// Makes a nameless file that lives in memory and never touches a disk's file system.
    package static func inMemory(name: String) throws(ColdpressError) -> File {
        File(try systemCall("make room for \(name)") { linux_memory_file() }, name: name)
    }

    deinit {
        if isOwned { close(descriptor) }
    }

    package var isTerminal: Bool { isatty(descriptor) == 1 }

    package func status() throws(ColdpressError) -> FileStatus {
        var status = stat()
        try systemCall("examine \(name)") { fstat(descriptor, &status) }
        return FileStatus(status)
    }

    /// Waits for some bytes and returns how many came: 0 at the end of the file.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws(ColdpressError) -> Int {
        try whenReady(for: POLLIN, "read") { Glibc.read(descriptor, buffer.baseAddress, buffer.count) }
    }

    /// Waits for some bytes: none at the end of the file.
    package func read(upTo count: Int) throws(ColdpressError) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: count)
        let received = try whenReady(for: POLLIN, "read") { Glibc.read(descriptor, &bytes, count) }
        bytes.removeLast(count - received)
        return bytes
    }

    /// Fills `buffer` from `offset` without moving the file's position, and returns how many bytes there were.
    package func read(at offset: Int, into buffer: UnsafeMutableRawBufferPointer) throws(ColdpressError)
        -> Int
    {
        var filled = 0
        while let start = buffer.baseAddress, filled < buffer.count {
            let count = try systemCall("read \(name)") {
                pread(descriptor, start + filled, buffer.count - filled, offset &+ filled)
            }
            if count == 0 { break }
            filled += count
        }
        return filled
    }

    /// The `count` bytes from `offset`, or fewer at the end.
    package func read(at offset: Int, count: Int) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            filled = try read(
                at: offset, into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count))
        }
    }

    /// Whether bytes, or the end of the file, come in that time.
    package func hasInput(within time: Duration) -> Bool {
        var wanted = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        return poll(&wanted, 1, Int32(max(0, time / .milliseconds(1)))) != 0
    }

    /// Reads to the end, or returns nil as soon as there prove to be more than `limit` bytes.
    package func readAll(limit: Int) throws(ColdpressError) -> [UInt8]? {
        let size = try status().size
        guard size <= limit else { return nil }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(size)
        while case let more = try read(upTo: 1 << 16), !more.isEmpty {
            guard bytes.count + more.count <= limit else { return nil }
            bytes += more
        }
        return bytes
    }

    package func write(_ buffer: UnsafeRawBufferPointer) throws(ColdpressError) {
        var rest = buffer
        while !rest.isEmpty {
            let count = try whenReady(for: POLLOUT, "write") {
                Glibc.write(descriptor, rest.baseAddress, rest.count)
            }
            rest = UnsafeRawBufferPointer(rebasing: rest[count...])
        }
    }

    package func write(_ bytes: [UInt8]) throws {
        try bytes.withUnsafeBytes(write)
    }

    package func write(_ text: String) throws {
        try write(Array(text.utf8))
    }

    /// Writes the whole of this file to `output`.
    package func copy(to output: File) throws {
        try rewind()
        while case let bytes = try read(upTo: 1 << 20), !bytes.isEmpty { try output.write(bytes) }
    }

    package func rewind() throws(ColdpressError) {
        try systemCall("read \(name)") { lseek(descriptor, 0, SEEK_SET) }
    }

    /// Returns once what was written is on the disk.
    package func sync() throws(ColdpressError) {
        try systemCall("write \(name)") { fsync(descriptor) }
    }

    /// Repeats a call that found a descriptor, left non-blocking by another program, not ready.
    private func whenReady(for event: Int32, _ verb: String, _ call: () -> Int) throws(ColdpressError) -> Int
    {
        while true {
            do {
                return try systemCall("\(verb) \(name)", call)
            } catch  where error.systemCode == EAGAIN {
                var wanted = pollfd(fd: descriptor, events: Int16(event), revents: 0)
                poll(&wanted, 1, -1)
            }
        }
    }
}
