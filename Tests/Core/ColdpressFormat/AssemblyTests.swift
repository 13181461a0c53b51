import ColdpressFormat
import TestSupport
import Testing

extension Frame {
    /// The frame with other content and a CRC to match.
    fileprivate var forged: Frame {
        Frame(setID: setID, cut: cut, index: index, shard: shard.map { $0 ^ 0x55 })
    }
}

@Test(arguments: [1, 2, 9])
func oneFalseCodeIsLeftOutWhenThereAreCodesToSpare(spare: Int) throws {
    var random = Seeded(spare)
    for _ in 0..<10 {
        let set = try makeSet(bytes: 400, using: &random)
        var frames = Array(set.frames().shuffled(using: &random).prefix(set.cut.dataCodes + spare))
        frames[0] = frames[0].forged
        #expect(try assemble(frames).prove().payload.bytes == set.payload.bytes)
    }
}

@Test func aFalseCodeIsRefusedWhenThereAreNoneToSpare() throws {
    var random = Seeded(1)
    let set = try makeSet(bytes: 400, using: &random)
    let frames = Array(set.frames().prefix(set.cut.dataCodes))
    for index in frames.indices {
        var altered = frames
        altered[index] = frames[index].forged
        #expect(failure { try assemble(altered).prove() } == .damaged)
        #expect(try assemble(frames + [altered[index]]).prove().payload.bytes == set.payload.bytes)
        #expect(try assemble(altered + [frames[index]]).prove().payload.bytes == set.payload.bytes)
    }
}

@Test func aFalseCodeIsFoundAmongSeveralStripes() throws {
    var random = Seeded(2)
    let set = try makeSet(bytes: 5000, using: &random)
    var frames = set.frames()
    frames[101] = frames[101].forged
    #expect(try set.isRestored(from: frames))
}

@Test func followingTheAdviceCompletesTheSetAndNoShorterListWould() throws {
    var random = Seeded(3)
    for trial in 0..<30 {
        let set = try makeSet(bytes: [1500, 3600][trial % 2], using: &random)
        let chances = (0..<set.cut.pageCount).map { _ in [0, 0, 40, 90, 100][random.number(in: 0...4)] }
        let assembly = assemble(set.frames { $0 == 0 || random.number(in: 1...100) <= chances[$0 / 30] })
        func completes(_ pages: [Int]) -> Bool {
            let added = pages.flatMap(set.cut.indices(onPage:)).filter { !assembly.has($0) }
            return (0..<set.cut.stripes).allSatisfy { stripe in
                added.count { $0 % set.cut.stripes == stripe } >= assembly.shortfall(inStripe: stripe)
            }
        }
        let advice = assembly.fewestPages
        #expect(try set.isRestored(from: set.frames { assembly.has($0) || advice.contains($0 / 30 + 1) }))
        for choice in 0..<1 << set.cut.pageCount where choice.nonzeroBitCount == advice.count - 1 {
            #expect(!completes((1...set.cut.pageCount).filter { choice >> ($0 - 1) & 1 == 1 }))
        }
        let alone = assembly.isComplete ? [] : (1...set.cut.pageCount).filter { completes([$0]) }
        #expect(assembly.pagesThatSuffice == alone)
    }
}
