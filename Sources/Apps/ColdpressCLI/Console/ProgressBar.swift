import Synchronization

/// One line that shows how far a long step is and how long is left. Only a terminal gets it.
final class ProgressBar: Sendable {
    private static let cells = 20
    private static let redrawInterval = Duration.milliseconds(100)
    /// An estimate made any sooner jumps about.
    private static let settlingTime = Duration.seconds(2)

    private struct Step {
        let label: String
        let start = ContinuousClock.now
        var lastDrawn: ContinuousClock.Instant?
    }

    private let step: Mutex<Step>

    /// Shows the label alone until the first update, which suits a step with no measure, too.
    init(_ label: String) {
        step = Mutex(Step(label: label))
        Console.showLive([label + "..."])
    }

    /// Shows a label for as long as `work` takes.
    static func during<Result>(_ label: String, _ work: () throws -> Result) rethrows -> Result {
        let bar = ProgressBar(label)
        defer { bar.finish() }
        return try work()
    }

    /// Another `label` begins the next step. `detail` replaces "3 of 12".
    func update(_ done: Int, of total: Int, label: String? = nil, detail: String? = nil) {
        let now = ContinuousClock.now
        let due = step.withLock { step -> Step? in
            if let label, label != step.label { step = Step(label: label) }
            if let last = step.lastDrawn, now - last < Self.redrawInterval, done < total { return nil }
            step.lastDrawn = now
            return step
        }
        guard let (label, start) = due.map({ ($0.label, $0.start) }), total > 0 else { return }
        let fraction = min(1, max(0, Double(done) / Double(total)))
        let bar = String.bar(filling: Int(fraction * Double(Self.cells)), of: Self.cells)
        var line = "\(label) \(bar) \(detail ?? "\(done.grouped) of \(total.grouped)")"
        if now - start >= Self.settlingTime, done > 0, done < total {
            line += ", \(Self.wording((now - start) * ((1 - fraction) / fraction))) left"
        }
        Console.showLive([line])
    }

    func finish() {
        Console.clearLive()
    }

    private static func wording(_ time: Duration) -> String {
        let seconds = time.components.seconds + 1
        return seconds < 90 ? "\(seconds) s" : "\((seconds + 30) / 60) min"
    }
}
