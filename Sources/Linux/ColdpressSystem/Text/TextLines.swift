/// Turns bytes into lines as they arrive. UTF-16, which no scanner sends, gives its lines only at its end.
package struct TextLines: Sendable {
    private let name: String
    /// What has come since the last line end.
    private var pending: [UInt8] = []
    private var followsReturn = false

    /// `name` is what errors call the source.
    package init(name: String) {
        self.name = name
    }

    /// The lines that `bytes` complete.
    package mutating func add(_ bytes: [UInt8]) throws(ColdpressError) -> [String] {
        var lines: [String] = []
        var rest = bytes[...]
        while !(pending.prefix(2) + rest.prefix(2)).hasUTF16Mark,
            let end = rest.firstIndex(where: { $0 == 0x0A || $0 == 0x0D })
        {
            pending += rest[..<end]
            if !followsReturn || rest[end] == 0x0D || !pending.isEmpty { lines += takeLines() }
            followsReturn = rest[end] == 0x0D
            rest = rest[(end + 1)...]
        }
        pending += rest
        guard pending.count <= (pending.hasUTF16Mark ? ScanLimits.textBytes : ScanLimits.lineBytes) else {
            throw ColdpressError(.overLimit, .lineTooLong(name: name, limit: ScanLimits.lineBytes.byteSize))
        }
        return lines
    }

    /// What remains when the input has ended.
    package mutating func finish() -> [String] { pending.isEmpty ? [] : takeLines() }

    /// All the lines of a text of at least `size` bytes. `next` returns its pieces, and then an empty one.
    package static func all(name: String, size: Int, next: () throws -> [UInt8]) throws -> [String] {
        var (reader, lines, count) = (TextLines(name: name), [String](), 0)
        while case let bytes = try next(), !bytes.isEmpty {
            try Task.checkCancellation()
            count += bytes.count
            guard max(count, size) <= ScanLimits.textBytes else {
                throw ColdpressError.tooManyBytes(name, limit: ScanLimits.textBytes)
            }
            lines += try reader.add(bytes)
            guard lines.count <= ScanLimits.textLines else {
                throw ColdpressError(.overLimit, .tooManyLines(name: name, limit: ScanLimits.textLines))
            }
        }
        return lines + reader.finish()
    }

    private mutating func takeLines() -> [String] {
        defer { pending = [] }
        let text = String(fileBytes: pending)
        // Looking for Unicode's own line ends is slow, and codes are ASCII.
        return pending.contains { $0 >= 0x80 || $0 == 0x0B } ? text.lines : [text]
    }
}
