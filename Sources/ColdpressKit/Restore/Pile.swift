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

    /// An empty pile.
    public init() {}

    /// Reads a picture, a PDF, a video, a text file of scanned codes, or a folder or a ZIP archive of these.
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

    /// Reads the bytes of a picture, a PDF, a video, a ZIP archive or a text file. `name` is what reports call them.
    @discardableResult
    public func add(_ data: Data, name: String = "the picture") async throws -> [SourceReport] {
        try await add(source: .bytes([UInt8](data), name: name.printable)) { _ in }
    }

    /// Reads grey pixels, such as a camera's frame: a byte each, 0 for black, row after row from the top.
    @discardableResult
    public func add(grayPixels: [UInt8], width: Int, height: Int, name: String = "the picture") async throws
        -> SourceReport
    {
        guard case (grayPixels.count, false) = width.multipliedReportingOverflow(by: height) else {
            throw ColdpressError(
                .usage, .pixelCountWrong(bytes: grayPixels.count, width: width, height: height))
        }
        _ = try PictureSize(width: width, height: height, name: name.printable)
        let scan = SourceReader().read(
            GrayImage(width: width, height: height, pixels: grayPixels), name: name.printable)
        try Task.checkCancellation()
        return add(.picture(scan))
    }

    /// Takes the text of any number of codes, typed lines and shares, as a QR reader or a person saved it.
    ///
    /// - Returns: How many of them were new.
    @discardableResult
    public func add(text: String) -> Int {
        guarded.withLock { $0.add(text: text, of: "the text") }
    }

    /// Each set of which any code has come, in the order of their first codes; then those that were only typed.
    public var sets: [SetStatus] { guarded.withLock { $0 }.sets }

    /// The document of one set: the one named, or else the only one that is complete.
    public func restore(_ id: SetID? = nil, using credentials: Credentials) async throws -> Document {
        try await proven(id).restore(id, using: credentials).document
    }

    /// Restores every set that it can into `folder`, each whole or not at all, and accounts for the others.
    ///
    /// Of two sets with one path, the newer takes it and the older gets a marked name.
    public func restoreAll(into folder: URL, using credentials: Credentials, replacing: Bool = false)
        async throws -> StackReport
    {
        try await StackReport(
            restoring: proven(nil), into: Path(folder), using: credentials, replacing: replacing)
    }

    /// The health of each of ``sets``. A complete set is put together and proved against its ID.
    ///
    /// Once the pile has had a photo or a scan, the PDFs and PNG pages that coldpress wrote do not count here.
    public func health() -> [SetHealth] {
        let state = proven(nil).provenEvidence
        return state.sets.map(state.health(of:))
    }

    func proven(_ id: SetID?) -> PileState {
        guarded.withLock { state in
            state.prove(id)
            return state
        }
    }

    private func add(source: Source, progress: (SourceReport) -> Void) async throws -> [SourceReport] {
        var reports: [SourceReport] = []
        try await SourceReader().read([source]) { finding in
            reports.append(add(finding))
            progress(reports[reports.count - 1])
        }
        return reports
    }

    private func add(_ finding: Finding) -> SourceReport {
        var finding = finding
        let newCodes = guarded.withLock { state in Parallel.lend { state.add(&finding, runner: $0) } }
        return SourceReport(finding, newCodes: newCodes)
    }
}

extension PileState {
    /// Proves the complete sets, or the one that is `wanted`, unless the task is cancelled.
    package mutating func prove(_ wanted: SetID?) {
        Parallel.lend { prove(wanted, runner: $0) }
    }

    /// The document of one set: the one named, or else the only one that is complete.
    package func restore(_ id: SetID?, using credentials: Credentials) async throws -> (
        document: Document, way: WayIn?
    ) {
        try Task.checkCancellation()
        var opener = Opener(credentials.trust, pile: self)
        let payload = try proof(of: choose(id)).payload
        let document = try await opener.open(payload, asking: credentials)
        return (document, opener.ways[payload.setID])
    }
}
