/// The bytes of a file or a pipe from some point on, which can be looked at before they are taken.
final class Spool: Peekable {
    private static let pieceBytes = 1 << 16

    let name: String
    private let file: SourceBytes?
    /// How much of `file` has been taken.
    private var position = 0
    /// Nil once it has ended: a terminal that has had its Ctrl-D would wait for another if it were read again.
    private var pipe: File?
    /// What has come down the pipe and has not been taken.
    private var buffer: [UInt8] = []

    init(_ file: SourceBytes) {
        (name, self.file) = (file.name, file)
    }

    init(pipe: File, after head: [UInt8] = []) {
        (name, file, self.pipe, buffer) = (pipe.name, nil, pipe, head)
    }

    var isPipe: Bool { file == nil }
    /// How many bytes there are at least.
    var knownCount: Int { file.map { $0.count - position } ?? buffer.count }

    /// Whether a byte at `offset`, or the end, comes in that time.
    func hasInput(at offset: Int = 0, within time: Duration) -> Bool {
        offset < buffer.count || pipe?.hasInput(within: time) ?? true
    }

    /// The `count` bytes from `offset`, or fewer at the end.
    func peek(at offset: Int, count: Int) throws -> [UInt8] {
        if let file {
            return try file.read(at: position + offset, count: max(0, min(count, knownCount - offset)))
        }
        while buffer.count < offset + count, let more = try pipe?.read(upTo: Self.pieceBytes) {
            if more.isEmpty { pipe = nil }
            buffer += more
        }
        return Array(buffer.dropFirst(offset).prefix(count))
    }

    /// Some bytes from `offset`, waiting for no more than `least` of them. There are fewer only at the end.
    func piece(at offset: Int, least: Int = 1) throws -> [UInt8] {
        try peek(at: offset, count: max(least, min(Self.pieceBytes, knownCount - offset)))
    }

    /// Removes and returns the first `count` bytes, or fewer at the end.
    @discardableResult
    func take(_ count: Int) throws -> [UInt8] {
        let bytes = try peek(at: 0, count: count)
        if isPipe { buffer.removeFirst(bytes.count) } else { position += bytes.count }
        return bytes
    }

    /// A file that nothing has been taken from, or all that comes down a pipe as a file in memory.
    func whole() throws -> SourceBytes {
        if let file { return file }
        let held = try File.inMemory(name: name)
        var count = 0
        while case let bytes = try take(max(buffer.count, Self.pieceBytes)), !bytes.isEmpty {
            count += bytes.count
            guard count <= ScanLimits.heldBytes else {
                throw ColdpressError.tooManyBytes(name, limit: ScanLimits.heldBytes)
            }
            try held.write(bytes)
        }
        return try SourceBytes(held)
    }
}
