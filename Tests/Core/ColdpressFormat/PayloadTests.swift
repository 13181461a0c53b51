import ColdpressFormat
import TestSupport
import Testing

@Test func documentsRoundTrip() throws {
    var random = Seeded(1)
    let key = try cheapKey()
    for trial in 0..<120 {
        let alphabet = UInt8([1, 4, 255][trial % 3])
        let document = Document(
            bytes: random.bytes(trial < 3 ? trial : random.number(in: 0...9000)).map { $0 % alphabet },
            kind: Document.Kind.all[trial / 3 % 3], title: [nil, "", "Ключи 鍵"][trial / 9 % 3],
            path: [nil, "a/b.txt", Path(bytes: [0xFF, 0x0A]), "x"][trial % 4],
            mode: trial % 5 == 0 ? nil : UInt16(random.number(in: 0...0o777)),
            modifiedAt: Timestamp(
                seconds: Int64(truncatingIfNeeded: random.next()), nanoseconds: UInt32(trial)),
            createdAt: trial % 2 == 0 ? nil : .now)
        let sealing = trial % 7 == 0 ? .unencrypted : key
        let plaintext = try Plaintext(document)
        let payload = Payload(sealing: plaintext, with: sealing)
        #expect(payload.bytes.count <= Payload.longest(sealing: plaintext))
        #expect(try Payload(bytes: payload.bytes).open(with: sealing.key) == document)
    }
}

@Test func flippingAnyBitIsCaught() throws {
    let key = try cheapKey()
    let payload = try seal(Array("a secret".utf8), with: key)
    for bit in 0..<payload.bytes.count * 8 {
        var bytes = payload.bytes
        bytes[bit / 8] ^= 1 << (bit % 8)
        #expect(failure { try Payload(bytes: bytes).open(with: key.key) } != nil, "bit \(bit)")
    }
}

@Test func aKeyOpensOnlyWhatItSealed() throws {
    let key = try cheapKey()
    #expect(failure { try seal([1], with: key).open(with: .random()) } == .wrongPassword)
    #expect(failure { try seal([1], with: key).open(with: nil) } == .wrongPassword)
    #expect(failure { try seal([1]).open(with: key.key) } == .wrongPassword)
}

/// The padding is drawn from the system's generator. Both bounds are more than seven deviations out.
@Test(arguments: [1, 100])
func shortSecretsHaveOneDistributionOfSizes(length: Int) throws {
    var random = Seeded(length)
    let key = try cheapKey()
    let plaintext = try Plaintext(
        Document(
            bytes: random.bytes(length), kind: .file, path: "recovery-codes-for-the-bank.txt", mode: 0o600,
            modifiedAt: .now, createdAt: .now))
    var counts: [Int: Int] = [:]
    for _ in 0..<65 * 300 { counts[Payload(sealing: plaintext, with: key).bytes.count, default: 0] += 1 }
    #expect(counts.keys.sorted() == Array(53 + 256...53 + 256 + 64))
    #expect(counts.values.allSatisfy { (170...440).contains($0) })
}

/// The padding is drawn from the system's generator. The odds of missing either end are below 1 in 10^13.
@Test(arguments: [(257, 320, 320), (993, 1024, 1024), (4097, 4300, 4352), (8705, 9216, 9216)])
func manyBackupsTellOnlyTheRoundedSize(short: Int, long: Int, rounded: Int) {
    let spread = max(64, rounded / 50)
    for count in [short, long] {
        let sizes = Set(
            (0..<32 * spread).map { _ in
                var plaintext = [UInt8](repeating: 0, count: count)
                Padding.pad(&plaintext)
                return plaintext.count
            })
        #expect((sizes.min(), sizes.max()) == (rounded, rounded + spread))
    }
}

@Test func aDistantRepeatIsStoredOnce() throws {
    var random = Seeded(5)
    let photo = random.bytes(300_000)
    let payload = try seal(photo + photo)
    #expect(payload.bytes.count < 320_000)
    #expect(try payload.open(with: nil).bytes == photo + photo)
}

@Test(arguments: [("../../etc/passwd", "etc/passwd"), ("/a/./b", "a/b"), ("a\0/b", "a"), ("..", nil)])
func storedPathsStayInside(path: String, kept: String?) {
    #expect(Document(bytes: [], kind: .file, path: Path(path)).name == kept)
}
