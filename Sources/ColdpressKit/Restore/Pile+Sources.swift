import Foundation

/// What one picture, page or text file gave.
public struct SourceReport: Sendable {
    /// The file's name and, in a PDF or a TIFF, the page.
    public let name: String
    /// How many of its codes, typed lines and shares were new to the pile.
    public let newCodes: Int
    /// Why it gave little or nothing, and what to do about that. Nil if all is well.
    public let problem: String?
}

extension Pile {
    /// A stream may never end. Past this many lines, only a share that is on one line is found in it.
    private static let mostPendingLines = 100_000

    /// Reads a picture, a PDF, a text file of scanned codes, or a folder of any of these.
    ///
    /// A file that cannot be read is reported, not thrown. Codes that no one photo gives may come from
    /// several photos of the same page together.
    @discardableResult
    public mutating func add(
        contentsOf url: URL, progress: @Sendable (SourceReport) -> Void = { _ in }
    ) async throws -> [SourceReport] {
        _ = try FileSystem.existing(Path(url))
        return try await add(source: .file(Path(url)), progress: progress)
    }

    /// Reads the bytes of a picture, a PDF or a text file. `name` is what reports call them.
    @discardableResult
    public mutating func add(_ data: Data, name: String = "the picture") async throws -> [SourceReport] {
        try await add(source: .bytes([UInt8](data), name: name.printable)) { _ in }
    }

    /// Takes the text of any number of codes, typed lines and shares, as a QR reader or a person saved it.
    ///
    /// - Returns: How many of them were new.
    @discardableResult
    public mutating func add(text: String) -> Int {
        add(
            lines: text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init),
            of: "the text")
    }

    /// Reads the sources in order. `each` hears of every finding once it is in, with its number of new codes.
    package mutating func add(
        _ sources: [Source], scanner: ColdpressScan.Scanner = .init(),
        isolation: isolated (any Actor)? = #isolation,
        each: (_ finding: Finding, _ newCodes: Int) throws -> Void
    ) async throws {
        var glimpses = glimpses
        defer { self.glimpses = glimpses }
        try await scanner.scan(sources, glimpses: &glimpses) { try each($0, add($0)) }
    }

    /// Returns how many codes were new.
    @discardableResult
    package mutating func add(_ finding: Finding) -> Int {
        if case .picture(let scan) = finding { wear.add(scan) }
        return switch finding {
        case .picture(let scan):
            scan.codes.count { code in
                if let frame = code.frame { return add(frame) }
                guard let share = try? Share(text: code.text) else { return add(code: code.text) }
                return shares.add(share, origin: scan.name)
            }
        case .text(let name, let lines): add(lines: lines, of: name)
        case .unreadable: 0
        }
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

    private mutating func add(source: Source, progress: (SourceReport) -> Void) async throws -> [SourceReport]
    {
        var reports: [SourceReport] = []
        try await add([source]) { finding, newCodes in
            let report = SourceReport(finding, newCodes: newCodes)
            reports.append(report)
            progress(report)
        }
        return reports
    }
}

extension SourceReport {
    package init(_ finding: Finding, newCodes: Int) {
        self.newCodes = newCodes
        (name, problem) =
            switch finding {
            case .picture(let scan): (scan.name, scan.diagnosis.map { "\($0.message) \($0.hint)" })
            case .text(let name, _): (name, nil)
            case .unreadable(let name, let error): (name, error.description)
            }
    }
}
