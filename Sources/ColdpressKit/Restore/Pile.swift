import Foundation
import Synchronization

/// The codes gathered so far, sorted into their sets. They may come in any order, repeated, and mixed with
/// other sets and with strangers' codes.
///
///     let pile = Pile()
///     for photo in photos { try await pile.add(contentsOf: photo) }
///     for set in pile.sets where !set.isComplete { print("Add pages \(set.pagesToAdd)") }
///     let document = try await pile.restore(using: .password(Password(text)))
///
/// Any number of tasks may add to one pile at once, and ask it what it holds meanwhile.
public final class Pile: Sendable {
    private let guarded = Mutex(PileState())

    var state: PileState { guarded.withLock { $0 } }

    /// An empty pile.
    public init() {}

    /// Reads a picture, a PDF, a text file of scanned codes, or a folder of any of these.
    ///
    /// A file that cannot be read is reported, not thrown. Codes that no one photo gives may come from
    /// several photos of the same page together.
    @discardableResult
    public func add(
        contentsOf url: URL, progress: @Sendable (SourceReport) -> Void = { _ in }
    ) async throws -> [SourceReport] {
        _ = try FileSystem.existing(Path(url))
        return try await add(source: .file(Path(url)), progress: progress)
    }

    /// Reads the bytes of a picture, a PDF or a text file. `name` is what reports call them.
    @discardableResult
    public func add(_ data: Data, name: String = "the picture") async throws -> [SourceReport] {
        try await add(source: .bytes([UInt8](data), name: name.printable)) { _ in }
    }

    /// Takes the text of any number of codes, typed lines and shares, as a QR reader or a person saved it.
    ///
    /// - Returns: How many of them were new.
    @discardableResult
    public func add(text: String) -> Int {
        let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init)
        return guarded.withLock { $0.add(lines: lines, of: "the text") }
    }

    /// Each set of which any code has come, in the order of their first codes; then those that were only typed.
    public var sets: [SetStatus] { state.sets }

    /// The document of one set: the one named, or else the only one that is complete.
    public func restore(_ id: SetID? = nil, using credentials: Credentials) async throws -> Document {
        try await state.restore(id, using: credentials)
    }

    /// The health of each of ``sets``. A complete set is put together and proved against its ID.
    ///
    /// Once the pile has had a photo or a scan, the PDFs and PNG pages that coldpress wrote do not count here.
    public func health() -> [SetHealth] {
        let state = state.evidence
        return state.sets.map(state.health(of:))
    }

    private func add(source: Source, progress: (SourceReport) -> Void) async throws -> [SourceReport] {
        var reports: [SourceReport] = []
        try await ColdpressScan.Scanner().scan([source], glimpses: state.glimpses) { finding in
            let report = SourceReport(finding, newCodes: guarded.withLock { $0.add(finding) })
            reports.append(report)
            progress(report)
        }
        return reports
    }
}
