/// The reading of one picture: where to look for codes, and in what order.
///
/// Any one code of a page is a seed, from which a `Spreader` reaches the others. Seeds come from squares and
/// from finder patterns. The fine levels of a large picture are searched only if they may hold something new.
struct Search {
    /// How many squares of one level, and seeds of one kind, may come to nothing before the rest are dropped.
    private static let mostDuds = 120
    /// The most outlines of one kind that are tried the slow way, as codes on strongly bent paper.
    private static let mostBentOutlines = 4
    /// How many of the most often sighted finders that no code accounts for are measured.
    private static let mostStrays = 12
    /// A finder that was sighted this often is a sign of a code: the first if it has a finder's shape too.
    private static let convincingSightings = (withShape: 3, without: 6)
    /// With this many large codes found and unread, the picture is a page whose codes have been reached already.
    private static let leastPageCodes = 12
    /// Sizes of a level, in pixels. In a slight one, thin lines are wiped before finders are looked for. A cheap
    /// one is always searched. A costly one is searched, once codes have been read, only if they are fine at that
    /// level. A vast one is never searched for squares, since its codes show at the next level too.
    private static let levelPixels = (slight: 250_000, cheap: 1_000_000, costly: 4_000_000, vast: 16_000_000)
    /// Fine codes have fewer pixels a module than this.
    private static let finePitch = 2.5
    /// Other people's codes come in mixed sizes, so some that are this many times finer are looked for.
    private static let sizeSpread = 4.0

    private let pyramid: Pyramid
    private let detail: Detail
    private var spreader: Spreader
    private var barren = BarrenSquares()
    /// Convincing finders that three at a time did not lead to a code.
    private var strays: [Finder] = []

    private var findings: Findings { spreader.findings }
    private var looseFinders: [Finder] { strays.filter { !findings.accounts(for: $0.centre) } }
    private var isSpent: Bool { spreader.budget.isSpent }

    init(_ image: GrayImage, reader: Reader) {
        pyramid = Pyramid(image)
        detail = Detail(pyramid)
        spreader = Spreader(pyramid, reader: reader)
    }

    mutating func run() -> Reading {
        let coarseFirst = Array(pyramid.levels.indices.reversed())
        let cheap = coarseFirst.filter { pixels(at: $0) <= Self.levelPixels.cheap }
        for level in cheap where isWorthSearching(level) { readSquares(at: level, .dark) }
        let slight = cheap.filter { pixels(at: $0) <= Self.levelPixels.slight }
        for level in slight where findings.decoded.isEmpty { readSquares(at: level, .darkWithoutLines) }
        let wasEmpty = findings.decoded.isEmpty
        readFinders()
        for level in cheap.dropFirst(slight.count)
        where findings.decoded.isEmpty || wasEmpty && !looseFinders.isEmpty {
            readSquares(at: level, .darkWithoutLines)
        }
        for level in coarseFirst.dropFirst(cheap.count) where isWorthSearchingForSquares(level) {
            readSquares(at: level, .dark)
        }
        for level in coarseFirst
        where findings.decoded.isEmpty && pixels(at: level) <= Self.levelPixels.costly {
            readSquares(at: level, .light)
        }
        spreader.finish()
        return reading
    }

    private var reading: Reading {
        let (decoded, unread) = (findings.decoded, findings.unread)
        // Finders beside a page that is otherwise read belong to codes that the picture cuts off.
        let isPage = !decoded.isEmpty && decoded.allSatisfy { $0.isVouched }
        let loose = isPage ? [] : looseFinders
        let pitch = (unread.compactMap { $0.pixelsPerModule } + loose.map { $0.pitch }).min()
        return Reading(
            symbols: decoded.map { $0.symbol }, unread: unread,
            mayHaveMissed: decoded.isEmpty || pitch != nil || isSpent, missedPitch: pitch)
    }

    // MARK: Levels

    private func pixels(at level: Int) -> Int { pyramid.levels[level].pixels.count }

    /// The finest code read so far, in the pixels of `level` to a module; 0 before there is one.
    private func finestPitch(at level: Int) -> Double {
        (findings.decoded.map { $0.symbol.pixelsPerModule }.min() ?? 0) / Double(1 << level)
    }

    private func isWorthSearching(_ level: Int) -> Bool {
        let isCostly = pixels(at: level) > Self.levelPixels.costly
        let versions = Set(findings.decoded.filter { $0.isVouched }.map { $0.symbol.version })
        guard !versions.isEmpty else {
            return !isCostly || finestPitch(at: level) < Self.finePitch * Self.sizeSpread
        }
        // A picture with pages of several densities may well hold finer codes still.
        return (!isCostly || versions.count > 1 || finestPitch(at: level) < Self.finePitch)
            && detail.isUnexplained(by: findings.coverage)
    }

