/// Follows the paper: finds a code's finder and alignment patterns one by one, each where those already
/// found predict it, and lays a grid through them.
struct Lock {
    /// Standard deviations, in modules, of an anchor and of a well matched pattern.
    private static let anchorError = 0.6
    private static let matchError = 0.1
    /// A match this much better than a pattern's least is beyond doubt.
    private static let sureExcess = 0.17
    /// Search radii, in modules. Most patterns are within the first, so that is tried before the others.
    private static let nearRadius = 1.0
    private static let usualRadius = 1.5
    private static let wideRadii = 4.0...7.0
    /// A wider search meets more chance matches, so for each module that a match lies from its prediction,
    /// beyond what was expected, it must be this much better.
    private static let excessPerModule = 0.1
    /// With no match in this many tries, nothing is there.
    private static let mostOpeningMisses = 7

    private struct Landmark {
        let site: Int
        let place: Point
        let isFinder: Bool

        var pattern: Pattern { isFinder ? .finder : .alignment }
        var weight: Double { isFinder ? 3 : 1 }
    }

    private let placement: Placement
    private let sampler: Sampler
    private var bend: Bend
    /// The share of the patterns that were found; a finder counts as three.
    private(set) var completeness = 0.0
    /// The patterns that were found beyond doubt, in module coordinates.
    private(set) var surePlaces: [Point] = []

    /// A `sparse` lock uses only nine or so patterns, which is enough on flat paper.
    init(_ placement: Placement, paper: Bend.Paper, sparse: Bool = false, sampler: Sampler) {
        let size = placement.size
        let lines = placement.version.alignmentLines
        let skipped = sparse ? lines.dropFirst().dropLast().filter { $0 != lines[lines.count / 2] } : []
        let alignments = placement.version.alignmentCentres.filter {
            !skipped.contains($0) && !skipped.contains($1)
        }
        let finders = [Point(3.5, 3.5), Point(size - 3.5, 3.5), Point(3.5, size - 3.5)]
        let places = finders + alignments.map { Point(Double($0) + 0.5, Double($1) + 0.5) }

        self.placement = placement
        self.sampler = sampler
        bend = Bend(sites: places + placement.anchors, size: size, paper: paper)
        for anchor in placement.anchors.indices {
            bend.measure(.zero, at: places.count + anchor, error: Self.anchorError)
        }
        follow(places.indices.map { Landmark(site: $0, place: places[$0], isFinder: $0 < finders.count) })
    }

    /// Takes points from module coordinates to the picture.
    func locate(_ points: [Point]) -> [Point] {
        zip(points, bend.offsets(at: points)).map { placement.view($0 + $1) }
    }

    func makeGrid() -> Grid { Grid(size: placement.version.size, locate: locate) }

    /// Takes the best predicted landmark first. Those missed get another turn once others have been found.
    private mutating func follow(_ landmarks: [Landmark]) {
        let total = landmarks.reduce(0) { $0 + $1.weight }
        var (missed, found) = (landmarks, 0.0)
        for _ in 0..<2 {
            var waiting = missed
            missed = []
            while let next = waiting.indices.min(by: { doubt(of: waiting[$0]) < doubt(of: waiting[$1]) }) {
                let landmark = waiting.remove(at: next)
                if find(landmark) { found += landmark.weight } else { missed.append(landmark) }
                completeness = found / total
                if completeness == 0 && missed.count == min(Self.mostOpeningMisses, landmarks.count) {
                    return
                }
            }
        }
    }

    private func doubt(of landmark: Landmark) -> Double { bend.doubt(at: landmark.site) / landmark.weight }

    private mutating func find(_ landmark: Landmark) -> Bool {
        let (expected, doubt) = (
            landmark.place + bend.predictions[landmark.site], bend.doubt(at: landmark.site)
        )
        var best: (match: Pattern.Match, excess: Double)?
        for radius in [Self.nearRadius, Self.usualRadius, (2.5 * doubt).clamped(to: Self.wideRadii)] {
            let match = landmark.pattern.search(
                around: expected, radius: radius, view: placement.view, sampler: sampler)
            let surprise = max(0, (match.place - expected).length - Self.usualRadius) / (1 + doubt)
            let excess =
                match.score - landmark.pattern.leastScore - min(Self.excessPerModule * surprise, 0.22)
            if excess > best?.excess ?? 0 { best = (match, excess) }
            if excess >= Self.sureExcess && match.isPeak { break }
        }
        guard let (match, excess) = best else { return false }
        // A weak match may be chance, and must not drag the grid far.
        let weakness = max(0, landmark.pattern.leastScore + Self.sureExcess - match.score)
        bend.measure(match.place - landmark.place, at: landmark.site, error: Self.matchError + 2 * weakness)
        if excess >= Self.sureExcess { surePlaces.append(landmark.place) }
        return true
    }
}
