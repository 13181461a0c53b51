import ColdpressFormat
import TestSupport
import Testing

/// Noise is stored, a short pattern goes to LZMA2, and noise that comes twice is found across pieces.
@Test(arguments: [(0, 1), (700_000, 1), (300_000, 2), (3, 100_000)], [1000, 1 << 16])
func aDocumentInPiecesIsSealedAsIfItWereWhole(content: (noise: Int, times: Int), pieceSize: Int) throws {
    var random = Seeded(content.noise)
    let bytes = Array(repeatElement(random.bytes(content.noise), count: content.times).joined())
    let whole = Document(bytes: bytes, kind: .file, path: "file")
    var pieced = Document(bytes: [], kind: .file, path: "file")
    for piece in bytes.chunks(of: pieceSize) { pieced.pieces.append(Array(piece), deflating: true) }
    #expect(pieced == whole)
    #expect(pieced.isBlank == bytes.isEmpty)

    let plaintext = try Plaintext(pieced)
    #expect(plaintext.count < content.noise + 1000)
    let key = try cheapKey()
    let payload = Payload(sealing: plaintext, with: key)
    #expect(try payload.open(with: key.key) == whole)
    #expect(try pieced.bodyDigest == sha256(whole.body()))
    #expect(payload.opens(to: pieced.bodyDigest, with: key.key))
}

@Test(arguments: [1, 100_000])
func aPayloadOpensToNoOtherDocument(length: Int) throws {
    let document = Document(bytes: .init(repeating: 7, count: length), kind: .file, path: "file")
    let key = try cheapKey()
    let payload = Payload(sealing: try Plaintext(document), with: key)
    let changes: [(inout Document) -> Void] = [
        { $0.bytes[length - 1] = 8 }, { $0.bytes.removeLast() }, { $0.title = "other" }, { $0.mode = 0o600 },
        { $0.title = String(repeating: "too long", count: 1000) },
    ]
    for change in changes {
        var other = document
        change(&other)
        #expect(!payload.opens(to: other.bodyDigest, with: key.key))
    }
    #expect(!payload.opens(to: document.bodyDigest, with: .random()))
    #expect(payload.opens(to: document.bodyDigest, with: key.key))
}

@Test(arguments: [1, 1 << 16, (1 << 17) + 1])
func onlyAWholeStreamOfTheRightLengthUnpacks(length: Int) throws {
    let bytes = (0..<length).map { UInt8($0 % 251) }
    var deflated: [UInt8] = []
    #expect(Deflate.compress([bytes], quickly: false) { deflated += $0 })
    let packed = try #require(LZMA2.compress(Pieces([bytes]), below: length + 99, quickly: false)).whole
    let methods: [([UInt8], (ArraySlice<UInt8>, Int) -> [UInt8]?)] = [
        (deflated, Deflate.decompress(_:length:)), (packed, LZMA2.decompress(_:length:)),
    ]
    for (stream, unpack) in methods {
        #expect(unpack(stream[...], length) == bytes)
        #expect(unpack(stream[...], length - 1) == nil)
        #expect(unpack(stream[...], length + 1) == nil)
        #expect(unpack(stream.dropLast(), length) == nil)
        #expect(unpack((stream + [0])[...], length) == nil)
        #expect(unpack([], length) == nil)
    }
}
