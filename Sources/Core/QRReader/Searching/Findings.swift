/// What has been read in a picture so far, and what has been tried in vain.
struct Findings {
    /// With this share of its patterns found, a large code's corners cannot be far out.
    private static let locatedCompleteness = 0.75
    /// How often one code is tried, from different guesses, before it is given up. Small codes are cheap and
    /// have few patterns to correct a guess by, so they get more tries.
    private static let mostTries = (large: 3, small: 10)
    private static let largestSmallVersion = 9
    /// A code that needed less correction than this has no room for another inside it.
    private static let leastHostCorrection = 0.25

    struct Failure: Sendable {
        let placement: Placement
        /// The best soft values that were reached.
        let evidence: Plane
        /// The share of the code's patterns that were found.
        let completeness: Double
        /// If so, it is reported and spread from.
        let isSurelyCode: Bool
        fileprivate let quad: Quad
        /// Which of several tries at one code to believe. Where glare hides patterns, a wrong guess can match more
        /// of them by chance than the right one does, but it matches few beyond doubt and corrects no block.
        fileprivate let merit: (blocks: Int, proven: Int, surePatterns: Int, completeness: Double)

        /// Whether another try from the same corners could lay a better grid.
        var isWorthRepeating: Bool { completeness < 1 || placement.version.number <= largestSmallVersion }
        fileprivate var isLocated: Bool {
            completeness >= locatedCompleteness && placement.version.number > largestSmallVersion
        }

        init(_ placement: Placement, evidence: Plane, blocksCorrected: Int, fit: Fit) {
            self.placement = placement
            self.evidence = evidence
            (completeness, isSurelyCode) = (fit.completeness, fit.isSure || blocksCorrected > 0)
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

    func isGivenUp(_ placement: Placement) -> Bool {
        if hosts.contains(where: { $0.quad.coincides(with: placement.quad) }) { return true }
        guard placement.isProven || !straddlesKnownCode(placement.quad) else { return true }
        let tries = tries(at: placement)
        if placement.version.number <= Self.largestSmallVersion { return tries.count >= Self.mostTries.small }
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

    /// Earlier failures at the same place. A wild guess counts only against another wild guess of its version.
    private func tries(at placement: Placement) -> [Failure] {
        let quad = placement.quad
        return failures.filter { earlier in
            let isAlike = !placement.isProven && earlier.placement.version == placement.version
            return (earlier.placement.isProven || isAlike) && earlier.quad.coincides(with: quad)
        }
    }

    /// The best attempt at each code that is still unread.
    var unread: [UnreadSymbol] {
        var best: [Failure] = []
        for failure in failures.filter({ $0.isSurelyCode }).sorted(by: { $0.merit > $1.merit }) {
            let centre = failure.quad.centre
            let taken = hosts.map { $0.quad } + best.map { $0.quad }
            if !coverage.contains(centre) && !taken.contains(where: { $0.contains(centre) }) {
                best.append(failure)
            }
        }
        return best.map { failure in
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

    /// Whether the two are guesses at the same code: about as large, and in about the same place.
    func coincides(with other: Quad) -> Bool {
        let (area, gap) = (area, centre - other.centre)
        return gap.dot(gap) < 0.04 * area && abs(other.area - area) < 0.3 * area
    }
}
