import ColdpressLayout
import TestSupport
import Testing

struct CodeGridTests {
    @Test(arguments: zip(Density.fixed, [10_420, 24_450, 44_610, 105_147, 230_960]))
    func aFullPageHoldsItsPromisedBytes(density: Density, bytes: Int) throws {
        let grid = CodeGrid(density)
        #expect(grid.codeCount * grid.shardLength == bytes)
        // Naming the version makes the grid ask the encoder what fits.
        #expect(try CodeGrid(density: density, version: grid.version, payloadLength: 1) == grid)
    }

    @Test(arguments: [(1, 6), (1042, 6), (1043, 12), (2084, 12), (2085, 20), (3126, 20), (3127, 30)])
    func autoTakesTheCoarsestPageOfWhichAThirdIsEnough(length: Int, codes: Int) throws {
        #expect(try CodeGrid(density: .auto, payloadLength: length).codeCount == codes)
    }

    @Test(arguments: Paper.all)
    func theCentreLineRunsBetweenSixCodes(paper: Paper) throws {
        let grid = try CodeGrid(density: .auto, payloadLength: 300)
        let gutter = grid.origin(on: paper).y + grid.codeDots
        #expect(abs(gutter + grid.quietDots / 2 - paper.heightDots / 2) <= 2)
    }

    @Test(arguments: [4, 10, 27, 40], CorrectionLevel.allCases)
    func customGridsFitAndAreFoundAgainFromTheirFrames(version: Int, level: CorrectionLevel) throws {
        let density = Density.fixed[version % 4]
        let grid = try CodeGrid(density: density, version: version, level: level, payloadLength: 1)
        let tenMillimetres = 236
        for paper in Paper.all {
            #expect(min(grid.origin(on: paper).x, grid.origin(on: paper).y) >= tenMillimetres)
        }
        #expect((1...26).contains(grid.columns))

        let set = try codeSet(length: 40 * grid.shardLength, on: grid)
        #expect(try QRCode(set.text(at: 0), version: version, level: level).version == version)
        #expect(throws: ColdpressError.self) {
            try QRCode(set.text(at: 0) + String(repeating: "0", count: 17), version: version, level: level)
        }
        let again = try CodeGrid(matching: set.cut)
        #expect((again.rows, again.columns, again.shardLength) == (grid.rows, grid.columns, grid.shardLength))
        #expect(again.moduleDots >= 4 && again.widthDots <= 4488 && again.heightDots <= 5669)
        #expect(throws: Never.self) {
            try QRCode(set.text(at: 0), version: again.version, level: again.level)
        }
    }

    @Test(arguments: [300, 2000, 3000, 9000])
    func aReprintKeepsTheGrid(length: Int) throws {
        let grid = try CodeGrid(density: .auto, payloadLength: length)
        #expect(try CodeGrid(matching: codeSet(length: length, on: grid).cut) == grid)
    }

    @Test(arguments: CorrectionLevel.allCases)
    func scannerPagesAreReprintedWithTheSameCodes(level: CorrectionLevel) throws {
        let grid = try CodeGrid(density: .scanner, level: level, payloadLength: 1)
        let again = try CodeGrid(matching: codeSet(length: 9000, on: grid).cut)
        #expect((again.rows, again.columns, again.shardLength) == (10, 8, grid.shardLength))
        // Level H holds no more than a smaller version does at level M, which has room for larger modules.
        #expect(level == .high ? again.moduleDots > grid.moduleDots : again == grid)
    }

    @Test(arguments: [(255, 255, 521), (1, 1, 6975)])
    func framesThatClaimAnImpossiblePageAreRefused(rows: Int, columns: Int, shardLength: Int) throws {
        let cut = try Cut(
            dataCodes: 1, allCodes: 1, stripes: 1, rows: rows, columns: columns, shardLength: shardLength)
        #expect(#expect(throws: ColdpressError.self) { try CodeGrid(matching: cut) }?.kind == .unsupported)
    }

    @Test(arguments: [2, 0, 41])
    func aVersionWithNoRoomIsAUsageError(version: Int) {
        let error = #expect(throws: ColdpressError.self) {
            try CodeGrid(density: .auto, version: version, payloadLength: 1)
        }
        #expect(error?.kind == .usage)
        #expect(
            version == 2
                ? error?.programHint == "Choose --qr-version 3 or more."
                : error?.hint?.contains("from 1 to 40") == true)
    }
}
