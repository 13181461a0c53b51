/// A guess that a code of some version lies at some place, good to a few modules.
struct Placement: Sendable {
    /// A code has at least this share of its neighbour's texture, however it has faded.
    static let leastTextureShare: Float = 0.2
    /// Modules of white between the codes of a page: the quiet zone that the standard asks for.
    private static let gutter = 4.0

    let version: Version
    var view: Homography
    let isInverted: Bool
    /// Points, in module coordinates, at which `view` is known to be right.
    var anchors: [Point]
    /// How far from `view` the code may be, away from the anchors.
    var paper = Bend.Paper.curled
    /// Whether the version and the way up come from a code that decoded.
    var isProven = false
    /// Whether they come from timing and version patterns that fit too well for a wrong guess.
    var isClear = false
    /// Whether a sparse fit is likely to be enough, as it was next door.
    var isEasy = true
    /// With less texture than this, the place is blank.
    var leastTexture: Float = 0

    var size: Double { Double(version.size) }
    /// Small codes are cheap to try, and have few patterns to correct a guess by.
    var isSmall: Bool { version.number <= 9 }
    /// The centres of the three finders, in module coordinates.
    var finders: [Point] { [Point(3.5, 3.5), Point(size - 3.5, 3.5), Point(3.5, size - 3.5)] }
    var quad: Quad { Quad(from: 0, to: size).map { view($0) } }

    /// Where the four adjoining codes would be, if this one is part of a page of like codes.
    var neighbours: [Placement] {
        let own = Quad(from: 0, to: size)
        return [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)].map { direction in
            let shift = direction * (size + Self.gutter)
            var neighbour = settled(on: own.map { view($0 + shift) })
            neighbour.anchors = own.corners.filter { ($0 - own.centre).dot(direction) > 0 }.map { $0 - shift }
            return neighbour
        }
    }

    /// This code, now that its corners are known to be at `quad`.
    func settled(on quad: Quad) -> Placement {
        var result = self
        result.view = Homography(from: 0, to: size, onto: quad)
        result.anchors = Quad(from: 0, to: size).corners
        result.paper = .curled
        return result
    }

    /// The usual range of light within a few modules, as a share of that light: a cheap test for a code.
    func texture(by sampler: Sampler) -> Float {
        let spots = 5
        let ranges = (0..<spots * spots).map { spot in
            let place = Point(Double(spot % spots) + 0.5, Double(spot / spots) + 0.5) * (size / Double(spots))
            let axes = view.axes(at: place)
            let light = sampler.light(from: view(place), across: axes.across, down: axes.down, side: 3).values
            return 1 - (light.min() ?? 0) / ((light.max() ?? 0) + 1e-6)
        }
        return ranges.roughQuantile(0.6)
    }
}
