import QRReader
import TestSupport
import Testing

/// Many codes, no codes, and several pictures of the same ones.
@Suite struct PageTests {
    let codes: [Code]
    let shot = Shot(pixelsPerModule: 3, degrees: 8, blur: 0.4, noise: 0.01)
    let owner = Reader(vouch: { _ in true })

    init() throws { codes = try (1...9).map { try Code(version: 14, seed: $0) } }

    @Test func aWholePageNeedsNoSecondReader() {
        let reading = owner.read(shot.picture(of: codes, columns: 3))
        #expect(reading.symbols.count == 9 && reading.contents == Set(codes.map(\.bytes)))
        #expect(reading.unread.isEmpty && !reading.mayHaveMissed)
    }

    @Test func jobsDoNotChangeTheReading() {
        let picture = shot.picture(of: codes, columns: 3)
        let (one, four) = (
            Reader().read(picture), Parallel.lend(jobs: 4) { Reader(runner: $0).read(picture) }
        )
        #expect(one.symbols.count == 9)
        #expect(one.symbols.map(\.bytes) == four.symbols.map(\.bytes))
        #expect(one.symbols.map(\.corners) == four.symbols.map(\.corners))
    }

    @Test func neighboursLeadToACodeWithoutFinders() {
        var page = codes
        for (x, y) in [(0, 0), (66, 0), (0, 66)] {
            page[4] = page[4].painted(columns: x..<x + 7, rows: y..<y + 7, ink: 0)
        }
        #expect(Reader().read(shot.picture(of: page, columns: 3)).contents == Set(codes.map(\.bytes)))
    }

    /// Lines two modules wide run through the finders of every column, or row, or both, and across the gutters.
    @Test(arguments: [(true, false), (false, true), (true, true)], [1, 3])
    func streaksThroughTheFindersCostNoCode(lines: (down: Bool, across: Bool), offset: Int) {
        var picture = Shot(blur: 0.3, noise: 0.01, seed: offset).picture(of: codes, columns: 3)
        let (margin, period) = ((picture.width - 4 * (3 * 77 - 4)) / 2, 4 * 77)
        func isOnLine(_ pixel: Int) -> Bool {
            pixel < 3 * period && (0..<8).contains((pixel - margin - 4 * offset) % period)
        }
        for index in picture.pixels.indices
        where lines.down && isOnLine(index % picture.width) || lines.across && isOnLine(index / picture.width)
        {
            picture.pixels[index] = 60
        }
        #expect(Reader().read(picture).contents == Set(codes.map(\.bytes)))
    }

    /// The ruined codes cost more than a picture may waste before any code is read. Those in the last row need study.
    @Test func aMostlyRuinedPageStillGivesItsHardCodes() throws {
        let page = try (1...16).map { seed in
            let code = try Code(version: 23, seed: seed)
            return code.painted(columns: seed > 12 ? 30..<80 : 10..<100, rows: 30..<78, ink: 1)
        }
        let reading = Reader().read(Shot(pixelsPerModule: 2.5, noise: 0.01).picture(of: page, columns: 4))
        #expect(reading.contents == Set(page.suffix(4).map(\.bytes)))
        #expect(reading.unread.count == 12)
    }

    @Test func aSecondReaderIsWantedOnlyForSignsOfACode() throws {
        let code = try Code(version: 3)
        #expect(!Shot().read(code).mayHaveMissed)
        let reading = Shot().read(code, code.painted(columns: 9..<29, rows: 9..<29, ink: 0), columns: 2)
        #expect(reading.symbols.count == 1 && reading.mayHaveMissed)
        #expect(abs(try #require(reading.missedPitch) - 4) < 0.5)
    }

    @Test func aRuinedCodeIsReported() {
        var page = codes
        page[4] = page[4].painted(columns: 10..<65, rows: 30..<62, ink: 1)
        let reading = owner.read(shot.picture(of: page, columns: 3))
        #expect(reading.symbols.count == 8 && reading.mayHaveMissed)
        #expect(reading.unread.map(\.version) == [14])
    }

    /// At these gaps, a guess at a neighbour finds the alignment patterns of the two codes that it lies across.
    @Test(arguments: [23, 24, 25, 34])
    func noCodeIsImaginedBetweenCodesThatStandApart(gutter: Int) throws {
        var row = try (1...3).map { try Code(version: 18, seed: $0 + 10 * gutter) }
        let shot = Shot(gutter: gutter, pixelsPerModule: 2.5)
        let whole = owner.read(shot.picture(of: row, columns: 3))
        #expect(whole.symbols.count == 3 && whole.unread.isEmpty)
        row[1] = row[1].painted(columns: 10..<80, rows: 35..<75, ink: 1)
        let stained = owner.read(shot.picture(of: row, columns: 3))
        #expect(stained.symbols.count == 2 && stained.unread.count == 1)
    }

