import ColdpressKit

@testable import ColdpressFormat

extension Target {
    /// `K` payloads, key files, and what is inside a key file. The keys are the same in every run, so that a saved
    /// input still opens tomorrow.
    static let locks = Target {
        let age = try AgeLock(setKey: fixedKey(3), file: Array("age-encryption.org/v1\n-> X25519 a\n".utf8))
        let password = SealingKey(source: .password(.pbkdf2, salt: Array(0..<16)), key: fixedKey(1))
        let shares = SealingKey(source: .shares(identifier: 1, needed: 2, total: 3), key: fixedKey(2))
        let family = try FamilyKey(needed: 2, of: 2, title: "Title", holders: ["Anna", "Ben"])
        let fields = family.split.shares.map { Field(0x81, $0.text.utf8) } + [Field(0x03, "Title".utf8)]
        let keys = [
            try SealingKey(password: password, shares: shares),
            try SealingKey(password: password, shares: shares, age: age),
            try SealingKey(password: nil, shares: nil, age: age),
        ]
        let payloads = try keys.map { Payload(sealing: try Plaintext(Sample.document), with: $0).bytes }
        return payloads + [try KeyFile.bytes(of: family, under: password), Field.bytes(of: fields)]
    } run: { bytes in
        _ = try? KeyFile(bytes: bytes, subject: "The input").open(with: fixedKey(1))
        _ = try? KeyFile.key(in: bytes)
        // With its length put right, more of what is mutated reaches the locks.
        var mended = [UInt8(ascii: "K")]
        mended.append(bigEndian: UInt32(max(bytes.count, 5)))
        let payload = try Payload(bytes: mended + bytes.dropFirst(5))
        let source = payload.keySource
        precondition(payload.bytes.dropFirst(5).starts(with: source.encoded.parameters))
        precondition(!source.waysIn.isEmpty)
        let opened = [
            source.passwordSource.flatMap { try? payload.open(with: fixedKey(1), of: $0) },
            source.sharesSource.flatMap { try? payload.open(with: fixedKey(2), of: $0) },
            try? payload.open(with: fixedKey(3)),
        ]
        precondition(opened.allSatisfy { $0 == nil || $0 == Sample.document })
    }

    private static func fixedKey(_ byte: UInt8) -> Key {
        guard let key = Key(SecretBytes(copying: [UInt8](repeating: byte, count: Key.size))) else {
            preconditionFailure("That is a key's size")
        }
        return key
    }
}
