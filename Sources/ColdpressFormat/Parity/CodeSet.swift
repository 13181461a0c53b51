import ColdpressBase
import ColdpressCrypto

/// Every code of a set.
package struct CodeSet: Sendable {
    package let payload: Payload
    package let cut: Cut
    /// By index.
    package let shards: [[UInt8]]

    package var setID: SetID { payload.setID }

    /// Cuts the payload, fills its last shard with random bytes, and adds the parity.
    package init(_ payload: Payload, cut: Cut) {
        precondition(payload.bytes.count.dividedRoundingUp(by: cut.shardLength) == cut.dataCodes)
        let filler = Random.bytes(cut.dataCodes * cut.shardLength - payload.bytes.count)
        let data = (payload.bytes + filler).chunks(of: cut.shardLength).map(Array.init)
        let stripes = (0..<cut.stripes).map { stripe in
            Stripe(stripe, of: cut).extend(
                cut.indices(inStripe: stripe).filter { $0 < cut.dataCodes }.map { data[$0] })
        }
        self.init(payload, cut: cut, stripes: stripes)
    }

    init(_ payload: Payload, cut: Cut, stripes: [[[UInt8]]]) {
        self.payload = payload
        self.cut = cut
        shards = (0..<cut.allCodes).map { stripes[$0 % cut.stripes][$0 / cut.stripes] }
    }

    package func frame(at index: Int) -> Frame {
        Frame(setID: setID, cut: cut, index: index, shard: shards[index])
    }

    package func text(at index: Int) -> String {
        frame(at: index).text
    }
}