    /// At a fine level, squares add only codes so small and blurred that their finders were not seen.
    private func isWorthSearchingForSquares(_ level: Int) -> Bool {
        if findings.decoded.contains(where: { $0.isVouched }) { return isWorthSearching(level) }
        return finestPitch(at: level) < Self.finePitch
            && (pixels(at: level) <= Self.levelPixels.costly || detail.isUnexplained(by: findings.coverage))
    }

    // MARK: Seeds

    private mutating func readSquares(at level: Int, _ look: SquareSearch.Look) {
        guard !isSpent, pixels(at: level) <= Self.levelPixels.vast else { return }
        let isInverted = look == .light
        var duds = 0
        for found in SquareSearch.squares(in: pyramid.levels[level], look) {
            let square = found.map { $0 * Double(1 << level) }
            guard duds < Self.mostDuds, !isSpent, spreader.isOpen(square) else { continue }
            let searched = barren.sizeSearched(in: square, isInverted: isInverted)
            let outlines = Outline.inside(square, isInverted: isInverted, above: searched, in: pyramid)
            if spread(from: seeds(of: outlines)) { continue }
            if outlines.isEmpty { barren.add(square, isInverted: isInverted) }
            duds += 1
            spreader.budget.chargeForSquare()
        }
    }

    private mutating func readFinders() {
        var finders: [Finder] = []
        for (index, level) in pyramid.levels.enumerated() where !isSpent {
            let isCheap = pixels(at: index) <= Self.levelPixels.cheap
            guard isCheap || isWorthSearching(index) else { continue }
            let found = FinderSearch.finders(
                in: level, scale: Double(1 << index), outside: findings.coverage, thorough: isCheap)
            for finder in found where !findings.coverage.contains(finder.centre) { finders.merge(finder) }
        }
        let outlines = Outline.joining(finders).filter { $0.showsFinders(in: pyramid) }
        // Finders of neighbouring codes make threes too, and trying those is costly. So what is left over by
        // the clear threes has its turn before the doubtful ones.
        let threes = seeds(of: outlines)
        spread(from: threes.filter(Self.isClear))
        let pairs = readStrays(finders.filter { !findings.accounts(for: $0.centre) })
        guard findings.bestFailures.count(where: { !$0.placement.isSmall }) < Self.leastPageCodes
        else { return }
        spread(from: (threes + seeds(of: pairs)).filter { !Self.isClear($0) })
        readBent(outlines)
        readBent(pairs)
    }

    /// Measures finders that are left over, and looks for their codes where their shapes point.
    /// Returns the outlines that did not lead to one at once.
    private mutating func readStrays(_ finders: [Finder]) -> [Outline] {
        var (shapes, all) = ([FinderShape](), [Outline]())
        for finder in finders.sorted(by: { $0.sightings > $1.sightings }).prefix(Self.mostStrays) {
            let shape = FinderShape(finder, in: pyramid)
            if let shape { shapes.append(shape) }
            let least = shape == nil ? Self.convincingSightings.without : Self.convincingSightings.withShape
            if finder.sightings >= least { strays.append(finder) }
        }
        for (index, shape) in shapes.enumerated() where !isSpent && !findings.accounts(for: shape.centre) {
            let others = (shapes[(index + 1)...] + shape.partners(in: pyramid))
                .filter { !findings.accounts(for: $0.centre) }
            let outlines = Outline.pairing(shape, with: others, in: pyramid)
            if !spread(from: seeds(of: outlines).filter(Self.isClear)) { all += outlines }
        }
        return all
    }

    private mutating func readBent(_ outlines: [Outline]) {
        let scored = outlines.filter(isUnclaimed).map { (outline: $0, score: $0.finderScore(in: pyramid)) }
        let clear = scored.filter { $0.score >= Pattern.finder.leastScore }.sorted { $0.score > $1.score }
        for (outline, _) in clear.prefix(Self.mostBentOutlines) where isUnclaimed(outline) && !isSpent {
            spreader.budget.chargeForFitting(size: outline.roughSize)
            if let seed = outline.placementByFitting(in: pyramid) { spreader.spread(from: seed) }
        }
    }

    private func isUnclaimed(_ outline: Outline) -> Bool {
        !outline.seenFinders.contains { findings.accounts(for: outline.centres.corners[$0]) }
    }

    private static func isClear(_ seed: Outline.Seed) -> Bool { seed.placement.isClear }

    private func seeds(of outlines: [Outline]) -> [Outline.Seed] {
        outlines.filter { !findings.coverage.contains($0.centres.corners[0]) }.flatMap {
            $0.placements(in: pyramid)
        }
    }

    /// Tries the best seeds first, and returns whether anything was read.
    @discardableResult
    private mutating func spread(from seeds: [Outline.Seed]) -> Bool {
        var (duds, successes) = (0, 0)
        for (seed, _) in seeds.sorted(by: { $0.evidence > $1.evidence })
        where duds < Self.mostDuds && spreader.isOpen(seed.quad) && !findings.borrowsFinder(seed) {
            let before = findings.decoded.count
            spreader.spread(from: seed)
            if findings.decoded.count > before { successes += 1 } else { duds += 1 }
        }
        return successes > 0
    }
}
