/// One SLIP-39 share: a piece of a secret, and how many such pieces are needed.
package struct Share: Sendable, Equatable {
    /// The words in a share of a 256-bit key.
    package static let keyWords = 33
    private static let bitsPerWord = 10
    private static let headerWords = 4
    /// The words in a share of the shortest secret that the standard allows, 128 bits.
    static let fewestWords = 20

    /// What all the shares of one secret have in common.
    struct Family: Hashable {
        let identifier: UInt16
        let isExtendable: Bool
        let iterationExponent: Int
        let groupsNeeded: Int
        let groupCount: Int
    }

    let family: Family
    let group: Int
    /// From 0.
    let member: Int
    /// How many shares of this one's group restore it.
    package let needed: Int
    let value: SecretBytes

    /// Fifteen random bits that tell the shares of one secret from those of another.
    package var identifier: UInt16 { family.identifier }
    /// From 1, as a key sheet prints it.
    package var number: Int { member + 1 }

    /// Swift cannot wipe these, so ask only in order to print them.
    package var words: [String] {
        var bits = Bits()
        defer { wipe(&bits.values) }
        bits.append(Int(identifier), count: 15)
        bits.append(family.isExtendable ? 1 : 0, count: 1)
        for nibble in [
            family.iterationExponent, group, family.groupsNeeded - 1, family.groupCount - 1, member,
            needed - 1,
        ] { bits.append(nibble, count: 4) }
        let valueWords = (value.count * 8).dividedRoundingUp(by: Self.bitsPerWord)
        bits.append(0, count: valueWords * Self.bitsPerWord - value.count * 8)
        value.withBytes { for byte in $0 { bits.append(Int(byte), count: 8) } }
        let body = (0..<Self.headerWords + valueWords).map { _ in bits.next(Self.bitsPerWord) }
        return (body + ShareChecksum.closing(body, isExtendable: family.isExtendable)).map {
            WordList.words[$0]
        }
    }

    /// What a key sheet's QR code holds.
    package var text: String { words.joined(separator: " ") }
}

extension Share {
    /// Parses exactly one share of any length. `ShareText` finds shares amid other text, and explains typos.
    package init(text: String) throws(ColdpressError) {
        var words = text.split(whereSeparator: { $0.isWhitespace }).map { WordList.index(of: $0.utf8) ?? -1 }
        defer { wipe(&words) }
        guard !words.contains(-1), let share = Share(wordIndices: words) else {
            throw ColdpressError(.damaged, .notAShare)
        }
        self = share
    }

    /// Nil unless the length, the checksum, the padding and the header are all right.
    init?(wordIndices words: [Int]) {
        guard words.count >= Self.fewestWords else { return nil }
        let isExtendable = words[1] & 0x10 != 0
        guard ShareChecksum.syndrome(of: words, isExtendable: isExtendable) == 0 else { return nil }

        var bits = Bits()
        defer { wipe(&bits.values) }
        for word in words.dropLast(ShareChecksum.wordCount) { bits.append(word, count: Self.bitsPerWord) }
        let identifier = UInt16(bits.next(16) >> 1)
        let nibbles = (0..<6).map { _ in bits.next(4) }
        family = Family(
            identifier: identifier, isExtendable: isExtendable, iterationExponent: nibbles[0],
            groupsNeeded: nibbles[2] + 1, groupCount: nibbles[3] + 1)
        (group, member, needed) = (nibbles[1], nibbles[4], nibbles[5] + 1)

        let padding = bits.remaining % 16  // a secret is an even number of bytes
        guard padding <= 8, bits.next(padding) == 0, family.groupsNeeded <= family.groupCount else {
            return nil
        }
        value = SecretBytes(capacity: bits.remaining / 8) { value in
            for offset in value.indices { value[offset] = UInt8(bits.next(8)) }
            return value.count
        }
    }
}

/// A queue of bits, most significant first.
private struct Bits {
    var values: [UInt8] = []
    private var position = 0

    /// Room for a key's share, so that growing leaves no copy behind.
    init() { values.reserveCapacity(512) }

    var remaining: Int { values.count - position }

    mutating func append(_ value: Int, count: Int) {
        for shift in (0..<count).reversed() { values.append(UInt8(value >> shift & 1)) }
    }

    mutating func next(_ count: Int) -> Int {
        position += count
        return values[position - count..<position].reduce(0) { $0 << 1 | Int($1) }
    }
}

extension WordList {
    private static let prefixLetters = 4
    private static let indices = Dictionary(uniqueKeysWithValues: zip(words.map { key(for: $0.utf8) }, 0...))

    /// The word that starts with the same four letters, in either case.
    static func index(of letters: some Collection<UInt8>) -> Int? {
        indices[key(for: letters)]
    }

    private static func key(for letters: some Collection<UInt8>) -> UInt32 {
        letters.prefix(prefixLetters).reduce(0) { $0 << 8 | UInt32($1 | 0x20) }
    }
}
