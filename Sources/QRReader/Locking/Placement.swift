/// A guess that a code of some version lies at some place, good to a few modules.
struct Placement: Sendable {
    /// Modules of white between the codes of a page: the quiet zone that the standard asks for.
    private static let gutter = 4.0

    let version: Version
    let view: Homography
    let isInverted: Bool
    /// Points, in module coordinates, at which `view` is known to be right.
    let anchors: [Point]
    /// Whether `view` may be many modules out, far from the anchors.
    var isLoose = false

    var size: Double { Double(version.size) }
    var quad: Quad { Quad(from: 0, to: size).map { view($0) } }

    /// Where the four adjoining codes would be, if this one is part of a page of like codes.
    var neighbours: [Placement] {
        let own = Quad(from: 0, to: size)
        return [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)].map { direction in
            let shift = direction * (size + Self.gutter)
            let shared = own.corners.filter { ($0 - own.centre).dot(direction) > 0 }
            return Placement(
                version: version, view: Homography(from: 0, to: size, onto: own.map { view($0 + shift) }),
                isInverted: isInverted, anchors: shared.map { $0 - shift })
        }
    }

    /// This code, now that its corners are known to be at `quad`.
    func settled(on quad: Quad) -> Placement {
        Placement(
            version: version, view: Homography(from: 0, to: size, onto: quad), isInverted: isInverted,
            anchors: Quad(from: 0, to: size).corners)
    }
}
