/// A finder whose outline has been measured. It shows which way its code's rows and columns run, and how
/// large a module is along each, however steeply the code is seen.
struct FinderShape {
    /// Lines through the centre along which the rings are measured, and how many of them must agree.
    private static let chords = 20
    private static let leastAgreeing = 13
    /// A chord agrees with an outline if its end lies within this many modules of it.
    private static let tolerance = 0.25
    /// Steps along a ray to one `Finder.pitch`, and in all. The far corner of a steep finder is 9 pitches out.
    private static let steps = (perPitch: 4, most: 36)
    /// Modules from the centre to the middle of the outer ring.
    private static let ringRadius = 3.0

    /// Half a turn, in steps of nine degrees.
    private static let directions = Array(
        sequence(first: Point(1, 0)) { [turn = Point(0.987_688, 0.156_434)] in
            Point($0.x * turn.x - $0.y * turn.y, $0.x * turn.y + $0.y * turn.x)
        }.prefix(chords))

    /// How far from a finder its partners can be, in modules, and how far from there each is looked for.
    private static let partnerSpans = stride(from: 14.0, through: 170, by: 4)
    private static let partnerRadius = 3.0

    private(set) var centre: Point
    let isInverted: Bool
    /// The steps that one module makes along the finder's two pairs of sides, in no particular order or sense.
    let axes: [Point]

    init?(_ finder: Finder, in pyramid: Pyramid) {
        let extent = Quad(from: -3.5, to: 3.5).map { finder.centre + $0 * finder.pitch }
        self.init(finder, sampler: Sampler(pyramid, over: extent, size: 7, isInverted: finder.isInverted))
    }

    /// Nil if the rings are no parallelogram, as with a letter O or a chance pattern in a texture.
    init?(_ finder: Finder, sampler: Sampler) {
        let step = finder.pitch / Double(Self.steps.perPitch)
        let rays = (Self.directions + Self.directions.map { $0 * -1 }).map {
            sampler.light(from: finder.centre, along: $0 * step, count: Self.steps.most)
        }
        let inside = rays.flatMap { $0.prefix(7 * Self.steps.perPitch / 2) }
        let threshold = inside.reduce(0, +) / Float(inside.count)
        let radii = rays.map { Self.stepsToRing(along: $0, threshold: threshold) }
        // Half of a whole chord does not depend on how well the centre is known.
        let spokes = Self.directions.indices.compactMap { index -> Point? in
            guard let ahead = radii[index], let behind = radii[index + Self.chords] else { return nil }
            return Self.directions[index] * ((ahead + behind) / 2 * step / Self.ringRadius)
        }
        guard let axes = Self.axes(through: spokes) else { return nil }
        (centre, isInverted, self.axes) = (finder.centre, finder.isInverted, axes)
    }

    /// Other finders in the directions that the axes point, found by correlation, which sees those whose stripes
    /// glare or marks have spoilt. Each direction gives up to two, since the best may be a neighbouring code's.
    func partners(in pyramid: Pyramid) -> [FinderShape] {
        let extent = Quad(from: -3.5, to: 3.5).map { centre + axes[0] * $0.x + axes[1] * $0.y }
        let view = Homography(from: -3.5, to: 3.5, onto: extent)
        let sampler = Sampler(pyramid, over: extent, size: 7, isInverted: isInverted)
        return [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)].flatMap { direction in
            let matches = Self.partnerSpans.filter { pyramid.contains(view(direction * $0)) }.map {
                Pattern.finder.search(
                    around: direction * $0, radius: Self.partnerRadius, view: view, sampler: sampler)
            }
            .filter { $0.score >= Pattern.finder.leastScore }.sorted { $0.score > $1.score }
            let second = matches.first { ($0.place - matches[0].place).length > Self.partnerRadius }
            return [matches.first, second].compactMap { $0.map { moved(to: view($0.place)) } }
        }
    }

    private func moved(to centre: Point) -> FinderShape {
        var result = self
        result.centre = centre
        return result
    }

    /// Halfway between the second and third crossings of `threshold`, which spreading ink does not move.
    private static func stepsToRing(along ray: [Float], threshold: Float) -> Double? {
        var crossings: [Float] = []
        for index in 1..<ray.count where (ray[index] > threshold) != (ray[index - 1] > threshold) {
            crossings.append(Float(index) - (ray[index] - threshold) / (ray[index] - ray[index - 1]))
            guard crossings.count == 3 else { continue }
            return ray[0] < threshold ? Double(crossings[1] + crossings[2]) / 2 : nil
        }
        return nil
    }

    /// The axes of the parallelogram that most of the `spokes` end on, if enough of them do.
    private static func axes(through spokes: [Point]) -> [Point]? {
        guard spokes.count >= leastAgreeing else { return nil }
        // Any two spokes may end near corners, which blur has rounded. The pair that leads to the best fit wins.
        var best = (misfit: Double.infinity, sides: Sides(a: .zero, b: .zero))
        for first in stride(from: 0, to: spokes.count, by: 2) {
            for second in stride(from: first + 3, to: spokes.count, by: 2) {
                let (one, other) = (spokes[first] * 0.5, spokes[second] * 0.5)
                let sides = Sides(a: one + other, b: one - other).dual.fitted(to: spokes, within: 1)
                let misfit = spokes.reduce(0) { $0 + min(sides.gap(to: $1), tolerance) }
                if misfit < best.misfit { best = (misfit, sides) }
            }
        }
        let sides = best.sides.fitted(to: spokes, within: 2 * tolerance)
        guard spokes.count(where: { sides.gap(to: $0) < tolerance }) >= leastAgreeing else { return nil }
        return [sides.dual.a, sides.dual.b]
    }

    /// A parallelogram about the origin: the points whose dot product with `a` or with `b` is 1 or -1.
    private struct Sides {
        let a: Point
        let b: Point

        /// From the sides' normals to the axes, or back.
        var dual: Sides {
            let scale = 1 / a.cross(b)
            return Sides(a: Point(b.y, -b.x) * scale, b: Point(-a.y, a.x) * scale)
        }

        /// In modules.
        func gap(to spoke: Point) -> Double {
            abs(max(abs(a.dot(spoke)), abs(b.dot(spoke))) - 1) * ringRadius
        }

        /// Each pair of sides moved to the spokes that end within some `modules` of it, by least squares.
        func fitted(to spokes: [Point], within modules: Double) -> Sides {
            func fit(_ own: Point, _ other: Point) -> Point {
                var (first, second, target) = (Point.zero, Point.zero, Point.zero)
                for spoke in spokes
                where abs(own.dot(spoke)) > abs(other.dot(spoke)) && gap(to: spoke) < modules {
                    (first, second) = (first + spoke * spoke.x, second + spoke * spoke.y)
                    target = target + spoke * (own.dot(spoke) > 0 ? 1 : -1)
                }
                let inverse = Sides(a: first, b: second).dual
                return inverse.a * target.x + inverse.b * target.y
            }
            return Sides(a: fit(a, b), b: fit(b, a))
        }
    }
}
