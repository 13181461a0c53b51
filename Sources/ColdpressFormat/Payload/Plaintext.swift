import ColdpressBase

/// A document, compressed and ready to be padded and sealed. Making one needs no password.
package struct Plaintext: Sendable {
    private enum Compression: UInt8 {
        case stored, deflate, lzma2
    }

    /// From this many bytes on, the best settings would take minutes.
    private static let largeBody = 16 << 20
    /// From this many bytes on, it pays to look before trying LZMA2 on what DEFLATE could not shrink.
    private static let slowBody = 1 << 19

    /// The flags, the two lengths and the stored body.
    let bytes: [UInt8]

    package init(_ document: Document) throws(ColdpressError) {
        let body = try document.body()
        let isLarge = body.count >= Self.largeBody
        var best = (compression: Compression.stored, bytes: body)
        if let deflated = Deflate.compress(body, below: body.count, quickly: isLarge) {
            best = (.deflate, deflated)
        }
        let isNoise = best.compression == .stored && body.count >= Self.slowBody && !Self.repeatsItself(body)
        if !isNoise, let packed = LZMA2.compress(body, below: best.bytes.count, quickly: isLarge) {
            best = (.lzma2, packed)
        }
        var header = [best.compression.rawValue]
        header.append(bigEndian: UInt32(best.bytes.count))
        header.append(bigEndian: UInt32(body.count))
        bytes = header + best.bytes
    }

    /// Whether a long passage comes twice, as two copies of a photo in a folder do. DEFLATE cannot see that far.
    ///
    /// It compares the eight bytes after each marker byte, which picks the same places in both copies.
    private static func repeatsItself(_ body: [UInt8]) -> Bool {
        var seen = Set<UInt64>()
        return body.withUnsafeBytes { body in
            (0..<body.count - 10).contains { offset in
                body[offset] == 0xC5 && body[offset + 1] < 0x40
                    && !seen.insert(body.loadUnaligned(fromByteOffset: offset + 2, as: UInt64.self)).inserted
            }
        }
    }

    /// The document in a plaintext that is followed by any padding.
    package static func document(in padded: ArraySlice<UInt8>) throws(ColdpressError) -> Document {
        var reader = ByteReader(padded, subject: "The plaintext")
        let flags = try reader.integer(UInt8.self)
        guard let compression = Compression(rawValue: flags) else {
            throw .unknown("plaintext flags 0x\([flags].hex)")
        }
        let storedLength = Int(try reader.integer(UInt32.self))
        let length = Int(try reader.integer(UInt32.self))
        guard length <= Limits.documentBytes else {
            throw ColdpressError(
                .overLimit,
                "The document claims \(length.counting("byte")); the limit is \(Limits.documentBytes.byteSize).",
                hint: "coldpress never writes such a set, so find out what made this one.")
        }
        let stored = try reader.bytes(storedLength)
        let body: ArraySlice<UInt8>? =
            switch compression {
            case .stored: storedLength == length ? stored : nil
            case .deflate: Deflate.decompress(stored, length: length)?[...]
            case .lzma2: LZMA2.decompress(stored, length: length)?[...]
            }
        guard let body else {
            throw .malformed("The document does not unpack to the \(length.counting("byte")) that it claims.")
        }
        return try Document(body: body)
    }
}
