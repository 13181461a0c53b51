import ColdpressBase

/// How a text file's characters are stored, as its first bytes show.
enum TextEncoding: Equatable {
    /// UTF-8, or any older character set that agrees with ASCII.
    case bytes
    case utf16(isBigEndian: Bool)

    init(head: [UInt8]) {
        if head.starts(with: [0xFF, 0xFE]) || head.starts(with: [0xFE, 0xFF]) {
            self = .utf16(isBigEndian: head[0] == 0xFE)
        } else if head.count >= 4, (head[0] == 0) != (head[1] == 0), (head[0] == 0) == (head[2] == 0),
            (head[1] == 0) == (head[3] == 0)
        {
            self = .utf16(isBigEndian: head[0] == 0)
        } else {
            self = .bytes
        }
    }

    /// Whether `head` is as free of control characters as text is. A few come from terminals and scanners.
    func isText(_ head: [UInt8]) -> Bool {
        var units = head.map(Int.init)
        if case .utf16(let isBigEndian) = self {
            units = stride(from: 0, to: head.count, by: 2).compactMap {
                head.integer(at: $0, bytes: 2, bigEndian: isBigEndian)
            }
        }
        let controls = units.count { $0 < 0x20 && !(0x09...0x0D).contains($0) && $0 != 0x1A && $0 != 0x1B }
        return controls * 50 <= units.count
    }
}

/// Turns bytes into lines as they arrive: UTF-8, Latin-1 or UTF-16, with or without a byte-order mark, and
/// with LF, CRLF or CR at the ends.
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
        return line.isEmpty ? lines : lines + [takeLine()]
    }

    /// All the lines of `file`, whose first bytes, `head`, have been read already.
    static func all(in file: File, after head: [UInt8]) throws -> [String] {
        var reader = TextLines(name: file.name)
        var lines: [String] = []
        var (bytes, count, size) = (head, 0, try file.status().size)
        while !bytes.isEmpty {
            try Task.checkCancellation()
            count += bytes.count
            guard max(count, size) <= ScanLimits.textBytes else {
                throw ColdpressError.tooManyBytes(file.name, limit: ScanLimits.textBytes)
            }
            lines += try reader.add(bytes)
            guard lines.count <= ScanLimits.textLines else {
                throw ColdpressError(
                    .overLimit,
                    "\(file.name) has more lines than the limit of \(ScanLimits.textLines.grouped).",
                    hint: "Check that it is the right file; if so, split it.")
            }
            bytes = try file.read(upTo: 1 << 16)
        }
        return lines + reader.finish()
    }

    private mutating func split() -> [String] {
        guard let encoding else { return [] }
        let width = encoding == .bytes ? 1 : 2
        let low = encoding == .utf16(isBigEndian: true) ? 1 : 0
        let end = pending.count - pending.count % width
        var lines: [String] = []
        var start = 0
        for offset in stride(from: 0, to: end, by: width) {
            let unit = width == 1 || pending[offset + 1 - low] == 0 ? pending[offset + low] : 0
            if unit == 0x0A || unit == 0x0D {
                line += pending[start..<offset]
                start = offset + width
                if unit == 0x0D || !followsReturn { lines.append(takeLine()) }
            }
            followsReturn = unit == 0x0D
        }
        line += pending[start..<end]
        pending.removeFirst(end)
        return lines
    }

    private mutating func takeLine() -> String {
        defer { line.removeAll(keepingCapacity: true) }
        var text: String
        if case .utf16(let isBigEndian) = encoding {
            let units = stride(from: 0, to: line.count, by: 2).map {
                UInt16(line[$0]) << 8 | UInt16(line[$0 + 1])
            }
            text = String(decoding: isBigEndian ? units : units.map(\.byteSwapped), as: UTF16.self)
        } else {
            text =
                String(validating: line, as: UTF8.self)
                ?? String(decoding: line.map(UInt16.init), as: UTF16.self)
        }
        // Files that were joined have a byte-order mark at the start of later lines too.
        while text.unicodeScalars.first == "\u{FEFF}" { text.unicodeScalars.removeFirst() }
        return text
    }
}
