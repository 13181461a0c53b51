import CISAL

/// Reed-Solomon erasure coding of one stripe, by ISA-L: GF(256) over 0x11D, with a Cauchy matrix.
struct Stripe {
    private let dataCount: Int
    private let count: Int
    /// Row `j` makes position `j` from the data: the identity, and below it `1 / (j xor t)`.
    private let matrix: [UInt8]

    init(_ stripe: Int, of cut: Cut) {
        dataCount = cut.dataCodes(inStripe: stripe)
        count = dataCount + cut.parityCodes(inStripe: stripe)
        precondition(count <= Cut.longestStripe, "ISA-L is silently wrong past 256 shards")
        var matrix = [UInt8](repeating: 0, count: count * dataCount)
        gf_gen_cauchy1_matrix(&matrix, Int32(count), Int32(dataCount))
        self.matrix = matrix
    }

    /// All of the stripe's shards, from its data shards.
    func extend(_ data: [[UInt8]]) -> [[UInt8]] {
        data + Self.multiply(Array(matrix[(dataCount * dataCount)...]), by: data)
    }

    /// All of the stripe's shards, from the first `dataCount` of those `known` by position.
    func solve(_ known: [Int: [UInt8]]) -> [[UInt8]] {
        let used = known.sorted { $0.key < $1.key }.prefix(dataCount)
        precondition(used.count == dataCount)
        let present = used.filter { $0.key < dataCount }
        let parity = used.dropFirst(present.count)
        let lost = (0..<dataCount).filter { known[$0] == nil }

        // Taking the present shards' part out of the parity leaves one equation for each lost shard.
        let removal = parity.flatMap { row in
            present.map { coefficient(row.key, $0.key) } + parity.map { $0.key == row.key ? 1 : 0 }
        }
        let remainders = Self.multiply(removal, by: used.map(\.value))
        var equations = parity.flatMap { row in lost.map { coefficient(row.key, $0) } }
        var inverse = equations
        let status = gf_invert_matrix(&equations, &inverse, Int32(lost.count))
        precondition(status == 0, "Every square part of a Cauchy matrix has an inverse")

        var recovered = Self.multiply(inverse, by: remainders)[...]
        return extend((0..<dataCount).map { known[$0] ?? recovered.removeFirst() })
    }

    private func coefficient(_ row: Int, _ column: Int) -> UInt8 {
        matrix[row * dataCount + column]
    }

    /// One shard for each row of `matrix`, which has a column for each of `shards`.
    private static func multiply(_ matrix: [UInt8], by shards: [[UInt8]]) -> [[UInt8]] {
        guard let length = shards.first?.count, !matrix.isEmpty else { return [] }
        let rows = matrix.count / shards.count
        var matrix = matrix
        var tables = [UInt8](repeating: 0, count: 32 * matrix.count)
        ec_init_tables(Int32(shards.count), Int32(rows), &matrix, &tables)

        var memory: [UInt8] = []
        for shard in shards { memory += shard }
        memory += repeatElement(0, count: rows * length)
        memory.withUnsafeMutableBufferPointer { memory in
            let starts = (0..<shards.count + rows).map { memory.baseAddress?.advanced(by: $0 * length) }
            var inputs = Array(starts.prefix(shards.count))
            var outputs = Array(starts.suffix(rows))
            ec_encode_data(Int32(length), Int32(shards.count), Int32(rows), &tables, &inputs, &outputs)
        }
        return memory.suffix(rows * length).chunks(of: length).map(Array.init)
    }
}
