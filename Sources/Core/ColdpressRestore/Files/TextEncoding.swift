/// How a text file's characters are stored, as its first bytes show.
package enum TextEncoding: Equatable, Sendable {
    /// UTF-8, or any older character set that agrees with ASCII.
    case bytes
    case utf16(isBigEndian: Bool)

    /// By the byte-order mark alone.
    package init(markOf head: some Collection<UInt8>) {
        let isMarked = head.starts(with: [0xFF, 0xFE]) || head.starts(with: [0xFE, 0xFF])
        self = isMarked ? .utf16(isBigEndian: head.first == 0xFE) : .bytes
    }

    /// Without a mark, UTF-16 shows by the zeros in its first two characters.
    package init(head: [UInt8]) {
        let zeros = head.prefix(4).map { $0 == 0 }
        let isUnmarked = zeros == [true, false, true, false] || zeros == [false, true, false, true]
        self = isUnmarked ? .utf16(isBigEndian: zeros[0]) : TextEncoding(markOf: head)
    }

    package var unitBytes: Int { self == .bytes ? 1 : 2 }

    /// The code unit that starts at `offset`.
    package func unit(at offset: Int, in bytes: UnsafeRawBufferPointer) -> UInt16 {
        guard case .utf16(let isBigEndian) = self else { return UInt16(bytes[offset]) }
        let unit = bytes.loadUnaligned(fromByteOffset: offset, as: UInt16.self)
        return isBigEndian ? UInt16(bigEndian: unit) : UInt16(littleEndian: unit)
    }

    /// Hands over a text as UTF-8, keeping no copy. Returns false if some of it had to be replaced.
    @discardableResult
    package func transcode(_ bytes: UnsafeRawBufferPointer, into output: (UInt8) -> Void) -> Bool {
        guard self != .bytes else {
            bytes.forEach(output)
            return true
        }
        let units = stride(from: 0, to: bytes.count - 1, by: 2).lazy.map { unit(at: $0, in: bytes) }
        return !Swift.transcode(
            units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: false, into: output)
            && bytes.count.isMultiple(of: 2)
    }

    /// Whether `head` is as free of control characters as text is. A few come from terminals and scanners.
    package func isText(_ head: [UInt8]) -> Bool {
        let units = head.withUnsafeBytes { head in
            (0..<head.count / unitBytes).map { unit(at: $0 * unitBytes, in: head) }
        }
        return units.count { $0 < 0x20 && !(0x09...0x0D).contains($0) && $0 != 0x1A && $0 != 0x1B } * 50
            <= units.count
    }
}
