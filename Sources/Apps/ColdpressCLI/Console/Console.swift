import Foundation
import Synchronization

/// Where everything is said: data on standard output, messages on standard error.
///
/// Notes and output are written as they come, so pass untrusted text through `printable` first.
enum Console {
    /// The values are those of the terminal's "select graphic rendition".
    enum Style: Int {
        case bold = 1
        case red = 31
        case green = 32
        case yellow = 33
    }

    private struct State {
        var isQuiet = false
        var hasWrittenJSON = false
        var live = LiveArea()
    }

    private static let state = Mutex(State())
    private static let environment = ProcessInfo.processInfo.environment
    private static let canDraw = environment["TERM"] != "dumb"

    static var isQuiet: Bool {
        get { state.withLock { $0.isQuiet } }
        set { state.withLock { $0.isQuiet = newValue } }
    }

    /// Whether progress and live maps are shown.
    static var isLive: Bool { canDraw && File.standardError.isTerminal && !isQuiet }

    /// `text` in a style, if `file` is a terminal and colour is welcome.
    static func styled(_ text: String, _ style: Style, for file: File = .standardError) -> String {
        guard canDraw, file.isTerminal, environment["NO_COLOR", default: ""].isEmpty else { return text }
        return "\u{1B}[\(style.rawValue)m\(text)\u{1B}[0m"
    }

    /// Writes a line of data to standard output.
    static func output(_ text: String) throws {
        try state.withLock { state in
            try state.live.around { try File.standardOutput.write(text + "\n") }
        }
    }

    /// Writes JSON on one line. After this a failure is told on standard error alone, so that a reader never
    /// meets a second document.
    static func output(json: JSON) throws {
        state.withLock { $0.hasWrittenJSON = true }
        try output(json.text)
    }

    static func outputUnlessAnswered(_ json: JSON) {
        if !state.withLock({ $0.hasWrittenJSON }) { try? output(json: json) }
    }

    /// A message that `--quiet` drops.
    static func note(_ text: String) {
        if !isQuiet { say(text) }
    }

    /// A message that stays under `--quiet`. A failure to show it does not stop the work.
    static func say(_ text: String) {
        try? deliver(text)
    }

    /// A message that must not be lost: it stays under `--quiet`, and a failure to show it is thrown.
    static func deliver(_ text: String) throws {
        try state.withLock { state in
            try state.live.around { try File.standardError.write(text + "\n") }
        }
    }

    static func warn(_ text: String) {
        say(styled("warning:", .yellow) + " " + harmless(text))
    }

    static func error(_ error: ColdpressError) {
        clearLive()
        say(
            styled("error:", .red) + " " + harmless(error.message)
                + (error.programHint.map { "\n" + harmless($0) } ?? ""))
    }

    /// Shows `lines` below all messages, in place of those shown before. Does nothing unless `isLive`.
    static func showLive(_ lines: [String]) {
        if isLive { state.withLock { $0.live.show(lines) } }
    }

    static func clearLive() {
        state.withLock { $0.live.show([]) }
    }

    /// For a dying process, which must not wait for a thread that is stuck in a write.
    static func clearLiveIfFree() {
        state.withLockIfAvailable { $0.live.close() }
    }

    private static func harmless(_ text: String) -> String {
        text.components(separatedBy: "\n").map(\.printable).joined(separator: "\n")
    }
}
