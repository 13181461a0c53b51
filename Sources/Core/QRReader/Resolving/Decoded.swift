/// A symbol, with what the search needs to know besides.
struct Decoded: Sendable {
    /// About the clarity at which blurred, noisy codes stop being readable.
    private static let leastClarity = 0.65

    let symbol: Symbol
    let isVouched: Bool
    /// The corners clockwise in the picture, which for a mirrored code is not the symbol's order.
    let quad: Quad

    /// Whether the code read so cleanly that more care could not show a better margin.
    var isEasy: Bool { symbol.correctionUsed < 0.1 && symbol.strain < 0.25 }

    init(_ result: Decoder.Result, quad: Quad, correctionUsed: Double, clarity: Double) {
        let (version, format) = (result.codewords.layout.version, result.codewords.format)
        let murk = ((1 - clarity) / (1 - Self.leastClarity)).clamped(to: 0...1)
        symbol = Symbol(
            bytes: result.content.bytes, eci: result.content.eci,
            hasKanji: result.content.hasKanji, version: version.number, level: format.level,
            corners: (format.isMirrored ? [0, 3, 2, 1] : [0, 1, 2, 3]).map { quad.corners[$0] },
            correctionUsed: correctionUsed, pixelsPerModule: quad.pitch(of: version),
            strain: max(correctionUsed, murk))
        isVouched = result.isVouched
        self.quad = quad
    }
}

extension Quad {
    /// Pixels a module, for a code of `version` that fills this quad.
    func pitch(of version: Version) -> Double { abs(area).squareRoot() / Double(version.size) }
}
