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

    @Test func aRuinedCodeIsReported() {
        var page = codes
        page[4] = page[4].painted(columns: 10..<65, rows: 30..<62, ink: 1)
        let reading = owner.read(shot.picture(of: page, columns: 3))
        #expect(reading.symbols.count == 8 && reading.mayHaveMissed)
        #expect(reading.unread.map(\.version) == [14])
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
