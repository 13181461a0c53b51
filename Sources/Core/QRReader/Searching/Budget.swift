/// The effort that one picture may waste on things that do not decode. It is counted in modules, not in
/// seconds, so that a picture reads the same on every machine.
///
/// A picture starts with little, and earns more with each code that it gives. So a hopeless page is soon
/// dropped, and one that is yielding codes is finished.
struct Budget {
    /// Each code that is read pays for this many failures of its size.
    private static let failuresPerCode = 6
    /// The most that a picture can earn: about two pages of the densest codes.
    private static let mostEarned = 3_500_000
    /// The last of the effort for study is kept for the most promising codes, once all have had a glance.
    private static let reserve = 200_000

    private let runner: Runner
    /// For finding codes and glancing at them: enough for every code of the densest page.
    private var searching = 500_000
    /// For studying those that a glance does not read.
    private var studying = 300_000
    private var earned = 0

    init(runner: Runner) { self.runner = runner }

    var isSpent: Bool { searching <= 0 || runner.shouldStop() }

    /// How many more codes of `version` may be studied in vain.
    func studies(of version: Version, usingReserve: Bool) -> Int {
        let (available, cost) = (studying - (usingReserve ? 0 : Self.reserve), Self.cost(ofStudying: version))
        return runner.shouldStop() ? 0 : max(0, (available + cost - 1) / cost)
    }

    mutating func reward(_ version: Version) {
        let amount = min(Self.failuresPerCode * Self.cost(ofStudying: version), Self.mostEarned - earned)
        (earned, searching, studying) = (earned + amount, searching + amount, studying + amount)
    }

    /// A square that turned out to be no code.
    mutating func chargeForSquare() { searching -= 300 }

    /// A placement at which no patterns were found.
    mutating func chargeForMiss(_ version: Version) { searching -= 300 + version.size * version.size / 16 }

    /// An outline of about `size` modules, at which each likely version is fitted in turn.
    mutating func chargeForFitting(size: Double) { searching -= Int(size * size) }

    /// A code that was found, and did not decode through any of some `grids` that were studied.
    mutating func chargeForFailure(_ version: Version, grids: Int) {
        searching -= Self.cost(ofStudying: version) / 6
        studying -= Self.cost(ofStudying: version) * grids / 2
    }

    /// Through two grids, as most are.
    private static func cost(ofStudying version: Version) -> Int { 3_000 + version.size * version.size }
}
