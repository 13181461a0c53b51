import Foundation

extension Backup {
    /// Compresses, pads and seals the document. With a password that takes some seconds.
    public init(_ document: Document, protection: Protection, options: SheetOptions = SheetOptions())
        async throws
    {
        var options = options
        options.lockRoom = protection.lockRoom
        let plan = try BackupPlan(document, options: options)
        try Task.checkCancellation()
        try self.init(plan, protection: protection)
        try Task.checkCancellation()
    }

    /// Fresh sheets for a complete set in a pile, however worn its pages were. No password is needed.
    ///
    /// With the density `auto` the codes are the very same, so old and new pages mix, and the options on
    /// parity have no say. Any other density cuts the payload anew, under the same ID.
    ///
    /// - Parameters:
    ///   - id: The set; nil for the only complete one.
    ///   - pile: What was read of the old pages.
    ///   - title: The title to print. The stored one is inside the encryption.
    ///   - options: How the new sheets look.
    public init(
        reprinting id: SetID? = nil, from pile: Pile, title: String? = nil,
        options: SheetOptions = SheetOptions()
    ) throws {
        let state = pile.proven(id)
        try Task.checkCancellation()
        try self.init(
            reprinting: state.proof(of: state.choose(id)), title: title, today: Date().isoDay,
            options: options)
    }

    /// The SHA-256 of the payload in hexadecimal. Record it to pin the set: its ID is too short for that.
    public var payloadSHA256: String { codes.payload.digest }

    /// Writes one PDF, whole or not at all, and private to the user.
    public func writePDF(
        to file: URL, replacing: Bool = false, progress: @Sendable (ProgressReport) -> Void = { _ in }
    ) async throws {
        try await SheetOutput(.pdf(Path(file)), replacing: replacing).write(printout, progress: progress)
    }

    /// Writes `page-001.png` and so on at 600 dpi, all or none. `replacing` also removes stale pages.
    public func writePNGs(
        into folder: URL, replacing: Bool = false, progress: @Sendable (ProgressReport) -> Void = { _ in }
    ) async throws {
        try await SheetOutput(.pages(Path(folder)), replacing: replacing).write(printout, progress: progress)
    }

    /// The PDF, made without touching a disk. Key sheets that were given a folder still go there.
    public func pdf(progress: @Sendable (ProgressReport) -> Void = { _ in }) async throws -> Data {
        let bytes = try await printout.pdf(progress: progress)
        try await printout.keySheets?.stage(with: SheetOutput.Staged {}, for: nil).commit()
        return Data(bytes)
    }

    /// One PDF for each holder, in order, made without touching a disk. Empty unless the set has key sheets of its own.
    public func keySheetPDFs() async throws -> [Data] {
        try await printout.keySheets?.pdfs() ?? []
    }
}
