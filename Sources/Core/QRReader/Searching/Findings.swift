/// What has been read in a picture so far, and what has been tried in vain.
struct Findings {
    /// With this share of its patterns found, a large code's corners cannot be far out.
    private static let locatedCompleteness = 0.75
    /// How often one code is tried, from different guesses, before it is given up.
    private static let mostTries = (large: 3, small: 10)
    /// A small code that gave no block is reported only if this many of its patterns were found beyond doubt.
    private static let leastSurePatterns = 2
    /// A code that needed less correction than this has no room for another inside it.
    private static let leastHostCorrection = 0.25

    struct Failure: Sendable {
        let placement: Placement
        /// The best soft values that were reached.
        let evidence: Plane
        /// The share of the code's patterns that were found.
        let completeness: Double
        /// If so, it is spread from.
        let isSurelyCode: Bool
        /// 0 if it had only a glance.
        let gridsStudied: Int
        /// Higher for a code that more effort is likelier to read.
        let promise: Double
        fileprivate let quad: Quad
        /// Which of several tries at one code to believe. Where glare hides patterns, a wrong guess can match more
        /// of them by chance than the right one does, but it matches few beyond doubt and corrects no block.
        fileprivate let merit: (blocks: Int, proven: Int, surePatterns: Int, completeness: Double)

        /// Whether another try from the same corners could lay a better grid.
        var isWorthRepeating: Bool { completeness < 1 || placement.isSmall }
        /// A grid of lines matches a small code's few patterns, but only weakly.
        fileprivate var isWorthReporting: Bool {
            let isDoubtful = placement.isSmall && !placement.isProven && merit.blocks == 0
            return isSurelyCode && (!isDoubtful || merit.surePatterns >= leastSurePatterns)
        }
        fileprivate var isLocated: Bool {
            completeness >= locatedCompleteness && !placement.isSmall
        }

        init(_ placement: Placement, resolver: Resolver, fit: Fit, isChance: Bool, gridsStudied: Int) {
            let blocksCorrected = resolver.blocksCorrected
            (self.placement, self.gridsStudied, evidence) = (placement, gridsStudied, resolver.evidence)
            promise = Double(blocksCorrected) + Double(resolver.separation) * fit.completeness
            (completeness, isSurelyCode) = (fit.completeness, fit.isSure && !isChance || blocksCorrected > 0)
            merit = (blocksCorrected, placement.isProven ? 1 : 0, fit.surePlaces.count, completeness)
            quad = placement.quad
        }
    }

    private(set) var decoded: [Decoded] = []
    private(set) var coverage: Coverage
    private var failures: [Failure] = []
    /// Other people's codes with something printed over them. That may be another code, so they are left
    /// out of the coverage.
    private var hosts: [Decoded] = []

    init(_ pyramid: Pyramid) { coverage = Coverage(pyramid) }

    /// False if the code had been read already.
    mutating func add(_ code: Decoded) -> Bool {
        let isRepeat = hosts.contains {
            $0.symbol.bytes == code.symbol.bytes && $0.quad.contains(code.quad.centre)
        }
        guard !isRepeat, !coverage.contains(code.quad.centre) else { return false }
        decoded.append(code)
        if !code.isVouched && code.symbol.correctionUsed >= Self.leastHostCorrection {
            hosts.append(code)
        } else {
            coverage.add(code.quad)
        }
        return true
    }

    /// True if this is the first sure sight of the code.
    mutating func add(_ failure: Failure) -> Bool {
        let isKnown = tries(at: failure.placement).contains(where: { $0.isSurelyCode })
        failures.append(failure)
        return failure.isSurelyCode && !isKnown
    }

    /// Whether `point` is on a code that was read, or on one whose corners are known.
    func accounts(for point: Point) -> Bool {
        coverage.contains(point)
            || hosts.contains { $0.quad.contains(point) && !$0.quad.core.contains(point) }
            || failures.contains { $0.isLocated && $0.quad.contains(point) }
    }

