/// Settles the version of an outline, and so turns it into placements.
extension Outline {
    typealias Seed = (placement: Placement, evidence: Double)

    /// Evidence for a version, from 0 to 1, below which it is not worth trying.
    private static let leastEvidence = 0.3
    /// A wrong guess seldom has this much.
    private static let clearEvidence = 0.55
    /// A second version is tried only if it has this share of the first one's evidence.
    private static let runnerUpShare = 0.6
    /// A finder correlates at least this well, even when its scale and angle are only roughly right.
    private static let leastGlimpse = 0.3

    private var candidates: [Placement] {
        guard centres.isConvex else { return [] }
        return Version.all.filter { abs(Double($0.size) - roughSize) <= 0.25 * roughSize }.map { version in
            let far = Double(version.size) - 3.5
            return Placement(
                version: version, view: Homography(from: 3.5, to: far, onto: centres), isInverted: isInverted,
                anchors: seenFinders.map { Quad(from: 3.5, to: far).corners[$0] },
                paper: hasFourthCorner ? .curled : .slanted)
        }
    }

    /// From module coordinates, counted from the top-left finder's centre.
    var view: Homography { Homography(from: 0, to: roughSize - 7, onto: centres) }

    func sampler(_ pyramid: Pyramid) -> Sampler {
        Sampler(pyramid, over: centres, size: roughSize - 7, isInverted: isInverted)
    }

    /// The two likeliest versions, by how well the timing and version patterns fit.
    func placements(in pyramid: Pyramid) -> [Seed] {
        let sampler = sampler(pyramid)
        let scored = candidates.map { candidate in
            let evidence = Self.evidence(for: candidate.version, sampler: sampler) {
                $0.map { candidate.view($0) }
            }
            var placement = candidate
            placement.isClear = evidence >= Self.clearEvidence
            return (placement: placement, evidence: evidence)
        }
        let least = max(Self.leastEvidence, Self.runnerUpShare * (scored.map { $0.evidence }.max() ?? 0))
        return Array(scored.filter { $0.evidence >= least }.sorted { $0.evidence > $1.evidence }.prefix(2))
    }

    /// A quick test that the three finders, turned and scaled as this outline has them, are there at all.
    func showsFinders(in pyramid: Pyramid) -> Bool {
        guard centres.isConvex else { return false }
        let (view, sampler) = (view, sampler(pyramid))
        return finderPlaces.allSatisfy {
            Pattern.finder.score(at: $0, view: view, sampler: sampler) >= Self.leastGlimpse
        }
    }

    /// In module coordinates, counted from the top-left finder's centre.
    private var finderPlaces: [Point] { [Point(0, 0), Point(roughSize - 7, 0), Point(0, roughSize - 7)] }

    /// How well the worst of the three finders matches, from -1 to 1.
    func finderScore(in pyramid: Pyramid) -> Double {
        let (view, sampler) = (view, sampler(pyramid))
        return finderPlaces.map {
            Pattern.finder.search(around: $0, radius: 1, view: view, sampler: sampler).score
        }.min() ?? 0
    }

    /// The likeliest version, judged after fitting each. This is slow, but works on paper so bent that
    /// the timing and version patterns are not where the finders alone would put them.
    func placementByFitting(in pyramid: Pyramid) -> Placement? {
        let sampler = sampler(pyramid)
        let scored = candidates.map { placement in
            let fit = Fit(placement, paper: placement.isSmall ? .rolled : .creased, sampler: sampler)
            let evidence = Self.evidence(for: placement.version, sampler: sampler, locate: fit.locate)
            return (placement: placement, evidence: evidence * fit.completeness)
        }
        return scored.filter { $0.evidence >= Self.leastEvidence / 2 }.max { $0.evidence < $1.evidence }?
            .placement
    }

    /// `locate` takes points from module coordinates to the picture.
    private static func evidence(for version: Version, sampler: Sampler, locate: ([Point]) -> [Point])
        -> Double
    {
        /// The darkness of some modules by the top edge, and of their mirror images by the left edge.
        func darkness(_ modules: [(x: Int, y: Int)]) -> [[Float]] {
            let places = modules.map { Point(middleOfModule: $0, $1) }
            return [places, places.map { Point($0.y, $0.x) }].map {
                sampler.light(at: locate($0)).map { -$0 }
            }
        }
        // Steps from one module to the next, unlike levels, are not swamped by shadows or by the data
        // on each side.
        var timing = Correlation()
        for line in darkness((6...version.size - 7).map { ($0, 6) }) {
            for i in 1..<line.count { timing.add(line[i] - line[i - 1], i.isMultiple(of: 2) ? 1 : -1) }
        }
        let modules = version.versionModules
        guard !modules.isEmpty else { return timing.value }
        let copies = darkness(modules.map { ($0.x, $0.y) }).map { copy in
            zip(copy, modules).reduce(into: Correlation()) { $0.add($1.0, $1.1.isDark ? 1 : -1) }.value
        }
        return (timing.value + copies[0] + copies[1]) / 3
    }
}
