/// Outlines from two finders, for a code whose third is lost to glare or damage, or lies too far from where
/// a square would have it.
extension Outline {
    /// A partner lies along a finder's axis if it is off it by less than this share of its distance.
    private static let mostDeviation = 0.2
    /// The modules that can lie between two finders of one code, with some slack.
    private static let spans = 11.0...190.0

    /// How far from its expected place a third finder is looked for, in modules, and the least score to take it at.
    private static let thirdFinder = (radius: 5.0, leastScore: 0.5)

    /// The ways in which a finder and one of some `others` could belong to one code.
    static func pairing(_ shape: FinderShape, with others: [FinderShape], in pyramid: Pyramid) -> [Outline] {
        others.filter { $0.isInverted == shape.isInverted }.flatMap { joining(shape, $0) }
            .filter { $0.centres.isConvex }.map { $0.withThirdFinder(in: pyramid) ?? $0 }
    }

    /// This outline through what is left of the finder that was not seen, if anything is.
    private func withThirdFinder(in pyramid: Pyramid) -> Outline? {
        guard let third = [0, 1, 3].first(where: { !seenFinders.contains($0) }) else { return nil }
        let match = Pattern.finder.search(
            around: Quad(from: 0, to: roughSize - 7).corners[third], radius: Self.thirdFinder.radius,
            view: view,
            sampler: sampler(pyramid))
        guard match.score >= Self.thirdFinder.leastScore else { return nil }
        var corners = centres.corners
        let shift = view(match.place) - corners[third]
        corners[third] = corners[third] + shift
        if third != 0 { corners[2] = corners[2] + shift }
        return Outline(
            centres: Quad(corners), roughSize: roughSize, isInverted: isInverted, hasFourthCorner: false)
    }

    private static func joining(_ first: FinderShape, _ second: FinderShape) -> [Outline] {
        let step = second.centre - first.centre
        let (near, far) = (Bearing(of: step, from: first), Bearing(of: step, from: second))
        let span = (near.modules.along * far.modules.along).squareRoot()
        guard spans.contains(span), (0.5...2).contains(near.modules.along / far.modules.along) else {
            return []
        }
        /// `corners` go round, either way, from the finder at the top left.
        func outline(_ corners: [Point], span: Double) -> Outline {
            let centres = Quad(Quad(corners).area > 0 ? corners : [0, 3, 2, 1].map { corners[$0] })
            let seen = [0, 1, 3].filter { [first.centre, second.centre].contains(centres.corners[$0]) }
            return Outline(
                centres: centres, roughSize: span + 7, isInverted: first.isInverted, hasFourthCorner: false,
                seenFinders: seen)
        }
        let (a, b) = (first.centre, second.centre)
        if max(near.deviation, far.deviation) < mostDeviation {
            // Neighbours: the code lies to one side or the other, and either may be its top left.
            let slant = (near.aside * (1 / near.aside.length) + far.aside * (1 / far.aside.length)) * 0.5
            return [span, -span].flatMap { span in
                let (c, d) = (b + slant * (far.aside.length * span), a + slant * (near.aside.length * span))
                return [outline([a, b, c, d], span: abs(span)), outline([b, a, d, c], span: abs(span))]
            }
        }
        guard min(near.deviation, far.deviation) > 1 - 2 * mostDeviation else { return [] }
        // Opposite corners: the top left is at one end of the other diagonal.
        let (c, d) = (a + near.along * near.modules.along, a + near.aside * near.modules.aside)
        let mean =
            (near.modules.along + abs(near.modules.aside) + far.modules.along + abs(far.modules.aside)) / 4
        return [outline([c, a, d, b], span: mean), outline([d, a, c, b], span: mean)]
    }

    /// A step in the picture, in terms of a finder's axes.
    private struct Bearing {
        /// The axis on which the step counts most modules, pointing its way; and the other, clockwise of it.
        let along: Point
        let aside: Point
        let modules: (along: Double, aside: Double)

        /// From 0 on an axis to 1 on a diagonal.
        var deviation: Double { abs(modules.aside) / modules.along }

        init(of step: Point, from shape: FinderShape) {
            let axes = shape.axes.sorted { abs(step.cross($0)) < abs(step.cross($1)) }
            let aside = axes[1] * (step.cross(axes[1]) > 0 ? 1 : -1)
            let along = axes[0] * (axes[0].cross(aside) > 0 ? 1 : -1)
            (self.along, self.aside) = (along, aside)
            modules = (step.cross(aside) / along.cross(aside), along.cross(step) / along.cross(aside))
        }
    }
}
