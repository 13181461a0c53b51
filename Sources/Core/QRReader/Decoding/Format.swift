/// What a code says of itself beside its finders, and whether it is seen in a mirror.
struct Format: Equatable {
    let level: CorrectionLevel
    let mask: UInt8
    let isMirrored: Bool

    /// Levels in the order of their two-bit indicators.
    private static let levels: [CorrectionLevel] = [.medium, .low, .high, .quartile]
    private static let words = (0..<32).map { appendingCheckBits(to: $0, generator: 0x537) ^ 0x5412 }

    /// The formats that agree best with both copies in `soft`, best first.
    static func likeliest(_ count: Int, in soft: Plane, size: Int) -> [Format] {
        var scored: [(format: Format, score: Float)] = []
        for isMirrored in [false, true] {
            func value(_ x: Int, _ y: Int) -> Float {
                (isMirrored ? soft[module: y, x] : soft[module: x, y]).clamped(to: -1...1)
            }
            let bits = (0..<15).map { bit in
                bit < 8
                    ? value(8, bit < 6 ? bit : bit + 1) + value(size - 1 - bit, 8)
                    : value(bit == 8 ? 7 : 14 - bit, 8) + value(8, size - 15 + bit)
            }
            for (data, word) in words.enumerated() {
                let score = (0..<15).reduce(0) { $0 + (word >> $1 & 1 == 1 ? bits[$1] : -bits[$1]) }
                let format = Format(level: levels[data >> 3], mask: UInt8(data & 7), isMirrored: isMirrored)
                scored.append((format, score))
            }
        }
        return scored.sorted { $0.score > $1.score }.prefix(count).map { $0.format }
    }
}
