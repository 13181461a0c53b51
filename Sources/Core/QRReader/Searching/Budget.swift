/// The effort that one picture may waste on things that do not decode. It is counted in modules, not in
/// seconds, so that a picture reads the same on every machine.
struct Budget {
    let runner: Runner
    /// About two pages of the densest codes.
    var remaining = 3_500_000

    var isSpent: Bool { remaining <= 0 || runner.shouldStop() }

    /// A square that turned out to be no code.
    mutating func chargeForSquare() { remaining -= 1_000 }

    /// A placement at which no patterns were found.
    mutating func chargeForMiss(_ version: Version) { remaining -= 300 + version.size * version.size / 16 }

    /// A code that was studied in full and did not decode.
    mutating func chargeForFailure(_ version: Version) { remaining -= 3_000 + version.size * version.size }
}
