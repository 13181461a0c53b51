import ColdpressKit

/// A small set that is the same in every run, so that a saved input means the same tomorrow.
enum Sample {
    static let document = Document(
        bytes: Array(String(repeating: "Every byte comes back. ", count: 12).utf8), kind: .file,
        title: "Title",
        path: "folder/name.txt", mode: 0o640, modifiedAt: Timestamp(seconds: 1 << 31),
        createdAt: Timestamp(seconds: -1))

    /// An unencrypted payload around `plaintext`, with no padding.
    static func payload(of plaintext: [UInt8]) throws -> Payload {
        var bytes = [UInt8(ascii: "N")]
        bytes.append(bigEndian: UInt32(plaintext.count + 5))
        return try Payload(bytes: bytes + plaintext)
    }

    static func payload() throws -> Payload {
        let body = try document.body()
        var plaintext: [UInt8] = [0]
        for _ in 1...2 { plaintext.append(bigEndian: UInt32(body.count)) }
        return try payload(of: plaintext + body)
    }

    /// Three stripes over four pages.
    static func codes() throws -> CodeSet {
        let payload = try payload()
        let cut = try Cut(
            dataCodes: payload.bytes.count.dividedRoundingUp(by: 24), allCodes: 24, stripes: 3, rows: 2,
            columns: 3,
            shardLength: 24)
        return CodeSet(payload, cut: cut)
    }

    static func lines(of bytes: [UInt8]) throws -> [String] {
        var reader = TextLines(name: "the input")
        return try reader.add(bytes) + reader.finish()
    }
}
