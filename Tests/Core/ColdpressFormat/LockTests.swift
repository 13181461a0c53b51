import ColdpressFormat
import TestSupport
import Testing

private let label = FamilyKey.Label(title: "*Keys*", holders: [], day: "2031-04-09")

private func ageLock() throws -> AgeLock {
    try AgeLock(setKey: .random(), file: Array("age-encryption.org/v1\n-> X25519 a\n".utf8))
}

@Test func oneWayInKeepsItsOwnForm() throws {
    let (password, shares) = (try cheapKey(), try SplitKey(.random(), needed: 2, total: 3).sealingKey)
    let keys = [
        try SealingKey(password: password, shares: nil), try SealingKey(password: nil, shares: shares),
        try SealingKey(password: password, shares: shares),
        try SealingKey(password: nil, shares: nil, age: ageLock()),
    ]
    #expect(try keys.map { try seal([1], with: $0).bytes[0] } == Array("PSKK".utf8))
}

@Test func noFlippedBitOfAPayloadWithLocksGivesADocument() throws {
    let (password, shares) = (try cheapKey(), try SplitKey(.random(), needed: 2, total: 3).sealingKey)
    let key = try SealingKey(password: password, shares: shares, age: ageLock())
    let secrets = try [password, shares].map { try #require($0.key) }
    func documents(in bytes: [UInt8]) -> [[UInt8]] {
        guard let payload = try? Payload(bytes: bytes) else { return [] }
        let byLocks = zip([payload.keySource.passwordSource, payload.keySource.sharesSource], secrets).map {
            way, secret in way.flatMap { try? payload.open(with: secret, of: $0) }
        }
        return (byLocks + [try? payload.open(with: key.key), try? payload.open(with: nil)]).compactMap {
            $0?.bytes
        }
    }
    let original = try seal([1, 2, 3], with: key).bytes
    #expect(documents(in: original) == Array(repeating: [1, 2, 3], count: 3))
    for bit in 0..<8 * original.count {
        var bytes = original
        bytes[bit / 8] ^= 1 << (bit % 8)
        #expect(documents(in: bytes).isEmpty, "bit \(bit)")
    }
}

@Test func aPlanHasRoomForEveryMixOfLocks() throws {
    let password = SealingKey(source: .password(.argon2id, salt: Array(0..<16)), key: .random())
    let shares = try SplitKey(.random(), needed: 2, total: 2).sealingKey
    let plaintext = try Plaintext(Document(text: "x", title: ""))
    for mix in 1...7 {
        let (hasPassword, hasShares, age) = (mix & 1 != 0, mix & 2 != 0, mix & 4 != 0 ? try ageLock() : nil)
        let key = try SealingKey(
            password: hasPassword ? password : nil, shares: hasShares ? shares : nil, age: age)
        let room = Locks.room(password: hasPassword, shares: hasShares, age: age)
        let longest = (0..<300).map { _ in Payload(sealing: plaintext, with: key).bytes.count }.max()
        #expect(try #require(longest) <= Payload.longest(sealing: plaintext) + room)
    }
}

@Test func anySufficientSharesGiveAllOfAFamilyKeyAndFewerGiveNothing() throws {
    var random = Seeded(1)
    for total in 2...16 {
        let needed = random.number(in: 2...total)
        let key = try FamilyKey(needed: needed, total: total, label: label)
        let chosen = Array(key.split.shares.shuffled(using: &random).prefix(needed))
        let again = try FamilyKey(shares: chosen, label: label)
        #expect(again.split.shares.map(\.text) == key.split.shares.map(\.text))
        #expect(again.split.secret == key.split.secret)
        #expect(failure { try FamilyKey(shares: Array(chosen.dropLast()), label: label) } == .incomplete)
    }
}

@Test func aKeyFileTellsDamageFromAWrongPassword() throws {
    let password = try cheapKey()
    let secret = try #require(password.key)
    let named = FamilyKey.Label(title: nil, holders: ["Zoë", "`ben`"], day: label.day)
    let key = try FamilyKey(needed: 2, total: 2, label: named)
    let bytes = try KeyFile.bytes(of: key, under: password)
    let file = try KeyFile(bytes: bytes, subject: "It")
    let opened = try file.open(with: secret).family
    #expect(opened.split.shares == key.split.shares && opened.label == named)
    #expect(failure { try file.open(with: .random()) } == .wrongPassword)
    for offset in bytes.indices {
        var damaged = bytes
        damaged[offset] ^= 1
        #expect(failure { try KeyFile(bytes: damaged, subject: "It") } == (offset < 21 ? .usage : .damaged))
    }
}

@Test func aSetDoesNotPassForAKeyFile() throws {
    let password = try cheapKey()
    let secret = try #require(password.key)
    let shares = try FamilyKey(needed: 2, total: 2, label: label).split.shares
    let set = try seal(Field.bytes(of: shares.map { Field(0x81, $0.text.utf8) }), with: password)
    let file = try KeyFile(
        bytes: Array("coldpress family key 1\n".utf8) + set.setID.bytes + set.bytes, subject: "It")
    #expect(failure { try file.open(with: secret) } == .wrongPassword)
}
