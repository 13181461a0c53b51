/// One of the forty sizes of QR code, and the facts that ISO/IEC 18004 gives for it.
struct Version: Sendable, Equatable {
    static let all = (1...40).map(Version.init)

    let number: Int

    private init(_ number: Int) { self.number = number }

    /// Modules along one side.
    var size: Int { modules(ofVersion: number) }

    /// The rows, and the columns, on which alignment patterns are centred.
    var alignmentLines: [Int] {
        guard number > 1 else { return [] }
        let gaps = number / 7 + 1
        // Gaps are even and equal, but for the first. Version 32 alone rounds its gap down.
        let gap = number == 32 ? 26 : (size - 13 + 2 * gaps - 1) / (2 * gaps) * 2
        return [6] + (0..<gaps).reversed().map { size - 7 - $0 * gap }
    }

    /// The middle modules of the alignment patterns: every crossing of those lines that no finder takes.
    var alignmentCentres: [(x: Int, y: Int)] {
        let lines = alignmentLines
        return lines.flatMap { y in lines.map { (x: $0, y: y) } }.filter { x, y in
            !(min(x, y) == 6 && (x == y || max(x, y) == size - 7))
        }
    }

    /// The modules that spell the version beside the top-right finder, from version 7 on. Their mirror
    /// image stands beside the bottom-left one.
    var versionModules: [(x: Int, y: Int, isDark: Bool)] {
        guard number >= 7 else { return [] }
        let word = appendingCheckBits(to: number, generator: 0x1F25)
        return (0..<18).map { (size - 11 + $0 % 3, $0 / 3, word >> $0 & 1 == 1) }
    }

    /// How many Reed-Solomon blocks there are at `level`, and the check bytes in each.
    func blocks(at level: CorrectionLevel) -> (count: Int, checkBytes: Int) {
        let row = Self.blockTable[number - 1]
        return switch level {
        case .low: (row[0], row[1])
        case .medium: (row[2], row[3])
        case .quartile: (row[4], row[5])
        case .high: (row[6], row[7])
        }
    }

    /// A row a version: blocks and check bytes for L, then M, Q and H.
    private static let blockTable: [[Int]] = [
        [1, 7, 1, 10, 1, 13, 1, 17], [1, 10, 1, 16, 1, 22, 1, 28],
        [1, 15, 1, 26, 2, 18, 2, 22], [1, 20, 2, 18, 2, 26, 4, 16],
        [1, 26, 2, 24, 4, 18, 4, 22], [2, 18, 4, 16, 4, 24, 4, 28],
        [2, 20, 4, 18, 6, 18, 5, 26], [2, 24, 4, 22, 6, 22, 6, 26],
        [2, 30, 5, 22, 8, 20, 8, 24], [4, 18, 5, 26, 8, 24, 8, 28],
        [4, 20, 5, 30, 8, 28, 11, 24], [4, 24, 8, 22, 10, 26, 11, 28],
        [4, 26, 9, 22, 12, 24, 16, 22], [4, 30, 9, 24, 16, 20, 16, 24],
        [6, 22, 10, 24, 12, 30, 18, 24], [6, 24, 10, 28, 17, 24, 16, 30],
        [6, 28, 11, 28, 16, 28, 19, 28], [6, 30, 13, 26, 18, 28, 21, 28],
        [7, 28, 14, 26, 21, 26, 25, 26], [8, 28, 16, 26, 20, 30, 25, 28],
        [8, 28, 17, 26, 23, 28, 25, 30], [9, 28, 17, 28, 23, 30, 34, 24],
        [9, 30, 18, 28, 25, 30, 30, 30], [10, 30, 20, 28, 27, 30, 32, 30],
        [12, 26, 21, 28, 29, 30, 35, 30], [12, 28, 23, 28, 34, 28, 37, 30],
        [12, 30, 25, 28, 34, 30, 40, 30], [13, 30, 26, 28, 35, 30, 42, 30],
        [14, 30, 28, 28, 38, 30, 45, 30], [15, 30, 29, 28, 40, 30, 48, 30],
        [16, 30, 31, 28, 43, 30, 51, 30], [17, 30, 33, 28, 45, 30, 54, 30],
        [18, 30, 35, 28, 48, 30, 57, 30], [19, 30, 37, 28, 51, 30, 60, 30],
        [19, 30, 38, 28, 53, 30, 63, 30], [20, 30, 40, 28, 56, 30, 66, 30],
        [21, 30, 43, 28, 59, 30, 70, 30], [22, 30, 45, 28, 62, 30, 74, 30],
        [24, 30, 47, 28, 65, 30, 77, 30], [25, 30, 49, 28, 68, 30, 81, 30],
    ]
}

/// The BCH codeword for `value`: its bits, then their remainder on division by `generator`.
func appendingCheckBits(to value: Int, generator: Int) -> Int {
    let shifted = value << (Int.bitWidth - 1 - generator.leadingZeroBitCount)
    var remainder = shifted
    while remainder.leadingZeroBitCount <= generator.leadingZeroBitCount {
        remainder ^= generator << (generator.leadingZeroBitCount - remainder.leadingZeroBitCount)
    }
    return shifted | remainder
}
