import Synchronization

/// One line that shows how far a long step is and how long is left. Only a terminal gets it.
final class ProgressBar: Sendable {
    private static let cells = 20
    private static let redrawInterval = Duration.milliseconds(100)
    /// An estimate made any sooner jumps about.
    private static let settlingTime = Duration.seconds(2)

    private let label: String
    private let start = ContinuousClock.now
    private let lastDrawn = Mutex<ContinuousClock.Instant?>(nil)

    /// Shows the label alone until the first update, which suits a step with no measure, too.
    init(_ label: String) {
        self.label = label
        Console.showLive([label + "..."])
    }

    /// `detail` replaces "3 of 12".
    func update(_ done: Int, of total: Int, detail: String? = nil) {
        let now = ContinuousClock.now
        let isDue = lastDrawn.withLock { last in
            if let last, now - last < Self.redrawInterval, done < total { return false }
            last = now
            return true
        }
        guard isDue, total > 0 else { return }
        let fraction = min(1, max(0, Double(done) / Double(total)))
        let filled = Int(fraction * Double(Self.cells))
        let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: Self.cells - filled)
        var line = "\(label) [\(bar)] \(detail ?? "\(done.grouped) of \(total.grouped)")"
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
