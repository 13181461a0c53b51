/// Turns bytes into lines as they arrive: UTF-8, Latin-1 or UTF-16, with or without a byte-order mark, and
/// with LF, CRLF, CR or one of Unicode's separators at the ends.
package struct TextLines: Sendable {
    private let name: String
    private var encoding: TextEncoding?
    /// Bytes that do not yet show the encoding, or half a UTF-16 unit.
    private var pending: [UInt8] = []
    /// The unfinished line, in the file's encoding.
    private var line: [UInt8] = []
    private var followsReturn = false

    /// `name` is what errors call the source.
    package init(name: String) {
        self.name = name
    }

    /// The lines that `bytes` complete.
    package mutating func add(_ bytes: [UInt8]) throws(ColdpressError) -> [String] {
        pending += bytes
        if encoding == nil, pending.count >= 4 { encoding = TextEncoding(head: pending) }
        let lines = split()
        guard line.count <= ScanLimits.lineBytes else {
            throw ColdpressError(
                .overLimit, "\(name) has a line longer than the limit of \(ScanLimits.lineBytes.byteSize).",
                hint: "Check that it is the right file; if so, save it with one code a line.")
        }
        return lines
    }

    /// What remains when the input has ended.
    package mutating func finish() -> [String] {
        encoding = encoding ?? TextEncoding(head: pending)
        let lines = split()
        return line.isEmpty ? lines : lines + takeLines()
    }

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
                throw ColdpressError(
                    .overLimit,
                    "\(name) has more lines than the limit of \(ScanLimits.textLines.grouped).",
                    hint: "Check that it is the right file; if so, split it.")
            }
        }
        return lines + reader.finish()
    }

    private mutating func split() -> [String] {
        guard let encoding else { return [] }
        let width = encoding.unitBytes
        let end = pending.count - pending.count % width
        var lines: [String] = []
        var start = 0
        for offset in stride(from: 0, to: end, by: width) {
            let unit = pending.withUnsafeBytes { encoding.unit(at: offset, in: $0) }
            if unit == 0x0A || unit == 0x0D {
                line += pending[start..<offset]
                start = offset + width
                if unit == 0x0D || !followsReturn { lines += takeLines() }
            }
            followsReturn = unit == 0x0D
        }
        line += pending[start..<end]
        pending.removeFirst(end)
        return lines
    }

    private mutating func takeLines() -> [String] {
        defer { line.removeAll(keepingCapacity: true) }
        var utf8: [UInt8] = []
        line.withUnsafeBytes { _ = encoding?.transcode($0) { utf8.append($0) } }
        var text =
            String(validating: utf8, as: UTF8.self) ?? String(decoding: utf8.map(UInt16.init), as: UTF16.self)
        // Files that were joined have a byte-order mark at the start of later lines too.
        while text.unicodeScalars.first == "\u{FEFF}" { text.unicodeScalars.removeFirst() }
        guard text.utf8.contains(where: { $0 >= 0x80 || $0 == 0x0B }) else { return [text] }
        return text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init)
    }
}
