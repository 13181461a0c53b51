/// A payload that has been proved against its set ID.
package struct Proof: Sendable {
    package let payload: Payload
    /// Nil if it came from a typed copy.
    private let print: (cut: Cut, filler: [UInt8])?

    package init(_ payload: Payload, printedAs print: (cut: Cut, filler: [UInt8])? = nil) {
        (self.payload, self.print) = (payload, print)
    }

    package var cut: Cut? { print?.cut }

    /// Every code as it was printed, lost ones included.
    package func codeSet() -> CodeSet? { print.map { CodeSet(payload, cut: $0.cut, filler: $0.filler) } }
}

extension Assembly {
    /// Each stripe with a false code costs some hundreds of solutions, so only this many are searched.
    private static let mostDisputedStripes = 4
    /// Each trial hashes the whole payload.
    private static let mostTrials = 1024

    /// Rebuilds the payload of a complete set, and proves it against the set ID.
    ///
    /// A code can pass its CRC and still be false. Of rivals for one index each is tried, and where a stripe
    /// has a code to spare, one false code without a rival is left out. Otherwise the set is refused.
    package func prove(_ runner: Runner = .plain) throws(ColdpressError) -> Proof {
        precondition(isComplete)
        func checkForStop() throws(ColdpressError) {
            if runner.shouldStop() { throw ColdpressError(.stopped, .assemblyStopped(set: setID)) }
        }
        var stripes: [[[UInt8]]] = []
        for number in 0..<cut.stripes {
            try checkForStop()
            stripes.append(Evidence(stripe: number, in: self).solve(supposing: [:]))
        }
        if let proof = try proven(stripes) { return proof }

        var disputes: [(stripe: Int, evidence: Evidence, guesses: [Guess])] = []
        for number in 0..<cut.stripes where disputes.count < Self.mostDisputedStripes {
            try checkForStop()
            let evidence = Evidence(stripe: number, in: self)
            guard evidence.contradictions(of: stripes[number]) > 0 else { continue }
            disputes.append((number, evidence, evidence.likeliestGuesses()))
        }
        // Parity may show that a code is false but not which. The set ID tells.
        disputes.sort { $0.guesses.count > $1.guesses.count }
        for choices in combinations(of: disputes.map({ $0.guesses.count }), most: Self.mostTrials) {
            try checkForStop()
            for (dispute, choice) in zip(disputes, choices) {
                stripes[dispute.stripe] = dispute.evidence.solve(supposing: dispute.guesses[choice])
            }
            if let proof = try proven(stripes) { return proof }
        }
        throw ColdpressError(
            .damaged, .codesDoNotAddUp(set: setID),
            hint: count < cut.allCodes
                ? .outvoteFalseCode : .scanAgain)
    }

    /// Nil unless the stripes hold the payload that the set ID names.
    private func proven(_ stripes: [[[UInt8]]]) throws(ColdpressError) -> Proof? {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(cut.dataCodes * cut.shardLength)
        for index in 0..<cut.dataCodes { bytes += stripes[index % cut.stripes][index / cut.stripes] }
        guard let length = Payload.length(atStartOf: bytes), length > bytes.count - cut.shardLength else {
            return nil
        }
        let filler = Array(bytes[length...])
        bytes.removeLast(filler.count)
        guard SetID(of: bytes) == setID else { return nil }
        return Proof(try Payload(bytes: bytes), printedAs: (cut, filler))
    }
}

/// The first ways to take one number below each of `counts`. The first number changes fastest.
private func combinations(of counts: [Int], most: Int) -> [[Int]] {
    (0..<counts.reduce(1) { min($0 * $1, most) }).map { number in
        var rest = number
        return counts.map { count in
            defer { rest /= count }
            return rest % count
        }
    }
}

/// By position, which of the shards seen there is supposed true; one past the last for none of them.
/// At any other position it is the first.
private typealias Guess = [Int: Int]

/// All that was read of one stripe.
private struct Evidence {
    /// Every mix of the rivals at eight positions.
    private static let mostMixes = 256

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

    func solve(supposing guess: Guess) -> [[UInt8]] {
        var known = shards.compactMapValues { $0.first }
        for (position, rival) in guess { known[position] = shards[position]?.dropFirst(rival).first }
        return stripe.solve(known)
    }

    /// How many of the shards that were read would be false if `data` were the stripe's.
    func contradictions(of data: [[UInt8]]) -> Int {
        let solution = stripe.extend(data)
        return shards.reduce(0) { sum, read in sum + read.value.count { $0 != solution[read.key] } }
    }

    /// The guesses that contradict the fewest shards.
    func likeliestGuesses() -> [Guess] {
        let twins = shards.filter { $0.value.count > 1 }.sorted { $0.key < $1.key }
        var guesses = combinations(of: twins.map { $0.value.count }, most: Self.mostMixes).map {
            Guess(uniqueKeysWithValues: zip(twins.map { $0.key }, $0))
        }
        let spare = shards.count - dataCount
        if spare >= twins.count { guesses.append(twins.reduce(into: [:]) { $0[$1.key] = $1.value.count }) }
        if spare > 0 { guesses += shards.sorted { $0.key < $1.key }.map { [$0.key: $0.value.count] } }
        let scores = guesses.map { contradictions(of: solve(supposing: $0)) }
        let least = scores.min()
        return zip(guesses, scores).filter { $0.1 == least }.map { $0.0 }
    }
}
