/// Reads one code through a locked grid, with as little effort as will do.
struct Resolver {
    /// For each round of equalising, the blur passes over which the grid then slides: wide at first, when
    /// decisions are poor, then narrow enough to follow a crease.
    private static let slidePasses = [6, 4, 3, 2, 2, 2, 2, 2]
    /// How many times a filter is retrained on its own decisions in one round.
    private static let trainings = 3
    private static let plainSharpening: Float = 0.1
    private static let strongSharpening: Float = 0.3
    /// A quick decode that needed more correction than this is measured again with full effort, so that
    /// what is reported is the code's own margin and not the short cut's.
    private static let remeasureAbove = 0.2

    private let layout: Layout
    private let sampler: Sampler
    private var decoder: Decoder
    private var light: Plane
    private var samples: Samples
    private(set) var grid: Grid
    /// The best estimate so far of each module: positive for dark.
    private(set) var soft: Plane

    init(_ grid: Grid, layout: Layout, sampler: Sampler, vouch: @escaping @Sendable ([UInt8]) -> Bool?) {
        self.grid = grid
        self.layout = layout
        self.sampler = sampler
        decoder = Decoder(layout, vouch: vouch)
        light = grid.light(from: sampler)
        samples = Samples(light: light, trust: layout.inside)
        soft = samples.sharpened(by: Self.plainSharpening)
    }

    /// The soft values, with full confidence in those that corrected blocks have settled.
    var evidence: Plane { soft.combined(with: decoder.known) { $1 != 0 ? 2 * $1 : $0 } }

    mutating func resolve() -> Decoded? {
        if let result = decoder.decode(soft, thorough: false) { return measured(result) }
        resample()
        soft = samples.sharpened(by: Self.strongSharpening)
        for passes in Self.slidePasses where !Task.isCancelled {
            equalise(trainings: Self.trainings)
            if let result = decoder.decode(soft, thorough: true) { return measured(result) }
            slide(passes: passes)
        }
        return nil
    }

    private mutating func resample() {
        samples = Samples(light: light, trust: Blots.trust(in: light, inside: layout.inside))
    }

    private mutating func equalise(trainings: Int) {
        guard let equaliser = Equaliser(samples) else { return }
        for _ in 0..<trainings {
            soft = equaliser.softValues(trainedOn: soft.decisions(given: decoder.known))
        }
        soft = soft.combined(with: samples.trust) { $0 * ($1 + 0.05) }
    }

    private mutating func slide(passes: Int) {
        let decisions = soft.decisions(given: decoder.known)
        grid = grid.slid(toward: decisions, light: light, samples: samples, sampler: sampler, passes: passes)
        light = grid.light(from: sampler)
        resample()
    }

    private mutating func measured(_ result: Decoder.Result) -> Decoded {
        var used = result.correctionUsed(by: soft)
        if used > Self.remeasureAbove {
            slide(passes: 3)
            equalise(trainings: 1)
            used = min(used, result.correctionUsed(by: soft))
        }
        let clarity = samples.clarity(against: decoder.known, inside: layout.inside)
        return Decoded(result, quad: grid.quad, correctionUsed: used, clarity: clarity)
    }
}

/// A symbol, with what the search needs to know besides.
struct Decoded: Sendable {
    /// The clarity at which codes stop being readable.
    private static let leastClarity = 0.6

    let symbol: Symbol
    let isVouched: Bool

    init(_ result: Decoder.Result, quad: Quad, correctionUsed: Double, clarity: Double) {
        let (version, format) = (result.codewords.layout.version, result.codewords.format)
        let murk = ((1 - clarity) / (1 - Self.leastClarity)).clamped(to: 0...1)
        symbol = Symbol(
            bytes: result.content.bytes, text: result.content.text, eci: result.content.eci,
            hasKanji: result.content.hasKanji, version: version.number, level: format.level,
            corners: (format.isMirrored ? [0, 3, 2, 1] : [0, 1, 2, 3]).map { quad.corners[$0] },
            correctionUsed: correctionUsed, pixelsPerModule: quad.pitch(of: version),
            strain: max(correctionUsed, murk))
        isVouched = result.isVouched
    }
}

extension Quad {
    /// Pixels a module, for a code of `version` that fills this quad.
    func pitch(of version: Version) -> Double { abs(area).squareRoot() / Double(version.size) }
}
