import ColdpressFormat
import TestSupport
import Testing

@Test func anyKOfNCodesRestore() throws {
    var random = Seeded(1)
    for _ in 0..<40 {
        let set = try makeSet(
            bytes: random.number(in: 0...2000), shardLength: [17, 38, 815][random.number(in: 0...2)],
            using: &random)
        let chosen = Array(set.frames().shuffled(using: &random).prefix(set.cut.dataCodes))
        #expect(set.cut.stripes == 1)
        #expect(try set.isRestored(from: chosen + chosen.prefix(3)))
        if chosen.count > 1 { #expect(assemble(Array(chosen.dropLast())).needed == 1) }
    }
}

/// Parity worked out from the specification's sum alone.
@Test func parityIsTheCauchySum() throws {
    func times(_ left: Int, _ right: Int) -> Int {
        right == 0 ? 0 : (right & 1) * left ^ times(left << 1 ^ (left >= 0x80 ? 0x11D : 0), right >> 1)
    }
    let inverses = (0..<256).map { value in (1..<256).first { times(value, $0) == 1 } ?? 0 }
    var random = Seeded(2)
    let set = try makeSet(bytes: 5000, using: &random)
    let stripes = set.cut.stripes
    #expect(stripes > 1)
    for index in set.cut.dataCodes..<set.cut.allCodes {
        let sum = stride(from: index % stripes, to: set.cut.dataCodes, by: stripes).reduce(0) { sum, data in
            sum ^ times(Int(set.frame(at: data).shard[5]), inverses[index / stripes ^ data / stripes])
        }
        #expect(Int(set.frame(at: index).shard[5]) == sum)
    }
}

@Test(arguments: grids.indices, [false, true])
func thePromiseHoldsForLostPagesAndPlaces(density: Int, isDuplex: Bool) throws {
    var random = Seeded(density)
    let (rows, columns, _) = grids[density]
    for dataCodes in [130, 252, random.number(in: 260...700)] {
        let set = try makeSet(
            bytes: dataCodes * 17 - 90, rows: rows, columns: columns,
            redundancy: Redundancy(isDuplex: isDuplex),
            using: &random)
        let (cut, promise) = (set.cut, set.cut.promise)
        #expect(promise.spareSheets >= 1)
        let sheet = { (index: Int) in index / (cut.codesPerPage * cut.pagesPerSheet) }
        for first in 0..<cut.sheetCount {
            let lost = ([first] + (0..<cut.sheetCount).shuffled(using: &random)).prefix(promise.spareSheets)
            #expect(try set.isRestored(from: set.frames { !lost.contains(sheet($0)) }))
        }
        for place in (0..<cut.codesPerPage).shuffled(using: &random).prefix(8) {
            #expect(try set.isRestored(from: set.frames { $0 % cut.codesPerPage != place }))
        }
        let oneStripe = Set(Array(cut.indices(inStripe: cut.stripes - 1)).prefix(promise.spareCodes))
        #expect(try set.isRestored(from: set.frames { !oneStripe.contains($0) }))
    }
}

/// Counts every single loss directly, for many more sizes than could be decoded in the time.
@Test(arguments: grids.indices)
func everyPlannedCutKeepsTheDefaults(density: Int) throws {
    let (rows, columns, shardLength) = grids[density]
    for dataCodes in Array(stride(from: 1, to: 900, by: 13)) + [252, 5000] {
        let cut = try Redundancy().cut(
            payloadLength: dataCodes * shardLength, rows: rows, columns: columns, shardLength: shardLength)
        let parity = cut.allCodes - cut.dataCodes
        #expect(cut.allCodes.isMultiple(of: cut.codesPerPage) && parity * 5 >= cut.allCodes)
        #expect((cut.stripes == 1) == (cut.allCodes <= 256))
        guard cut.pageCount > 1 else { continue }
        #expect((parity - cut.codesPerPage) * 20 >= cut.allCodes)
        let pages = Dictionary(grouping: 0..<cut.allCodes) { $0 / cut.codesPerPage }
        let places = Dictionary(grouping: 0..<cut.allCodes) { $0 % cut.codesPerPage }
        let parities = Dictionary(grouping: cut.dataCodes..<cut.allCodes) { $0 % cut.stripes }
        let survives = (Array(pages.values) + places.values).allSatisfy { lost in
            Dictionary(grouping: lost) { $0 % cut.stripes }.allSatisfy {
                $1.count <= parities[$0]?.count ?? 0
            }
        }
        #expect(survives, "\(cut)")
    }
}

@Test func aPageOfParityIsNotAlwaysASparePage() throws {
    let cut = try Cut(dataCodes: 252, allCodes: 315, stripes: 2, rows: 9, columns: 7, shardLength: 1669)
    #expect(cut.promise.spareSheets == 0)
}

@Test func theLargerOfParityAndSparePagesWins() throws {
    func cut(_ parity: Int?, _ spare: Int?) throws -> Cut {
        try Redundancy(parityPercent: parity, sparePages: spare)
            .cut(payloadLength: 120 * 815, rows: 6, columns: 5, shardLength: 815)
    }
    #expect(
        try [cut(0, nil), cut(nil, 0), cut(nil, nil), cut(0, 3), cut(60, 1)].map(\.pageCount) == [
            4, 5, 6, 8, 10,
        ])
    #expect(try cut(nil, 3).promise.spareSheets >= 3)
    #expect(try cut(0, nil).promise.sentence == "Nothing may be lost: all 120 codes are needed.")
}

