/// A document, compressed and ready to be padded and sealed. Making one needs no password.
package struct Plaintext: Sendable {
    private enum Compression: UInt8 {
        case stored, deflate, lzma2
    }

    /// From this many bytes on, the best settings would take minutes.
    private static let largeBody = 16 << 20
    /// From this many bytes on, it pays to look before trying LZMA2 on what DEFLATE could not shrink.
    private static let slowBody = 1 << 19

    /// The flags and the two lengths, then the stored body. They stay apart, so that no large content is copied.
    private let pieces: Pieces

    package var count: Int { pieces.length }

    package init(_ document: Document) throws(ColdpressError) {
        let body = try document.pieces.after(document.fields())
        let (compression, stored) = Self.shortest(body)
        var header = [compression.rawValue]
        header.append(bigEndian: UInt32(stored.length))
        header.append(bigEndian: UInt32(body.length))
        pieces = stored.after(header)
    }

    /// With room for the padding.
    func bytes() -> [UInt8] { pieces.joined(withRoomFor: Padding.longest(count)) }

    /// DEFLATE seldom wins, so at first it is only measured. That keeps one compressed body in memory, not two.
    private static func shortest(_ body: Pieces) -> (Compression, Pieces) {
        let length = body.length
        let isLarge = length >= largeBody
        var deflatedLength = 0
        let shrinks =
            Deflate.compress(body, quickly: isLarge) { deflatedLength += $0.count } && deflatedLength < length
        let isNoise = !shrinks && length >= slowBody && !repeatsItself(body)
        if !isNoise,
            let packed = LZMA2.compress(body, below: shrinks ? deflatedLength : length, quickly: isLarge)
        {
            return (.lzma2, packed)
        }
        guard shrinks else { return (.stored, body) }
        var deflated = Pieces()
        let isWhole = Deflate.compress(body, quickly: isLarge) { deflated.append(Array($0)) }
        return isWhole ? (.deflate, deflated) : (.stored, body)
    }

    /// Whether a long passage comes twice, as two copies of a photo in a folder do. DEFLATE cannot see that far.
    ///
    /// It compares the eight bytes after each marker byte, which picks the same places in both copies.
    private static func repeatsItself(_ body: Pieces) -> Bool {
        var seen = Set<UInt64>()
        return body.contains { piece in
            piece.withUnsafeBytes { bytes in
                (0..<max(0, bytes.count - 10)).contains { offset in
                    bytes[offset] == 0xC5 && bytes[offset + 1] < 0x40
                        && !seen.insert(bytes.loadUnaligned(fromByteOffset: offset + 2, as: UInt64.self))
                            .inserted
                }
            }
        }
    }

    /// The document in a plaintext that is followed by any padding.
    package static func document(in padded: ArraySlice<UInt8>) throws(ColdpressError) -> Document {
        var body: [UInt8] = []
        try unpack(padded) { piece, length in
            body.reserveCapacity(length)
            body += piece
        }
        return try Document(takingBody: &body)
    }

    /// Hands the body over piece by piece, each time with the length of the whole.
    static func unpack(_ padded: ArraySlice<UInt8>, to output: (ArraySlice<UInt8>, _ length: Int) -> Void)
        throws(ColdpressError)
    {
        var reader = ByteReader(padded)
        let flags = try reader.integer(UInt8.self)
        guard let compression = Compression(rawValue: flags) else {
            throw .unknown(.plaintextFlags(flags: [flags].hex))
        }
        let (storedLength, claimed) = try (reader.integer(UInt32.self), reader.integer(UInt32.self))
        guard claimed <= Limits.documentBytes else {
            throw ColdpressError(
                .overLimit, .claimsTooMuch(bytes: claimed, limit: Limits.documentBytes.byteSize))
        }
        let (stored, length) = (try reader.bytes(storedLength), Int(claimed))
        let isWhole =
            switch compression {
            case .stored: stored.count == length
            case .deflate: Deflate.decompress(stored, length: length) { output($0, length) }
            case .lzma2: LZMA2.decompress(stored, length: length) { output($0, length) }
            }
        guard isWhole else { throw .malformed(.unpacksWrongly(bytes: claimed)) }
        if compression == .stored { output(stored, length) }
    }
}
