/// The reading of one picture: where to look next, what has been found, and how much effort is left.
///
/// Any one code of a page is a seed, from which the search spreads to its neighbours. Seeds come from dark
/// squares and from finder patterns; the costly fine levels are searched only if something is unexplained.
struct Search {
    /// Effort that may go on failures, in modules resolved in vain: about two pages of the densest codes.
    private static let budget = 3_000_000
    /// What a square that is no code, and a placement with nothing there, count against the budget.
    private static let squareCost = 2_000
    private static let missCost = 500
    /// The most squares tried at one level, and the most placements tried from finders.
    private static let mostSquares = 150
    private static let mostFinderPlacements = 100
    /// How often one code is tried, from different guesses, before it is given up.
    private static let mostTries = 3
    /// Levels with no more pixels than this are cheap enough to search always.
    private static let cheapPixels = 1_000_000
    /// Larger levels than this are never searched for squares: their codes show at the next level too.
    private static let mostPixels = 16_000_000
    /// An unread code with this share of its patterns is surely a code: it is reported, and spread from.
    private static let sureCompleteness = 0.6

    private struct Failure {
        let placement: Placement
        let quad: Quad
        let evidence: Plane
        let completeness: Double
    }

    private let pyramid: Pyramid
    private let options: Reader.Options
    private var coverage: Coverage
    private var layouts: [Int: Layout] = [:]
    private var decoded: [Decoded] = []
    private var failures: [Failure] = []
    private var effortLeft = budget

    private var shouldStop: Bool { effortLeft <= 0 || Task.isCancelled }

    init(_ image: GrayImage, options: Reader.Options) {
        pyramid = Pyramid(image)
        coverage = Coverage(pyramid)
        self.options = options
    }

    mutating func run() async -> Reading {
        let coarseFirst = pyramid.levels.indices.reversed().filter {
            pyramid.levels[$0].pixels.count <= Self.mostPixels
        }
        let cheap = coarseFirst.filter { pyramid.levels[$0].pixels.count <= Self.cheapPixels }
        for level in cheap { await readSquares(at: level, inverted: false) }

        let tiles = pyramid.levels.map(Tiles.init)
        for level in coarseFirst.dropFirst(cheap.count) where hasUnexplainedDetail(tiles[0]) {
            await readSquares(at: level, inverted: false)
        }
        await readFinders(tiles)
        for level in coarseFirst where decoded.isEmpty && failures.count < Self.mostTries {
            await readSquares(at: level, inverted: true)
        }

        let unread = unreadSymbols()
        let isWholePage = !decoded.isEmpty && decoded.allSatisfy(\.isVouched) && unread.isEmpty
        return Reading(
            symbols: decoded.map(\.symbol), unread: unread, mayHaveMissed: !isWholePage || shouldStop)
    }

    // MARK: Seeds

    private mutating func readSquares(at level: Int, inverted: Bool) async {
        guard !shouldStop else { return }
        let squares = SquareSearch.squares(in: pyramid.levels[level], inverted: inverted)
        var tried = 0
        for square in squares.lazy.map({ $0.map { $0 * Double(1 << level) } }) {
            guard tried < Self.mostSquares, !shouldStop else { return }
            guard isOpen(square) else { continue }
            tried += 1
            effortLeft -= Self.squareCost
            await spread(fromBestOf: Outline.inside(square, isInverted: inverted, in: pyramid))
        }
    }

    private mutating func readFinders(_ tiles: [Tiles]) async {
        var finders: [Finder] = []
        for (index, level) in pyramid.levels.enumerated() where !shouldStop {
            let found = FinderSearch.finders(
                in: level, tiles: tiles[index], scale: Double(1 << index), outside: coverage)
            for finder in found where !coverage.contains(finder.centre) { finders.merge(finder) }
        }
        await spread(fromBestOf: Outline.joining(finders))
    }

    private mutating func spread(fromBestOf outlines: [Outline]) async {
        let seeds = outlines.flatMap { $0.placements(in: pyramid) }.sorted { $0.evidence > $1.evidence }
        var tried = 0
        for (seed, _) in seeds where tried < Self.mostFinderPlacements && isOpen(seed.quad) {
            let before = decoded.count
            await spread(from: seed)
            if decoded.count == before { tried += 1 }
        }
    }

