extension PileState {
    /// A stream may never end. Past this many lines, only a share that is on one line is found in it.
    private static let mostPendingLines = 100_000

    /// Reads the sources in order. `each` hears of every finding once it is in, with its number of new codes.
    package mutating func add(
        _ sources: [Source], scanner: ColdpressScan.Scanner = .init(),
        isolation: isolated (any Actor)? = #isolation,
        each: (_ finding: Finding, _ newCodes: Int) throws -> Void
    ) async throws {
        try await scanner.scan(sources, glimpses: glimpses) { try each($0, add($0)) }
    }

    /// Returns how many codes were new.
    @discardableResult
    package mutating func add(_ finding: Finding) -> Int {
        hasCaptures = hasCaptures || finding.isCapture
        if case .picture(let scan) = finding { scan.isOwnFile ? wearOfOwnFiles.add(scan) : wear.add(scan) }
        return switch finding {
        case .picture(let scan):
            scan.codes.count { code in
                if let frame = code.frame { return add(frame, fromOwnFile: scan.isOwnFile) }
                guard let share = try? Share(text: code.text) else { return add(code: code.text) }
                return shares.add(share, origin: scan.name, isOwnFile: scan.isOwnFile)
            }
        case .text(let name, let lines): add(lines: lines, of: name)
        case .unreadable: 0
        }
    }

    /// Takes all that has come so far as keys that were given, and not as something to judge.
    package mutating func takeAsGiven() {
        hasCaptures = false
        shares.keepThoseOfOwnFiles()
    }

    /// Takes the next line of a text, in which a code may be wrapped over many. Returns how many codes were new.
    @discardableResult
    package mutating func add(line: String) -> Int {
        let isCode =
            line.utf8.suffix(Frame.headerCharacters).count { (0x30...0x39).contains($0) }
            == Frame.headerCharacters
        if pendingLines.count < Self.mostPendingLines { pendingLines.append(isCode ? "" : line) }
        let origin = "\(File.standardInput.name), line \(pendingLines.count)"
        let newShares =
            isCode ? 0 : ShareText(lines: [line]).shares.count { shares.add($0.share, origin: origin) }
        return addCodes(in: line) + newShares
    }

    /// Takes the last lines of a text.
    @discardableResult
    package mutating func add(lines: [String], of source: String = File.standardInput.name) -> Int {
        defer { pendingLines = [] }
        let newCodes = lines.reduce(0) { $0 + addCodes(in: $1) } + codeText.finish().count { add(code: $0) }
        return newCodes + shares.add(lines: pendingLines + lines, of: source)
    }

    private mutating func addCodes(in line: String) -> Int {
        codeText.add(line: line).count { add(code: $0) } + (typedLines.add(line: line) ? 1 : 0)
    }
}
