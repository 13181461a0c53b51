/// Every code of a set.
package struct CodeSet: Sendable {
    package let payload: Payload
    package let cut: Cut
    /// What fills the last data shard. The data shards are cut when needed, so that the payload is not held twice.
    package let filler: [UInt8]
    /// By stripe.
    private var parity: [[[UInt8]]] = []

    package var setID: SetID { payload.setID }

    /// Cuts the payload, fills its last shard, and adds the parity. `filler` is that of an earlier print.
    package init(_ payload: Payload, cut: Cut, filler: [UInt8]? = nil) {
        precondition(payload.bytes.count.dividedRoundingUp(by: cut.shardLength) == cut.dataCodes)
        (self.payload, self.cut) = (payload, cut)
        self.filler =
            filler ?? Self.filler(cut.dataCodes * cut.shardLength - payload.bytes.count, for: payload.setID)
        parity = (0..<cut.stripes).map { stripe in
            let data = cut.indices(inStripe: stripe).filter { $0 < cut.dataCodes }.map(shard)
            return Array(Stripe(stripe, of: cut).extend(data).dropFirst(data.count))
        }
    }

    /// Bytes that look random, so that the last code is as easy to read as the rest, and yet follow from the
    /// set ID: cutting one payload the same way twice must give pages that mix.
    private static func filler(_ count: Int, for setID: SetID) -> [UInt8] {
        var filler: [UInt8] = []
        var block = setID.bytes
        while filler.count < count {
            block = sha256(block)
            filler += block
        }
        return Array(filler.prefix(count))
    }

    private func shard(at index: Int) -> [UInt8] {
        guard index < cut.dataCodes else {
            let stripe = index % cut.stripes
            return parity[stripe][index / cut.stripes - cut.dataCodes(inStripe: stripe)]
        }
        let data = Array(payload.bytes[(index * cut.shardLength)...].prefix(cut.shardLength))
        return index == cut.dataCodes - 1 ? data + filler : data
    }

    package func frame(at index: Int) -> Frame {
        Frame(setID: setID, cut: cut, index: index, shard: shard(at: index))
    }

    package func text(at index: Int) -> String {
        frame(at: index).text
    }
}