@Test func tooManyCodesAreRefused() {
    #expect(
        failure { try Redundancy().cut(payloadLength: 41 << 20, rows: 6, columns: 5, shardLength: 815) }
            == .overLimit)
    #expect(
        failure { try Redundancy().cut(payloadLength: 40 << 20, rows: 6, columns: 5, shardLength: 815) }
            == nil)
}

/// The planner's shortcuts against a search that counts every code, since one payload must always be cut alike.
@Test(arguments: 4..<7) func thePlannerFindsWhatAnExhaustiveSearchFinds(seed: Int) throws {
    var random = Seeded(seed)
    for _ in 0..<50 {
        let (rows, columns) = (random.number(in: 1...9), random.number(in: 2...7))
        let (dataCodes, spare) = (random.number(in: 10...330), random.number(in: 0...3))
        let (percent, isDuplex) = ([5, 20, 50][random.number(in: 0...2)], random.number(in: 0...3) == 0)
        let (page, sheet) = (rows * columns, rows * columns * (isDuplex ? 2 : 1))
        func spareSheets(_ all: Int, _ stripes: Int, _ stripe: Int) -> Int? {
            let codes = stride(from: stripe, to: all, by: stripes)
            var parity = codes.count { $0 >= dataCodes }
            var (places, sheets) = (
                [Int](repeating: 0, count: page), [Int](repeating: 0, count: all / sheet + 1)
            )
            for code in codes {
                places[code % page] += 1
                sheets[code / sheet] += 1
            }
            guard places.allSatisfy({ $0 <= parity }) else { return nil }
            return sheets.sorted(by: >).prefix {
                parity -= $0
                return parity >= 0
            }.count
        }
        let expected = stride(from: page, to: 9999, by: page).lazy.filter { all in
            (all - dataCodes) * 100 >= percent * all
                && (spare == 0 || (all - dataCodes - spare * sheet) * 20 >= all)
        }.compactMap { all in
            (1...dataCodes).first { stripes in
                all <= 256 * stripes
                    && (0..<stripes).allSatisfy { spareSheets(all, stripes, $0) ?? -1 >= spare }
            }.map { [all, $0] }
        }.first { _ in true }  // Plain `first` would have the whole search made, and then take one.
        let cut = try Redundancy(parityPercent: percent, sparePages: spare, isDuplex: isDuplex)
            .cut(payloadLength: dataCodes * 17, rows: rows, columns: columns, shardLength: 17)
        #expect([cut.allCodes, cut.stripes] == expected)
        #expect(
            cut.promise.spareSheets
                == (0..<cut.stripes).compactMap { spareSheets(cut.allCodes, cut.stripes, $0) }.min())
    }
}
