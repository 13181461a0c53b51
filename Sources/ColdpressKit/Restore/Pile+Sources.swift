import Foundation

/// What one picture, page or text file gave.
public struct SourceReport: Sendable {
    /// The file's name and, in a PDF or a TIFF, the page.
    public let name: String
    /// How many of its codes were new to the pile.
    public let newCodes: Int
    /// Why it gave little or nothing, and what to do about that. Nil if all is well.
    public let problem: String?
}

extension Pile {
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

    /// Takes the text of any number of codes, as a QR reader or a person saved it.
    ///
    /// - Returns: How many codes were new.
    @discardableResult
    public mutating func add(text: String) -> Int {
        add(lines: text.split(whereSeparator: \.isNewline).map(String.init))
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
            scan.codes.count { code in code.frame.map { add($0) } ?? add(code: code.text) }
        case .text(_, let lines): add(lines: lines)
        case .unreadable: 0
        }
    }

    /// Takes the next line of a text, in which a code may be wrapped over many. Returns how many codes were new.
    @discardableResult
    package mutating func add(line: String) -> Int {
        codeText.add(line: line).count { add(code: $0) }
    }

    /// Takes the last lines of a text.
    @discardableResult
    package mutating func add(lines: [String]) -> Int {
        let newCodes = lines.reduce(0) { $0 + add(line: $1) }
        return newCodes + codeText.finish().count { add(code: $0) }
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
