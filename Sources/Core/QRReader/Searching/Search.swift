/// The reading of one picture.
///
/// Any one code of a page is a seed, from which the search spreads to its neighbours. Seeds come from dark
/// squares and from finder patterns; the costly fine levels are searched only if something is unexplained.
struct Search {
    /// How many squares of one level, and seeds of one kind, may come to nothing before the rest are dropped.
    private static let mostDuds = 120
    /// The most outlines tried the slow way, as codes on strongly bent paper, when nothing else has worked.
    private static let mostBentOutlines = 4
    /// Sizes of a level, in pixels. A cheap one is always searched for finders. A costly one is searched,
    /// once a page has been read, only if that page's codes are fine at that level. A vast one is never
    /// searched for squares, since its codes show at the next level too.
    private static let levelPixels = (cheap: 1_000_000, costly: 4_000_000, vast: 16_000_000)
    /// Fine codes have fewer pixels a module than this.
    private static let finePitch = 2.5

    private let pyramid: Pyramid
    private let detail: Detail
    private let reader: Reader
    private var findings: Findings
    private var budget: Budget
    private var layouts: [Int: Layout] = [:]
    /// Guesses beside codes that were found but not read, of which even the version may be wrong.
    private var leads: [Placement] = []

    init(_ image: GrayImage, reader: Reader) {
        pyramid = Pyramid(image)
        detail = Detail(pyramid)
        findings = Findings(pyramid)
        self.reader = reader
        budget = Budget(runner: reader.runner)
    }

    mutating func run() -> Reading {
        let coarseFirst = pyramid.levels.indices.reversed()
        for level in coarseFirst where isWorthSearching(level) {
            readSquares(at: level, inverted: false)
        }
        readFinders()
        for level in coarseFirst where findings.decoded.isEmpty {
            readSquares(at: level, inverted: true)
        }
        while let lead = leads.popLast() { spread(from: lead) }

        let (decoded, unread) = (findings.decoded, findings.unread)
        let isWholePage = !decoded.isEmpty && decoded.allSatisfy { $0.isVouched } && unread.isEmpty
        return Reading(
            symbols: decoded.map { $0.symbol }, unread: unread, mayHaveMissed: !isWholePage || budget.isSpent)
    }

    // MARK: Seeds

    private func isWorthSearching(_ level: Int) -> Bool {
        let known = findings.decoded.filter { $0.isVouched }.map { $0.symbol }
        guard let pitch = known.map({ $0.pixelsPerModule }).min() else { return true }
        // A picture with codes of several sizes may well hold finer ones still.
        let isMixed = Set(known.map { $0.version }).count > 1
        let isCostly = pyramid.levels[level].pixels.count > Self.levelPixels.costly
        return (!isCostly || isMixed || pitch < Self.finePitch * Double(1 << level))
            && detail.isUnexplained(by: findings.coverage)
    }

    private mutating func readSquares(at level: Int, inverted: Bool) {
        guard !budget.isSpent, pyramid.levels[level].pixels.count <= Self.levelPixels.vast else { return }
        var duds = 0
        for found in SquareSearch.squares(in: pyramid.levels[level], inverted: inverted) {
            let square = found.map { $0 * Double(1 << level) }
            guard duds < Self.mostDuds, !budget.isSpent, isOpen(square) else { continue }
            if spread(fromBestOf: Outline.inside(square, isInverted: inverted, in: pyramid)) {
                continue
            }
            duds += 1
            budget.chargeForSquare()
        }
    }

    private mutating func readFinders() {
        var finders: [Finder] = []
        for (index, level) in pyramid.levels.enumerated() where !budget.isSpent {
            guard level.pixels.count <= Self.levelPixels.cheap || isWorthSearching(index) else { continue }
            let found = FinderSearch.finders(in: level, scale: Double(1 << index), outside: findings.coverage)
            for finder in found where !findings.coverage.contains(finder.centre) { finders.merge(finder) }
        }
        let outlines = Outline.joining(finders).filter { $0.showsFinders(in: pyramid) }
        spread(fromBestOf: outlines)
        if findings.decoded.isEmpty { readBent(outlines) }
    }

    private mutating func readBent(_ outlines: [Outline]) {
        let scored = outlines.map { (outline: $0, score: $0.finderScore(in: pyramid)) }
        let clear = scored.filter { $0.score >= Pattern.finder.leastScore }.sorted { $0.score > $1.score }
        for (outline, _) in clear.prefix(Self.mostBentOutlines)
        where findings.decoded.isEmpty && !budget.isSpent {
            if let seed = outline.placementByFitting(in: pyramid) { spread(from: seed) }
        }
    }

    /// Returns whether anything was read.
    @discardableResult
    private mutating func spread(fromBestOf outlines: [Outline]) -> Bool {
        let seeds = outlines.flatMap { $0.placements(in: pyramid) }.sorted { $0.evidence > $1.evidence }
        var (duds, successes) = (0, 0)
        for (seed, _) in seeds where duds < Self.mostDuds && isOpen(seed.quad) {
            let before = findings.decoded.count
            spread(from: seed)
            if findings.decoded.count > before { successes += 1 } else { duds += 1 }
        }
        return successes > 0
    }

    // MARK: Spreading

    /// Reads a seed, then its neighbours, then theirs, a wave at a time.
    private mutating func spread(from seed: Placement) {
        let layout = layouts[seed.version.number] ?? Layout(seed.version)
        layouts[seed.version.number] = layout
        var waiting = [seed]
        while !waiting.isEmpty && !budget.isSpent {
            for outcome in attempt(takeWave(from: &waiting), layout: layout) {
                waiting += record(outcome, of: seed.version)
            }
        }
    }

    /// One guess for each open place. Other guesses at it wait, and may then not be needed.
    private func takeWave(from waiting: inout [Placement]) -> [Placement] {
        var (wave, quads, later) = ([Placement](), [Quad](), [Placement]())
        for placement in waiting {
            let quad = placement.quad
            guard isOpen(quad), !findings.isGivenUp(placement) else { continue }
            if quads.contains(where: quad.coincides) {
                later.append(placement)
            } else {
                wave.append(placement)
                quads.append(quad)
            }
        }
        waiting = later
        return wave
    }

    /// Whether a code at `quad` is mostly in the picture, and not yet read.
    private func isOpen(_ quad: Quad) -> Bool {
        let (centre, coverage) = (quad.centre, findings.coverage)
        let inner = quad.core.corners
        return quad.isConvex && inner.allSatisfy(pyramid.contains) && !coverage.contains(centre)
            && inner.count(where: coverage.contains) < 2
    }

    /// The outcomes are in the wave's order, so that a reading does not depend on the number of jobs.
    private func attempt(_ wave: [Placement], layout: Layout) -> [Attempt.Outcome] {
        reader.runner.map(wave.map { Attempt($0, layout: layout, in: pyramid, reader: reader) }) { $0.run() }
    }

    /// Takes in an outcome, and returns the placements that it suggests trying next.
    private mutating func record(_ outcome: Attempt.Outcome, of version: Version) -> [Placement] {
        switch outcome {
        case .nothing:
            budget.chargeForMiss(version)
            return []
        case .read(let placement, let code):
            if findings.add(code) { return placement.neighbours }
            budget.chargeForMiss(version)
            return []
        case .unread(let failure):
            budget.chargeForFailure(version)
            guard findings.add(failure) else { return [] }
            let again = failure.isWorthRepeating ? [failure.placement] : []
            if failure.placement.isProven { return failure.placement.neighbours + again }
            leads += failure.placement.neighbours
            return again
        }
    }
}
