/// Follows the paper: finds a code's finder and alignment patterns one by one, each where those already
/// found predict it, and lays a grid through them.
struct Lock {
    /// Standard deviations, in modules, of an anchor and of a well matched pattern.
    private static let anchorError = 0.6
    private static let matchError = 0.1
    /// The search radius, in modules: so many standard deviations, within these limits.
    private static let searchDoubts = 2.0
    private static let searchRadii = 1.5...5.0
    /// Beyond a crease a pattern can be this many modules from its prediction. So wide a search is
    /// believed only for a match this much better than the least.
    private static let creaseRadius = 4.0
    private static let creaseExcess = 0.2
    /// With no match in this many tries, nothing is there.
    private static let mostOpeningMisses = 7

    let grid: Grid
    /// The share of the patterns that were found; a finder counts as three.
    let completeness: Double

    private struct Landmark {
        let site: Int
        let place: Point
        let isFinder: Bool

        var pattern: Pattern { isFinder ? .finder : .alignment }
        var weight: Double { isFinder ? 3 : 1 }
    }

    init?(_ placement: Placement, sampler: Sampler) {
        let size = placement.size
        let finders = [Point(3.5, 3.5), Point(size - 3.5, 3.5), Point(3.5, size - 3.5)]
        let places =
            finders + placement.version.alignmentCentres.map { Point(Double($0) + 0.5, Double($1) + 0.5) }
        let landmarks = places.indices.map {
            Landmark(site: $0, place: places[$0], isFinder: $0 < finders.count)
        }
        var bend = Bend(sites: places + placement.anchors, size: size, isLoose: placement.isLoose)
        for anchor in placement.anchors.indices {
            bend.measure(.zero, at: places.count + anchor, error: Self.anchorError)
        }

        func find(_ landmark: Landmark, radius: Double, excess: Double) -> Bool {
            let expected = landmark.place + bend.predictions[landmark.site]
            let match = landmark.pattern.search(
                around: expected, radius: radius, view: placement.view, sampler: sampler)
            guard match.score >= landmark.pattern.leastScore + excess else { return false }
            // A weak match may be chance, and must not drag the grid far.
            let error = Self.matchError + 2 * max(0, landmark.pattern.leastScore + 0.15 - match.score)
            bend.measure(match.place - landmark.place, at: landmark.site, error: error)
            return true
        }

        var (waiting, missed) = (landmarks, [Landmark]())
        while let next = waiting.indices.min(by: {
            bend.doubt(at: waiting[$0].site) / waiting[$0].weight < bend.doubt(at: waiting[$1].site)
                / waiting[$1].weight
        }) {
            let landmark = waiting.remove(at: next)
            let radius = (Self.searchDoubts * bend.doubt(at: landmark.site)).clamped(to: Self.searchRadii)
            if find(landmark, radius: radius, excess: 0) { continue }
            if find(landmark, radius: max(radius, Self.creaseRadius), excess: Self.creaseExcess) { continue }
            missed.append(landmark)
            if missed.count == Self.mostOpeningMisses && missed.count + waiting.count == landmarks.count {
                return nil
            }
        }
        missed.removeAll { find($0, radius: Self.searchRadii.lowerBound, excess: 0) }

        completeness = 1 - missed.reduce(0) { $0 + $1.weight } / landmarks.reduce(0) { $0 + $1.weight }
        grid = Grid(size: placement.version.size) { nodes in
            zip(nodes, bend.offsets(at: nodes)).map { placement.view($0 + $1) }
        }
    }
}
