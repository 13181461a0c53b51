/// One square of the pattern in which the kit prints the app. Formats.md defines it, under "The app on paper".
///
/// A browser has no QR reader, and this pattern takes only a few lines to read. Those are in `Web/src/loader`.
package struct Tile: Equatable, Sendable {
    /// Cells along a tile, from the middle of one mark to that of the next.
    package static let side = 48
    /// Cells from the middle of a mark to its edge. The inner half is black.
    package static let markReach = 4
    package static let blockBytes = 212
    package static let wordCount = 55

    /// The kit's name, the tile's place, and a block.
    package let words: [UInt32]

    package init(words: [UInt32]) {
        precondition(words.count == Self.wordCount)
        self.words = words
    }

    /// The start of the hash of the kit's app.
    package var kit: UInt32 { words[0] }
    package var number: Int { Int(words[1] & 4095) }
    /// How many its stream has.
    package var blocks: Int { Int(words[1] >> 12 & 4095) }
    package var pageCount: Int { Int(words[1] >> 24 & 127) }
    /// Whether its stream is the loader, and not the app.
    package var isLoader: Bool { words[1] >> 31 == 1 }

    /// Row by row, 1 for ink. Each corner has a quarter of a mark.
    package var cells: [UInt8] {
        let all = words + [words.reduce(1) { mix($0 ^ $1) }]
        var bits = (0..<Self.dataBits).map { UInt8(all[$0 / 32] >> ($0 % 32) & 1) }
        for check in Self.checks { bits.append(check.dropLast().reduce(0) { $0 ^ bits[$1] }) }
        var cells = (0..<Self.side * Self.side).map {
            Self.isInMark($0, reach: Self.markReach / 2) ? 1 : 0 as UInt8
        }
        for place in Self.places { cells[place.cell] = bits[place.bit] ^ place.mask }
        return cells
    }

    /// Each cell has a level that is above zero for paper, and the further from zero the surer.
    package init?(levels: [Float]) {
        var beliefs = [Float](repeating: 0, count: Self.places.count)
        for place in Self.places {
            beliefs[place.bit] = place.mask == 1 ? -levels[place.cell] : levels[place.cell]
        }
        var told = Self.checks.map { $0.map { _ in Float(0) } }
        for _ in 0..<Self.mostRounds {
            let failures = told.indices.count { !Self.tell(Self.checks[$0], &told[$0], &beliefs) }
            // Half of the checks fail by chance, as for a tile that is read the wrong way up.
            guard 100 * failures <= 42 * Self.checkCount else { break }
            var words = [UInt32](repeating: 0, count: Self.wordCount + 1)
            for bit in 0..<Self.dataBits where beliefs[bit] < 0 { words[bit / 32] |= 1 << (bit % 32) }
            guard words.reduce(1, { mix($0 ^ $1) }) == 0 else { continue }
            self.init(words: words.dropLast())
            return
        }
        return nil
    }

    /// One step of min-sum decoding: a check tells each of its bits what the others make of it. Returns whether it held.
    private static func tell(_ bits: [Int], _ told: inout [Float], _ beliefs: inout [Float]) -> Bool {
        var sign: Float = 0.75
        var (least, next) = (Float.infinity, Float.infinity)
        for (position, bit) in bits.enumerated() {
            beliefs[bit] -= told[position]
            if beliefs[bit] < 0 { sign = -sign }
            next = min(next, max(least, abs(beliefs[bit])))
            least = min(least, abs(beliefs[bit]))
        }
        for (position, bit) in bits.enumerated() {
            told[position] = (beliefs[bit] < 0 ? -sign : sign) * (abs(beliefs[bit]) > least ? least : next)
            beliefs[bit] += told[position]
        }
        return sign > 0
    }

    private static let dataBits = 1792
    private static let checkCount = 448
    private static let mostRounds = 30

    /// For each check, the bits that add up to zero. The last is its own bit of parity.
    private static let checks: [[Int]] = {
        var checks = [[Int]](repeating: [], count: checkCount)
        for edge in 0..<4 * dataBits {
            checks[Int(mix(UInt32(edge)) % UInt32(checkCount / 4)) * 4 + edge % 4].append(edge / 4)
        }
        return checks.enumerated().map { $1 + ($0 == 0 ? [] : [dataBits + $0 - 1]) + [dataBits + $0] }
    }()

    /// The cells outside the marks, each with the bit that it shows and what is added to that.
    private static let places: [(cell: Int, bit: Int, mask: UInt8)] = (0..<side * side)
        .filter { !isInMark($0, reach: markReach) }.enumerated()
        .map { ($1, $0 * 1009 % (dataBits + checkCount), UInt8(mix(UInt32($0 + 65536)) & 1)) }

    private static func isInMark(_ cell: Int, reach: Int) -> Bool {
        [cell % side, cell / side].allSatisfy { ($0 + reach) % side < 2 * reach }
    }
}

/// Stirs a word's bits. All that looks random in a tile comes from this.
func mix(_ word: UInt32) -> UInt32 {
    var word = (word ^ word >> 16) &* 0x7FEB_352D
    word = (word ^ word >> 15) &* 0x846C_A68B
    return word ^ word >> 16
}