    /// Whether a wild guess takes one of its finders from a code that has been read.
    func borrowsFinder(_ placement: Placement) -> Bool {
        !placement.isProven && placement.finders.contains { coverage.contains(placement.view($0)) }
    }

    /// Whether the code at `placement` has been found before, if only at a glance.
    func hasFound(_ placement: Placement) -> Bool { !tries(at: placement).isEmpty }

    func isGivenUp(_ placement: Placement) -> Bool {
        if hosts.contains(where: { $0.quad.coincides(with: placement.quad) }) { return true }
        // What was located may itself be a wrong guess, across several codes.
        guard placement.isProven || placement.isClear || !straddlesKnownCode(placement.quad) else {
            return true
        }
        let tries = tries(at: placement).filter { $0.gridsStudied > 0 }
        if placement.isSmall { return tries.count >= Self.mostTries.small }
        return tries.count + tries.count { !$0.isWorthRepeating } >= Self.mostTries.large
    }

    /// Finders of neighbouring codes make convincing threes. Once those codes are located, such a guess gives
    /// itself away by overlapping one without being it.
    private func straddlesKnownCode(_ quad: Quad) -> Bool {
        let inner = quad.core
        return failures.contains { failure in
            failure.isLocated && !failure.quad.coincides(with: quad)
                && (inner.corners.contains(where: failure.quad.contains)
                    || inner.contains(failure.quad.centre))
        }
    }

    /// Earlier failures at the same place. A wild guess counts only against another wild guess of its version
    /// and its way up.
    private func tries(at placement: Placement) -> [Failure] {
        let quad = placement.quad
        return failures.filter { earlier in
            let isAlike =
                !placement.isProven && earlier.placement.version == placement.version
                && earlier.quad.facesLike(quad)
            return (earlier.placement.isProven || isAlike) && earlier.quad.coincides(with: quad)
        }
    }

    /// The best attempt at each code that is still unread.
    var bestFailures: [Failure] {
        var best: [Failure] = []
        for failure in failures.filter({ $0.isWorthReporting }).sorted(by: { $0.merit > $1.merit }) {
            let placement = failure.placement
            // Codes do not overlap. A guess that lies across others can still match most of its patterns, if it
            // is out by just the spacing of theirs; and guesses that share a finder are guesses at one code.
            let claimed =
                [failure.quad.centre] + failure.quad.core.corners
                + (placement.isProven ? [] : placement.finders.map { placement.view($0) })
            let taken = hosts.map { $0.quad } + best.map { $0.quad }
            if !claimed.contains(where: { point in
                coverage.contains(point) || taken.contains { $0.contains(point) }
            }) {
                best.append(failure)
            }
        }
        return best
    }

    var unread: [UnreadSymbol] {
        bestFailures.map { failure in
            let version = failure.placement.version
            let modules = 0..<version.size
            return UnreadSymbol(
                corners: failure.quad.corners, version: version.number,
                pixelsPerModule: failure.quad.pitch(of: version),
                softValues: modules.flatMap { y in modules.map { failure.evidence[module: $0, y] } })
        }
    }
}

extension Quad {
    /// The middle part, which stays on a code however rough the guess at its corners.
    var core: Quad { map { [centre] in centre + ($0 - centre) * 0.6 } }

    /// Whether the two have their top-left corners on the same side.
    fileprivate func facesLike(_ other: Quad) -> Bool {
        let (own, others) = (corners[0] - corners[2], other.corners[0] - other.corners[2])
        return own.dot(others) > abs(own.cross(others))
    }

    /// Whether the two are guesses at the same code: about as large, and in about the same place.
    func coincides(with other: Quad) -> Bool {
        let (area, gap) = (area, centre - other.centre)
        return gap.dot(gap) < 0.04 * area && abs(other.area - area) < 0.3 * area
    }
}