    /// Whether some patch of the picture, as big as the smallest dense code, is full of detail but not read.
    private func hasUnexplainedDetail(_ tiles: Tiles) -> Bool {
        let patchTiles = 7
        guard !decoded.isEmpty else { return true }
        // For each column, the side of the largest such patch that ends there, in the last row and this.
        var above = [Int](repeating: 0, count: tiles.columns + 1)
        var here = above
        for row in 0..<tiles.rows {
            for column in 0..<tiles.columns {
                let centre = Point(Double(column) + 0.5, Double(row) + 0.5) * Double(Tiles.side)
                let isBusy = tiles[column, row].range >= FinderSearch.leastRange && !coverage.contains(centre)
                here[column + 1] = isBusy ? 1 + min(here[column], above[column], above[column + 1]) : 0
                if here[column + 1] >= patchTiles { return true }
            }
            swap(&above, &here)
        }
        return false
    }

    // MARK: Spreading

    /// Reads a seed, then its neighbours, then theirs, a wave at a time.
    private mutating func spread(from seed: Placement) async {
        let layout = layouts[seed.version.number] ?? Layout(seed.version)
        layouts[seed.version.number] = layout
        var waiting = [seed]
        while !waiting.isEmpty && !shouldStop {
            // A second guess at the same code waits for the next wave, by when it may not be needed.
            var (wave, quads, later) = ([Placement](), [Quad](), [Placement]())
            for placement in waiting {
                let quad = placement.quad
                guard isOpen(quad) else { continue }
                if quads.contains(where: quad.coincides) {
                    later.append(placement)
                } else {
                    wave.append(placement)
                    quads.append(quad)
                }
            }
            waiting = later
            for attempt in await attempt(wave, layout: layout) { waiting += record(attempt) }
        }
    }

    /// The results are in the wave's order, so that a reading does not depend on the number of jobs.
    private func attempt(_ wave: [Placement], layout: Layout) async -> [Attempt] {
        let (pyramid, vouch) = (pyramid, options.vouch)
        guard options.jobs > 1, wave.count > 1 else {
            return wave.map { Attempt($0, layout: layout, in: pyramid, vouch: vouch) }
        }
        return await withTaskGroup(of: (Int, Attempt).self) { group in
            var attempts = wave.map { _ in Attempt.nothing }
            for (index, placement) in wave.enumerated() {
                if index >= options.jobs, let (done, attempt) = await group.next() {
                    attempts[done] = attempt
                }
                group.addTask { (index, Attempt(placement, layout: layout, in: pyramid, vouch: vouch)) }
            }
            for await (done, attempt) in group { attempts[done] = attempt }
            return attempts
        }
    }

    /// Takes in an attempt, and returns the placements that it suggests.
    private mutating func record(_ attempt: Attempt) -> [Placement] {
        switch attempt {
        case .nothing:
            effortLeft -= Self.missCost
            return []
        case .read(let placement, let code):
            guard !coverage.contains(placement.quad.centre) else { return [] }
            decoded.append(code)
            coverage.add(placement.quad)
            return placement.neighbours
        case .unread(let placement, let evidence, let completeness):
            let quad = placement.quad
            let isNew = !failures.contains {
                $0.completeness >= Self.sureCompleteness && $0.quad.coincides(with: quad)
            }
            effortLeft -= evidence.values.count
            failures.append(
                Failure(placement: placement, quad: quad, evidence: evidence, completeness: completeness))
            return isNew && completeness >= Self.sureCompleteness ? placement.neighbours + [placement] : []
        }
    }

    /// Whether a code at `quad` is in the picture, not yet read, and not yet given up.
    private func isOpen(_ quad: Quad) -> Bool {
        let centre = quad.centre
        let inner = quad.corners.map { centre + ($0 - centre) * 0.6 }
        return quad.isConvex && inner.allSatisfy(pyramid.contains) && !coverage.contains(centre)
            && inner.count(where: coverage.contains) < 2
            && failures.count { $0.quad.coincides(with: quad) } < Self.mostTries
    }

    /// The best attempt at each code that stayed unread.
    private func unreadSymbols() -> [UnreadSymbol] {
        var best: [Failure] = []
        for failure in failures.sorted(by: { $0.completeness > $1.completeness }) {
            let centre = failure.quad.centre
            guard failure.completeness >= Self.sureCompleteness, !coverage.contains(centre),
                !best.contains(where: { $0.quad.contains(centre) })
            else { continue }
            best.append(failure)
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
    /// Whether the two are guesses at the same code: about as large, and in about the same place.
    fileprivate func coincides(with other: Quad) -> Bool {
        let (area, gap) = (area, centre - other.centre)
        return gap.dot(gap) < 0.04 * area && abs(other.area - area) < 0.3 * area
    }
}
