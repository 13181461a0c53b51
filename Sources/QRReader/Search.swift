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
    /// The most outlines tried the slow way, as codes on strongly bent paper, when nothing else has worked.
    private static let mostBentOutlines = 4
    /// How often one code is tried, from different guesses, before it is given up.
    private static let mostTries = 3
    /// Small codes are cheap, and are tried until they have cost this many modules.
    private static let leastEffort = 15_000
    /// Levels with no more pixels than this are cheap enough to search always.
    private static let cheapPixels = 1_000_000
    /// A level is no use for codes with less than a pixel a module, and the coarsest and finest codes that
    /// might share a picture differ by less than this factor.
    private static let mostPitchRatio = 2.5
    /// Larger levels than this are never searched for squares: their codes show at the next level too.
    private static let mostPixels = 16_000_000
    /// An unread code with this share of its patterns is surely a code: it is reported, and spread from.
    private static let sureCompleteness = 0.6

    private struct Failure {
        let placement: Placement
        let quad: Quad
        let evidence: Plane
        let completeness: Double

        var merit: Double { completeness + (placement.isProven ? 1 : 0) }
    }

    private let pyramid: Pyramid
    private let options: Reader.Options
    private let detail: Detail
    private var coverage: Coverage
    private var layouts: [Int: Layout] = [:]
    private var decoded: [Decoded] = []
    private var failures: [Failure] = []
    /// Guesses beside codes that were found but not read, of which even the version may be wrong.
    private var leads: [Placement] = []
    private var effortLeft = budget

    private var shouldStop: Bool { effortLeft <= 0 || Task.isCancelled }

    init(_ image: GrayImage, options: Reader.Options) {
        pyramid = Pyramid(image)
        coverage = Coverage(pyramid)
        detail = Detail(pyramid)
        self.options = options
    }

    mutating func run() async -> Reading {
        let coarseFirst = pyramid.levels.indices.reversed()
        for level in coarseFirst where isWorthSearching(level) {
            await readSquares(at: level, inverted: false)
        }
        await readFinders()
        for level in coarseFirst where decoded.isEmpty && failures.count < Self.mostTries {
            await readSquares(at: level, inverted: true)
        }

        while let lead = leads.popLast() { await spread(from: lead) }

        let unread = unreadSymbols()
        let isWholePage = !decoded.isEmpty && decoded.allSatisfy(\.isVouched) && unread.isEmpty
        return Reading(
            symbols: decoded.map(\.symbol), unread: unread, mayHaveMissed: !isWholePage || shouldStop)
    }

    // MARK: Seeds

    private mutating func readSquares(at level: Int, inverted: Bool) async {
        guard !shouldStop, pyramid.levels[level].pixels.count <= Self.mostPixels else { return }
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

    private mutating func readFinders() async {
        var finders: [Finder] = []
        for (index, level) in pyramid.levels.enumerated() where !shouldStop {
            guard level.pixels.count <= Self.cheapPixels || isWorthSearching(index) else { continue }
            let found = FinderSearch.finders(in: level, scale: Double(1 << index), outside: coverage)
            for finder in found where !coverage.contains(finder.centre) { finders.merge(finder) }
        }
        let outlines = Outline.joining(finders).filter { $0.showsFinders(in: pyramid) }
        await spread(fromBestOf: outlines)
        guard decoded.isEmpty, !shouldStop else { return }

        let scored = outlines.map { (outline: $0, score: $0.finderScore(in: pyramid)) }
        let clear = scored.filter { $0.score >= Pattern.finder.leastScore }.sorted { $0.score > $1.score }
        for (outline, _) in clear.prefix(Self.mostBentOutlines) where decoded.isEmpty && !shouldStop {
            if let seed = outline.placementByLocking(in: pyramid) { await spread(from: seed) }
        }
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

    /// Once a page has been read, other levels are searched only for what is left unexplained, and not if
    /// they could show only codes far finer than its own.
    private func isWorthSearching(_ level: Int) -> Bool {
        guard let pitch = decoded.filter(\.isVouched).map(\.symbol.pixelsPerModule).min() else { return true }
        return pitch < Self.mostPitchRatio * Double(1 << level) && detail.isUnexplained(by: coverage)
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
                guard isOpen(quad), !isGivenUp(placement) else { continue }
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
    private func attempt(_ wave: [Placement], layout: Layout) async -> [Attempt.Outcome] {
        let (pyramid, vouch) = (pyramid, options.vouch)
        guard options.jobs > 1, wave.count > 1 else {
            return wave.map { Attempt($0, layout: layout, in: pyramid, vouch: vouch).run() }
        }
        return await withTaskGroup(of: (Int, Attempt.Outcome).self) { group in
            var attempts = wave.map { _ in Attempt.Outcome.nothing }
            for (index, placement) in wave.enumerated() {
                if index >= options.jobs, let (done, attempt) = await group.next() {
                    attempts[done] = attempt
                }
                group.addTask { (index, Attempt(placement, layout: layout, in: pyramid, vouch: vouch).run()) }
            }
            for await (done, attempt) in group { attempts[done] = attempt }
            return attempts
        }
    }

    /// Takes in an attempt, and returns the placements that it suggests.
    private mutating func record(_ attempt: Attempt.Outcome) -> [Placement] {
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
            guard isNew, completeness >= Self.sureCompleteness else { return [] }
            // Patterns that were missed may be found from the corners as they are now known.
            let again = completeness < 1 || evidence.values.count < Self.leastEffort / 2 ? [placement] : []
            if placement.isProven { return placement.neighbours + again }
            leads += placement.neighbours
            return again
        }
    }

    /// Whether a code at `quad` is in the pictureand not yet read.
    private func isOpen(_ quad: Quad) -> Bool {
        let centre = quad.centre
        let inner = quad.corners.map { centre + ($0 - centre) * 0.6 }
        return quad.isConvex && inner.allSatisfy(pyramid.contains) && !coverage.contains(centre)
            && inner.count(where: coverage.contains) < 2
    }

    /// Whether a code has had its share of tries. Wild guesses do not use up those of a proven one.
    private func isGivenUp(_ placement: Placement) -> Bool {
        let quad = placement.quad
        let tries = failures.filter {
            ($0.placement.isProven || !placement.isProven) && $0.quad.coincides(with: quad)
        }
        // A try that found every pattern counts double: another would lay much the same grid.
        return tries.count + tries.count { $0.completeness >= 1 } >= Self.mostTries
            && tries.reduce(0) { $0 + $1.evidence.values.count } >= Self.leastEffort
    }

    /// The best attempt at each code that stayed unread.
    private func unreadSymbols() -> [UnreadSymbol] {
        var best: [Failure] = []
        for failure in failures.sorted(by: { $0.merit > $1.merit }) {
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
