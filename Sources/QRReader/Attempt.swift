/// What came of trying to read a code at one placement.
enum Attempt: Sendable {
    /// No code's patterns are there.
    case nothing
    /// A code is there, as `Placement` now says more exactly, but did not decode.
    case unread(Placement, evidence: Plane, completeness: Double)
    case read(Placement, Decoded)

    /// With a smaller share of its patterns found, a lock is chance.
    private static let leastCompleteness = 0.4

    init(
        _ placement: Placement, layout: Layout, in pyramid: Pyramid,
        vouch: @escaping @Sendable ([UInt8]) -> Bool?
    ) {
        let sampler = Sampler(
            pyramid, over: placement.quad, size: placement.size, isInverted: placement.isInverted)
        guard let lock = Lock(placement, sampler: sampler), lock.completeness >= Self.leastCompleteness,
            lock.grid.quad.isConvex
        else {
            self = .nothing
            return
        }
        var resolver = Resolver(lock.grid, layout: layout, sampler: sampler, vouch: vouch)
        if let decoded = resolver.resolve() {
            self = .read(placement.settled(on: resolver.grid.quad), decoded)
        } else {
            self = .unread(
                placement.settled(on: lock.grid.quad), evidence: resolver.evidence,
                completeness: lock.completeness)
        }
    }
}
