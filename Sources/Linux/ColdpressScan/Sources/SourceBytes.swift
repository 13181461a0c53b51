import Foundation

/// The bytes of one source, in a file or in memory, which any number of threads may read at any offset.
struct SourceBytes: Sendable {
    let name: String
    let count: Int
    /// Nil if the bytes are in `memory`.
    private let file: File?
    private var memory: [UInt8] = []

    init(_ file: File) throws {
        (name, count, self.file) = (file.name, try file.status().size, file)
    }

    init(_ bytes: [UInt8], name: String) {
        (self.name, count, file, memory) = (name, bytes.count, nil, bytes)
    }

    /// Fills `buffer` from `offset`, and returns how many bytes there were.
    func read(at offset: Int, into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        guard let file else { return memory.dropFirst(offset < 0 ? count : offset).copyBytes(to: buffer) }
        return try file.read(at: offset, into: buffer)
    }

    /// The `count` bytes from `offset`, or fewer at the end.
    func read(at offset: Int, count: Int) throws -> [UInt8] {
        try file?.read(at: offset, count: count) ?? Array(memory.dropFirst(max(0, offset)).prefix(count))
    }

    /// All of them, for a decoder that wants them in memory.
    func held() throws -> [UInt8] {
        guard count <= ScanLimits.heldBytes else {
            throw ColdpressError.tooManyBytes(name, limit: ScanLimits.heldBytes)
        }
        return file == nil ? memory : try read(at: 0, count: count)
    }

    /// A file that another program can open.
    func asFile() throws -> File {
        if let file { return file }
        let file = try File.inMemory(name: name)
        try file.write(memory)
        return file
    }

    /// Lends a stream of the C library, from the start.
    func withStream<Result>(_ body: (UnsafeMutablePointer<FILE>) throws -> Result) throws -> Result {
        try file?.rewind()
        return try memory.withUnsafeBytes { memory in
            let opened =
                if let file { fdopen(fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0), "r") } else {
                    fmemopen(.init(mutating: memory.baseAddress), count, "r")
                }
            guard let opened else { throw ColdpressError(systemCode: errno, action: "read \(name)") }
            defer { fclose(opened) }
            return try body(opened)
        }
    }
}

extension SourceBytes: Peekable {
    func peek(at offset: Int, count: Int) throws -> [UInt8] { try read(at: offset, count: count) }
}
