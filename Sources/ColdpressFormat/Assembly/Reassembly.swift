import ColdpressBase

extension Assembly {
    /// Each stripe with a false code costs up to 256 trials, so only this many are searched.
    private static let mostDisputedStripes = 4

    /// Rebuilds every code of a complete set, and proves the result against the set ID.
    ///
    /// A code can pass its CRC and still be false. Where a stripe has a code to spare, one such is found
    /// and left out; otherwise the set is refused.
    package func codeSet() throws -> CodeSet {
        precondition(isComplete)
        var stripes: [[[UInt8]]] = []
        var disputes: [(stripe: Int, suspects: [Suspect])] = []
        for number in 0..<cut.stripes {
            try Task.checkCancellation()
            let evidence = Evidence(stripe: number, in: self)
            stripes.append(evidence.solve(without: nil))
            guard disputes.count < Self.mostDisputedStripes, evidence.contradictions(of: stripes[number]) > 0
            else { continue }
            let suspects = evidence.likeliestSuspects()
            if suspects.count == 1 { stripes[number] = evidence.solve(without: suspects[0]) }
            disputes.append((number, suspects))
        }
        if let set = try proven(stripes) { return set }

        // With only one code to spare, parity shows that a code is false but not which. The set ID tells.
        for (number, suspects) in disputes {
            let evidence = Evidence(stripe: number, in: self)
            var trial = stripes
            for suspect in suspects {
                try Task.checkCancellation()
                trial[number] = evidence.solve(without: suspect)
                if let set = try proven(trial) { return set }
            }
        }
        throw ColdpressError(
            .damaged, "The codes of set \(setID) do not add up to its ID: at least one of them is false.",
            hint: count < cut.allCodes
                ? "Add more of its codes, so that the false one can be told from the rest."
                : "Scan the pages again, or try another copy.")
    }

    /// Nil unless the stripes hold the payload that the set ID names.
    private func proven(_ stripes: [[[UInt8]]]) throws -> CodeSet? {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(cut.dataCodes * cut.shardLength)
        for index in 0..<cut.dataCodes { bytes += stripes[index % cut.stripes][index / cut.stripes] }
        guard let length = Payload.length(atStartOf: bytes), length > bytes.count - cut.shardLength else {
            return nil
        }
        bytes.removeLast(bytes.count - length)
        guard SetID(of: bytes) == setID else { return nil }
        return CodeSet(try Payload(bytes: bytes), cut: cut, stripes: stripes)
    }
}

/// The first shard seen at `position`, supposed false; the one numbered `rival` stands in, if there is one.
private struct Suspect {
    let position: Int
    let rival: Int
}

/// All that was read of one stripe.
private struct Evidence {
    private let stripe: Stripe
    private let dataCount: Int
    private let shards: [Int: [[UInt8]]]

    init(stripe number: Int, in assembly: Assembly) {
        stripe = Stripe(number, of: assembly.cut)
        dataCount = assembly.cut.dataCodes(inStripe: number)
        shards = assembly.cut.indices(inStripe: number).enumerated().reduce(into: [:]) { shards, code in
            shards[code.offset] = assembly.shards[code.element]
        }
    }

    func solve(without suspect: Suspect?) -> [[UInt8]] {
        var known = shards.compactMapValues(\.first)
        if let suspect { known[suspect.position] = shards[suspect.position]?.dropFirst(suspect.rival).first }
        return stripe.solve(known)
    }

    /// How many of the shards that were read would be false if `solution` were the stripe.
    func contradictions(of solution: [[UInt8]]) -> Int {
        shards.reduce(0) { sum, read in sum + read.value.count { $0 != solution[read.key] } }
    }

    /// The suspects without which the fewest shards are contradicted.
    func likeliestSuspects() -> [Suspect] {
        let hasSpare = shards.count > dataCount
        let suspects = shards.sorted { $0.key < $1.key }.flatMap { position, rivals in
            (1..<rivals.count + (hasSpare ? 1 : 0)).map { Suspect(position: position, rival: $0) }
        }
        let scores = suspects.map { contradictions(of: solve(without: $0)) }
        let least = scores.min()
        return zip(suspects, scores).filter { $0.1 == least }.map(\.0)
    }
}
