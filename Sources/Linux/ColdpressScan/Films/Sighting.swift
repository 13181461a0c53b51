import Synchronization

/// A page that has been read in a film, and the means to know it again at a fraction of the cost.
///
/// Pages of codes look alike to any cheap measure, so a later frame shows the same page only if a code of it
/// is read there again, in the same place.
struct Sighting {
    /// How far a code may have drifted, as a share of its side.
    private static let drift = 0.3
    /// A page with codes still unread is tried in at least and at most this many frames, sharper ones aside.
    private static let (leastTries, mostTries) = (2, 5)
    /// A frame with this many times the detail of those that were read may give more: of a page with codes
    /// unread, and of one without, beside which another may have been laid.
    private static let (sharperDetail, fullerDetail) = (1.15, 1.5)

    private var codes: Set<[UInt8]> = []
    private var landmarks: [FoundCode] = []
    private var (tries, isWhole, wasFruitful) = (0, false, false)
    private var bestDetail = 0.0

    /// Takes in a frame that shows this page. A frame of another page starts anew.
    mutating func add(_ scan: PictureScan, look: Look) {
        let found = Set(scan.codes.map(\.bytes))
        if found.isDisjoint(with: codes) { self = Sighting() }
        wasFruitful = !found.isSubset(of: codes)
        codes.formUnion(found)
        let gaps = PageView.all(in: scan).flatMap(\.gaps).count { $0.corners != nil }
        let missed = max(gaps, scan.unread.count)
        isWhole = missed == 0 || (tries > 0 && codes.count >= found.count + missed)
        (tries, bestDetail) = (tries + 1, max(bestDetail, look.detail))
        // Each of our codes is on one page only. Someone else's may be on every page, so all of them count.
        let clearest = scan.codes.filter { $0.frame != nil }.min { $0.strain ?? 1 < $1.strain ?? 1 }
        landmarks = clearest.map { [$0] } ?? scan.codes
    }

    /// Whether a frame like this is worth reading even if it shows the same page.
    func wantsMore(from look: Look) -> Bool {
        look.detail > bestDetail * (isWhole ? Self.fullerDetail : Self.sharperDetail)
            || (!isWhole && tries < (wasFruitful ? Self.mostTries : Self.leastTries))
    }

    func isShown(in image: GrayImage) -> Bool {
        !landmarks.isEmpty && landmarks.allSatisfy { Self.finds($0, in: image) }
    }

    private static func finds(_ code: FoundCode, in image: GrayImage) -> Bool {
        func span(_ values: [Double], _ limit: Int) -> Range<Int> {
            let margin = drift * code.corners.side
            let (low, high) = ((values.min() ?? 0) - margin, (values.max() ?? 0) + margin)
            return (Int(low)..<Int(high)).clamped(to: 0..<limit)
        }
        let (columns, rows) = (
            span(code.corners.map(\.x), image.width), span(code.corners.map(\.y), image.height)
        )
        var pixels: [UInt8] = []
        for row in rows {
            pixels += image.pixels[(row * image.width + columns.lowerBound)...].prefix(columns.count)
        }

        // The parts of its neighbours would take far longer than the code itself.
        let isFound = Atomic(false)
        let reader = Reader(runner: Runner(shouldStop: { isFound.load(ordering: .relaxed) }, spread: nil)) {
            bytes in
            guard bytes == code.bytes else { return nil }
            isFound.store(true, ordering: .relaxed)
            return true
        }
        let reading = reader.read(GrayImage(width: columns.count, height: rows.count, pixels: pixels))
        return isFound.load(ordering: .relaxed) || reading.symbols.contains { $0.bytes == code.bytes }
    }
}
