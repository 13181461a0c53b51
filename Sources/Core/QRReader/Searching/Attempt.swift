/// One try at reading the code at a placement, by ever more costly ways until one works.
struct Attempt: Sendable {
    enum Outcome: Sendable {
        /// No code's patterns are there.
        case nothing
        /// A code is there, but did not decode.
        case unread(Findings.Failure)
        case read(Placement, Decoded)
    }

    /// With a smaller share of its patterns found, a fit is chance; with the larger, it needs no second try.
    private static let leastCompleteness = 0.4
    private static let goodCompleteness = 0.9

    private let placement: Placement
    private let layout: Layout
    private let sampler: Sampler
    private let reader: Reader

    init(_ placement: Placement, layout: Layout, in pyramid: Pyramid, reader: Reader) {
        self.placement = placement
        self.layout = layout
        self.reader = reader
        sampler = Sampler(
            pyramid, over: placement.quad, size: placement.size, isInverted: placement.isInverted)
    }

    func run() -> Outcome {
        guard !reader.runner.shouldStop(), placement.texture(by: sampler) >= placement.leastTexture else {
            return .nothing
        }

        let quick = placement.isEasy ? quickRead() : nil
        // A seed's corners lead the way to a whole page, so it must be flawless.
        if let quick, quick.isEasy, placement.isProven || quick.symbol.correctionUsed == 0 {
            return outcome(quick)
        }
        let careful = carefulRead()
        if case .read = careful { return careful }
        return quick.map(outcome) ?? careful
    }

    private func quickRead() -> Decoded? {
        let fit = Fit(placement, paper: placement.paper, sparse: true, sampler: sampler)
        guard fit.completeness >= Self.goodCompleteness else { return nil }
        var resolver = resolver(fit.makeGrid())
        return resolver?.glance(equalising: false)
    }

    private func carefulRead() -> Outcome {
        let fit = fullFit()
        guard fit.isSure || fit.completeness >= Self.leastCompleteness else { return .nothing }
        let grid = fit.makeGrid()
        guard var best = resolver(grid) else { return .nothing }
        if let decoded = best.glance(equalising: true) ?? best.study(reader.runner) {
            return outcome(decoded)
        }

        if let traced = Tracer.trace(grid, from: fit.surePlaces, sampler: sampler),
            var other = resolver(traced)
        {
            if let decoded = other.study(reader.runner) { return outcome(decoded) }
            if other.progress > best.progress { best = other }
        }
        return .unread(
            Findings.Failure(
                placement.settled(on: grid.quad), evidence: best.evidence,
                blocksCorrected: best.blocksCorrected, fit: fit))
    }

    private func fullFit() -> Fit {
        let fit = Fit(placement, paper: placement.paper, sampler: sampler)
        guard fit.completeness > 0, fit.completeness < Self.goodCompleteness else { return fit }
        let creased = Fit(placement, paper: .creased, sampler: sampler)
        return creased.surePlaces.count > fit.surePlaces.count ? creased : fit
    }

    private func resolver(_ grid: Grid) -> Resolver? {
        Resolver(grid, at: placement, layout: layout, sampler: sampler, vouch: reader.vouch)
    }

    private func outcome(_ decoded: Decoded) -> Outcome {
        var settled = placement.settled(on: decoded.quad)
        settled.isProven = true
        settled.isEasy = decoded.isEasy
        settled.leastTexture = Placement.leastTextureShare * settled.texture(by: sampler)
        return .read(settled, decoded)
    }
}
