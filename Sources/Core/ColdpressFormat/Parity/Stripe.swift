/// Reed-Solomon erasure coding of one stripe: GF(256) over 0x11D, with a Cauchy matrix.
struct Stripe {
    /// By value, what it must be multiplied by to give 1. The powers of 2 are all the values but 0.
    private static let inverses: [UInt8] = {
        let powers = Array(sequence(first: UInt8(1)) { doubled($0) }.prefix(256))
        return (0..<255).reduce(into: [UInt8](repeating: 0, count: 256)) {
            $0[Int(powers[$1])] = powers[255 - $1]
        }
    }()

    private let dataCount: Int
    private let count: Int

    init(_ stripe: Int, of cut: Cut) {
        (dataCount, count) = (cut.dataCodes(inStripe: stripe), cut.codes(inStripe: stripe))
    }

    /// All of the stripe's shards, from its data shards.
    func extend(_ data: [[UInt8]]) -> [[UInt8]] {
        var parity = (dataCount..<count).map { _ in data[0].map { _ in UInt8(0) } }
        for (position, shard) in data.enumerated() {
            Self.add(shard, times: (dataCount..<count).map { Self.inverses[$0 ^ position] }, to: &parity)
        }
        return data + parity
    }

    /// The stripe's data shards, from the first `dataCount` of the shards that are `known` by position.
    func solve(_ known: [Int: [UInt8]]) -> [[UInt8]] {
        let lost = (0..<dataCount).filter { known[$0] == nil }
        let parity = known.filter { $0.key >= dataCount }.sorted { $0.key < $1.key }.prefix(lost.count)
        precondition(parity.count == lost.count)

        // An equation is a sum of lost shards, followed by their factors. First the known shards leave the sums.
        var equations = parity.map { row in row.value + lost.map { Self.inverses[row.key ^ $0] } }
        for (position, shard) in known where position < dataCount && !lost.isEmpty {
            Self.add(shard, times: parity.map { Self.inverses[$0.key ^ position] }, to: &equations)
        }
        // Gaussian elimination. In a Cauchy matrix no pivot is ever zero.
        for step in lost.indices {
            let column = equations[step].count - lost.count + step
            var pivot = [equations[step].map { _ in UInt8(0) }]
            Self.add(equations[step], times: [Self.inverses[Int(equations[step][column])]], to: &pivot)
            Self.add(pivot[0], times: equations.map { $0[column] }, to: &equations)
            equations[step] = pivot[0]
        }
        var solved = equations[...]
        return (0..<dataCount).map { known[$0] ?? solved.removeFirst().dropLast(lost.count) }
    }

    /// Adds `shard` to the start of each of `sums`, times that sum's own factor.
    ///
    /// A product is a sum of doublings, which all the factors share. That needs no table, so it is vectorised.
    private static func add(_ shard: [UInt8], times factors: [UInt8], to sums: inout [[UInt8]]) {
        var multiple = shard
        multiple.withUnsafeMutableBufferPointer { multiple in
            for bit in 0..<8 {
                for row in sums.indices where factors[row] >> bit & 1 == 1 {
                    precondition(sums[row].count >= multiple.count)
                    sums[row].withUnsafeMutableBufferPointer {
                        for i in multiple.indices { $0[i] ^= multiple[i] }
                    }
                }
                for i in multiple.indices { multiple[i] = doubled(multiple[i]) }
            }
        }
    }

    private static func doubled(_ value: UInt8) -> UInt8 { value &<< 1 ^ (value >= 0x80 ? 0x1D : 0) }
}
