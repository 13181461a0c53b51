import ColdpressBase

extension Password {
    /// A password may have any length, but a first line longer than this is some other kind of file.
    package static let longestLine = 1 << 20

    /// The first line of a file, saved as UTF-8 or UTF-16, with or without a byte-order mark or a line end.
    ///
    /// Reading stops at the line end, so a pipe need not be closed. Spaces are part of the password.
    package init(firstLineOf file: File) throws {
        let raw = try Self.readLine(from: file)
        let line = try raw.withBytes { try Self.decode($0, name: file.name) }
        guard let password = line.withBytes(Password.init(utf8:)) else { throw Self.notText(file.name) }
        guard !password.isEmpty else {
            throw ColdpressError(
                .usage, "The first line of \(file.name) is empty.",
                hint: "Put the password on its first line.")
        }
        self = password
    }

    private enum Encoding {
        case utf8
        case utf16(isBigEndian: Bool)

        /// The encoding that the first bytes show, and the length of its byte-order mark.
        static func of(_ bytes: some Collection<UInt8>) -> (encoding: Encoding, markLength: Int) {
            if bytes.starts(with: [0xFF, 0xFE]) { return (.utf16(isBigEndian: false), 2) }
            if bytes.starts(with: [0xFE, 0xFF]) { return (.utf16(isBigEndian: true), 2) }
            return (.utf8, bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
        }

        /// The length of the line end with which `bytes` close, or 0.
        func lineEnd(of bytes: Slice<UnsafeMutableRawBufferPointer>) -> Int {
            let last = bytes[bytes.endIndex - 1]
            guard case .utf16(let isBigEndian) = self else { return last == 0x0A || last == 0x0D ? 1 : 0 }
            guard bytes.count.isMultiple(of: 2) else { return 0 }
            let before = bytes[bytes.endIndex - 2]
            let (high, low) = isBigEndian ? (before, last) : (last, before)
            return high == 0 && (low == 0x0A || low == 0x0D) ? 2 : 0
        }
    }

    /// Reads a byte at a time, straight into locked memory, which grows as needed.
    private static func readLine(from file: File) throws -> SecretBytes {
        var line = SecretBytes(copying: [])
        var isFinished = false
        while !isFinished {
            guard line.count <= longestLine else {
                throw ColdpressError(
                    .overLimit, "The first line of \(file.name) is longer than \(longestLine.byteSize).",
                    hint: "Check that it is the password file.")
            }
            line = try SecretBytes(capacity: min(max(1024, line.count * 4), longestLine + 1)) {
                [line] buffer in
                line.withBytes { buffer.copyMemory(from: $0) }
                for count in line.count..<buffer.count {
                    let atEnd = try file.read(into: .init(rebasing: buffer[count...count])) == 0
                    let ending =
                        atEnd ? 1 : Encoding.of(buffer[...count]).encoding.lineEnd(of: buffer[...count])
                    isFinished = ending > 0
                    if isFinished { return count + 1 - ending }
                }
                return buffer.count
            }
        }
        return line
    }

    private static func decode(_ raw: UnsafeRawBufferPointer, name: String) throws -> SecretBytes {
        let (encoding, markLength) = Encoding.of(raw)
        let text = raw.dropFirst(markLength)
        guard case .utf16(let isBigEndian) = encoding else {
            guard !text.contains(0) else { throw notText(name) }
            return SecretBytes(copying: text)
        }
        let units = stride(from: markLength, to: raw.count - 1, by: 2).lazy.map { offset in
            let unit = raw.loadUnaligned(fromByteOffset: offset, as: UInt16.self)
            return isBigEndian ? UInt16(bigEndian: unit) : UInt16(littleEndian: unit)
        }
        return try SecretBytes(capacity: text.count * 2) { buffer in
            var count = 0
            let failed = transcode(
                units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: true
            ) {
                buffer[count] = $0
                count += 1
            }
            guard !failed, text.count.isMultiple(of: 2), !buffer[..<count].contains(0) else {
                throw notText(name)
            }
            return count
        }
    }

    private static func notText(_ name: String) -> ColdpressError {
        ColdpressError(
            .usage, "The first line of \(name) is not UTF-8 text, nor UTF-16 with a byte-order mark.",
            hint: "Save it again as plain text in UTF-8.")
    }
}
