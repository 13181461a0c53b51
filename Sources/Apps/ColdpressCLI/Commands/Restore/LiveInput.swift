/// Takes codes from standard input as they come, from a webcam's reader, a keyboard scanner or a paste.
struct LiveInput {
    /// Enough bytes to tell text from a picture.
    private static let headBytes = 32
    /// Once a set is ready, input that is still flowing gets this long to bring a new code, so that the
    /// second set in a piped file is not overlooked.
    private static let grace = Duration.seconds(1)
    /// How much of a text is kept.
    private static let mostKeptBytes = 1 << 20
    /// More sets than this would not fit a screen.
    private static let mostSetsShown = 3

    private let goal: Gathering.Goal
    private let wanted: SetID?
    private let input = File.standardInput

    init(goal: Gathering.Goal, wanted: SetID?) {
        self.goal = goal
        self.wanted = wanted
    }

    /// Reads text until the goal is met. Input that is a file, or is not text, is returned for scanning.
    func read(into pile: inout PileState) async throws -> Source? {
        if let terminal = Terminal.standardInput {
            try await read(from: terminal, into: &pile)
            return nil
        }
        guard try input.status().kind != .file else { return .open(input) }
        var head: [UInt8] = []
        while head.count < Self.headBytes, case let more = try input.read(upTo: 1 << 16), !more.isEmpty {
            head += more
        }
        guard Source.isText(startingWith: head) else { return .pipe(input, head: head) }
        try read(after: head, into: &pile)
        return nil
    }

    private func read(from terminal: Terminal, into pile: inout PileState) async throws {
        let prompt = String.scanOrType
        try await terminal.readLines(prompt) { line in
            guard pile.add(line: line, of: input.name) > 0 else { return true }
            // Echo scrolls the screen, so here the map is written out, not redrawn.
            Console.note(map(of: pile).joined(separator: "\n"))
            return !isGoalMet(by: &pile)
        }
        pile.add(lines: [], of: input.name)
    }

    private func read(after head: [UInt8], into pile: inout PileState) throws {
        var lines = TextLines(name: input.name)
        var bytes = head
        var lastNews = ContinuousClock.now
        var hasUncheckedNews = true
        /// The start of the text, by which it is explained if it gives nothing.
        var (start, startBytes, hasNews) = ([String](), 0, false)
        while !bytes.isEmpty {
            let more = try lines.add(bytes)
            if startBytes < Self.mostKeptBytes { start += more }
            startBytes += bytes.count
            if more.reduce(0, { $0 + pile.add(line: $1, of: input.name) }) > 0 {
                (lastNews, hasUncheckedNews, hasNews) = (.now, true, true)
                if Console.isLive, !input.hasInput(within: .zero) { Console.showLive(map(of: pile)) }
            }
            let patience = Self.grace - (.now - lastNews)
            if hasUncheckedNews, patience <= .zero || !input.hasInput(within: patience) {
                if isEnough(&pile) { return }
                hasUncheckedNews = false
            }
            bytes = try input.read(upTo: 1 << 16)
        }
        let last = lines.finish()
        guard pile.add(lines: last, of: input.name) == 0, !hasNews,
            let complaint = TextFile.complaint(about: start + last, name: input.name)
        else { return }
        var finding = Finding.unreadable(input.name, complaint)
        pile.add(&finding, runner: .plain)
        Console.warn(complaint.worded)
    }

    /// Whether to stop reading a pipe that has not ended. If so, says so.
    func isEnough(_ pile: inout PileState) -> Bool {
        guard isGoalMet(by: &pile) else { return false }
        Console.say(.enoughCodesCame)
        return true
    }

    private func isGoalMet(by pile: inout PileState) -> Bool {
        guard goal == .oneSet else { return false }
        pile.prove(wanted)
        return pile.sets(wanted).contains { pile.isReady($0.id) }
    }

    private func map(of pile: PileState) -> [String] {
        pile.sets.suffix(Self.mostSetsShown).flatMap(\.map)
    }
}