    @Test func aCodeInsideAnotherIsRead() throws {
        let (outer, inner) = (try Code(version: 20, level: .high), try Code(version: 1))
        var both = outer.painted(columns: 36..<65, rows: 36..<65, ink: 0)
        for (index, ink) in inner.ink.enumerated() {
            both.ink[(40 + index / inner.size) * outer.size + 40 + index % inner.size] = ink
        }
        let reading = Shot().read(both)
        #expect(reading.symbols.count == 2 && reading.contents == [outer.bytes, inner.bytes])
    }

    @Test func picturesThatEachFailAreCombined() {
        var combiner = SoftCombiner()
        var combined: [Set<[UInt8]>] = []
        // Glare hides a different part of each code in each picture.
        for (degrees, rows) in [(5.0, 9..<36), (97, 38..<64)] {
            let glared = codes.prefix(4).map { $0.painted(columns: 9..<73, rows: rows, ink: 0) }
            let reading = Reader().read(
                Shot(degrees: degrees, blur: 0.3).picture(of: glared, columns: 2))
            #expect(reading.symbols.isEmpty && reading.unread.count == 4)
            combined.append(Set(combiner.add(reading.unread).map(\.bytes)))
        }
        #expect(combined == [[], Set(codes.prefix(4).map(\.bytes))])
    }

    @Test func cancellationStopsTheWork() {
        let picture = shot.picture(of: codes, columns: 3)
        let reading = Reader(runner: Runner(shouldStop: { true }, spread: nil)).read(picture)
        #expect(reading.symbols.isEmpty && reading.mayHaveMissed)
    }

    @Test func codesFullOfNoiseGiveNoText() throws {
        var random = Seeded(1)
        for version in [1, 2, 3, 7] {
            let page = try (1...9).map { seed in
                var code = try Code(version: version, level: .low, seed: seed)
                for index in code.ink.indices where min(index % code.size, index / code.size) > 8 {
                    code.ink[index] = Double(random.next() & 1)
                }
                return code
            }
            let reading = Reader().read(shot.picture(of: page, columns: 3))
            #expect(reading.symbols.isEmpty && !reading.unread.isEmpty)
        }
    }

    @Test(arguments: ["black", "white", "noise", "chequers", "stripes", "finders"])
    func picturesWithoutCodesGiveNothing(kind: String) {
        var random = Seeded(1)
        for (width, height) in [(0, 0), (1, 900), (21, 21), (22, 3000), (3000, 43), (601, 499)] {
            let pixels = (0..<width * height).map { index -> UInt8 in
                let (x, y) = (index % width / 3, index / width / 3)
                return switch kind {
                case "black": 0
                case "white": 255
                case "noise": UInt8(truncatingIfNeeded: random.next())
                case "chequers": (x + y) % 2 == 0 ? 0 : 255
                case "stripes": y % 2 == 0 ? 0 : 255
                default: [0, 0, 255, 0, 255][max(abs(x % 9 - 4), abs(y % 9 - 4))]
                }
            }
            #expect(
                Reader().read(GrayImage(width: width, height: height, pixels: pixels)).symbols.isEmpty)
        }
    }

    /// Cutting a page anywhere puts codes, and guesses at codes, across the picture's edge.
    @Test func cropsGiveOnlyRightTexts() {
        let (page, contents) = (shot.picture(of: codes, columns: 3), Set(codes.map(\.bytes)))
        var (random, total) = (Seeded(1), 0)
        for _ in 0..<30 {
            let (left, top) = (
                Int.random(in: 0..<300, using: &random), Int.random(in: 0..<300, using: &random)
            )
            let (width, height) = (
                Int.random(in: 20..<500, using: &random), Int.random(in: 200..<500, using: &random)
            )
            let pixels = (top..<top + height).flatMap {
                page.pixels[($0 * page.width + left)...].prefix(width)
            }
            let reading = Reader().read(GrayImage(width: width, height: height, pixels: pixels))
            #expect(reading.contents.isSubset(of: contents))
            total += reading.symbols.count
        }
        #expect(total >= 10)
    }
}
