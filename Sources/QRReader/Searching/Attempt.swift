/// One try at reading the code at a placement, by ever more costly ways until one works.
struct Attempt: Sendable {
    enum Outcome: Sendable {
        /// No code's patterns are there.
        case nothing
        /// A code is there, but did not decode.
        case unread(Findings.Failure)
        case read(Placement, Decoded)
    }

    /// With a smaller share of its patterns found, a lock is chance; with the larger, it needs no second try.
    private static let leastCompleteness = 0.4
    private static let goodCompleteness = 0.9

    private let placement: Placement
    private let layout: Layout
    private let sampler: Sampler
    private let vouch: @Sendable ([UInt8]) -> Bool?

    init(
        _ placement: Placement, layout: Layout, in pyramid: Pyramid,
        vouch: @escaping @Sendable ([UInt8]) -> Bool?
    ) {
        self.placement = placement
        self.layout = layout
        self.vouch = vouch
        sampler = Sampler(
            pyramid, over: placement.quad, size: placement.size, isInverted: placement.isInverted)
    }

    func run() -> Outcome {
        guard !Task.isCancelled, placement.texture(by: sampler) >= placement.leastTexture else {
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
        let lock = Lock(placement, paper: placement.paper, sparse: true, sampler: sampler)
        guard lock.completeness >= Self.goodCompleteness else { return nil }
        var resolver = resolver(lock.makeGrid())
        return resolver?.glance(equalising: false)
    }

    private func carefulRead() -> Outcome {
        let lock = fullLock()
        guard lock.isSure || lock.completeness >= Self.leastCompleteness else { return .nothing }
        let grid = lock.makeGrid()
        guard var best = resolver(grid) else { return .nothing }
        if let decoded = best.glance(equalising: true) ?? best.study() { return outcome(decoded) }

        if let traced = Tracer.trace(grid, from: lock.surePlaces, sampler: sampler),
            var other = resolver(traced)
        {
            if let decoded = other.study() { return outcome(decoded) }
            if other.progress > best.progress { best = other }
        }
        return .unread(
            Findings.Failure(
                placement.settled(on: grid.quad), evidence: best.evidence,
                blocksCorrected: best.blocksCorrected, lock: lock))
    }

    private func fullLock() -> Lock {
        let lock = Lock(placement, paper: placement.paper, sampler: sampler)
        guard lock.completeness > 0, lock.completeness < Self.goodCompleteness else { return lock }
        let creased = Lock(placement, paper: .creased, sampler: sampler)
        return creased.surePlaces.count > lock.surePlaces.count ? creased : lock
    }

    private func resolver(_ grid: Grid) -> Resolver? {
        Resolver(grid, at: placement, layout: layout, sampler: sampler, vouch: vouch)
    }

    private func outcome(_ decoded: Decoded) -> Outcome {
        var settled = placement.settled(on: decoded.quad)
        settled.isProven = true
        settled.isEasy = decoded.isEasy
        settled.leastTexture = Placement.leastTextureShare * settled.texture(by: sampler)
        return .read(settled, decoded)
    }
}
