/// The codes of one set that have arrived so far. Its memory follows those, not what their headers claim.
package struct Assembly: Sendable {
    /// Two codes with one index and different shards cannot both be right. This many are kept, to try each.
    private static let mostRivals = 4

    package let setID: SetID
    package let cut: Cut
    /// The shards seen for each index, in order of arrival.
    private(set) var shards: [Int: [[UInt8]]] = [:]
    private var countsByStripe: [Int: Int] = [:]
    /// The fewest further codes that could complete the set.
    package private(set) var needed: Int

    /// An assembly that holds `frame`.
    package init(_ frame: Frame) {
        setID = frame.setID
        cut = frame.cut
        needed = cut.dataCodes
        add(frame)
    }

    /// Adds a frame of this set and cut, and tells whether it was new.
    @discardableResult
    package mutating func add(_ frame: Frame) -> Bool {
        precondition(frame.setID == setID && frame.cut == cut)
        let rivals = shards[frame.index, default: []]
        guard !rivals.contains(frame.shard), rivals.count < Self.mostRivals else { return false }
        shards[frame.index] = rivals + [frame.shard]
        if rivals.isEmpty {
            let stripe = frame.index % cut.stripes
            if shortfall(inStripe: stripe) > 0 { needed -= 1 }
            countsByStripe[stripe, default: 0] += 1
        }
        return true
    }

    /// The assembly as it would be if these frames had never come.
    package func without(_ frames: Set<Frame>) -> Assembly {
        var rest = self
        (rest.shards, rest.countsByStripe, rest.needed) = ([:], [:], cut.dataCodes)
        for (index, rivals) in shards {
            for shard in rivals {
                let frame = Frame(setID: setID, cut: cut, index: index, shard: shard)
                if !frames.contains(frame) { rest.add(frame) }
            }
        }
        return rest
    }

    /// How many different places have been read.
    package var count: Int { shards.count }
    package var isComplete: Bool { needed == 0 }
    /// The indices that have been read, in no order.
    package var indices: some Collection<Int> { shards.keys }

    package func has(_ index: Int) -> Bool {
        shards[index] != nil
    }

    /// How many more codes a stripe needs. Below zero, it has that many to spare.
    package func shortfall(inStripe stripe: Int) -> Int {
        cut.dataCodes(inStripe: stripe) - countsByStripe[stripe, default: 0]
    }

    /// How many more codes could be lost, whichever they are. Zero while the set is incomplete.
    package var spareCodes: Int {
        isComplete ? (0..<cut.stripes).lazy.map { -shortfall(inStripe: $0) }.min() ?? 0 : 0
    }
}
