import Foundation

/// A sealed document laid out on pages, ready to write as a PDF or as PNG files.
///
///     let document = try Document(contentsOf: file)
///     let backup = try await Backup(document, protection: .password(Password(text)))
///     try await backup.writePDF(to: output)
public struct Backup: Sendable {
    package let codes: CodeSet
    package let grid: CodeGrid
    package internal(set) var printout: Printout
    /// How many lines the typed copy has, if there is one.
    package let typedLineCount: Int
    /// What the person should know before printing, such as a letter of the title that no font has.
    public internal(set) var warnings: [String]

    /// Compresses, pads and seals the document. With a password that takes some seconds.
    public init(_ document: Document, protection: Protection, options: SheetOptions = SheetOptions())
        async throws
    {
        let plan = try BackupPlan(document, options: options)
        try Task.checkCancellation()
        if case .shares(let split) = protection.method {
            try self.init(plan, split: split)
        } else {
            try self.init(plan, key: protection.sealingKey(knownWords: plan.knownWords))
        }
        try Task.checkCancellation()
    }

    /// `position` is the set's number in a batch.
    package init(_ plan: BackupPlan, key: SealingKey, position: (number: Int, of: Int)? = nil) throws {
        let payload = Payload(sealing: plan.plaintext, with: key)
        let (grid, cut) = try plan.options.layout(payloadLength: payload.bytes.count)
        try self.init(
            CodeSet(payload, cut: cut), grid: grid, title: plan.document.title, options: plan.options,
            position: position
        ) { [document = plan.document] payload in
            try payload.open(with: key.key) == document
        }
    }

    /// `isFaithful` judges the payload that the self-check puts together from the new pages.
    init(
        _ codes: CodeSet, grid: CodeGrid, title: String?, options: SheetOptions, madeOn: Date? = Date(),
        reprintedOn: Date? = nil,
        position: (number: Int, of: Int)? = nil, isFaithful: @escaping @Sendable (Payload) throws -> Bool
    ) throws {
        let title = options.hidesTitle || title?.isEmpty == true ? nil : title
        let label = SetLabel(
            title: title, note: options.note, madeOn: madeOn, reprintedOn: reprintedOn, position: position,
            lock: SetLabel.Lock(codes.payload.keySource))
        typedLineCount = try options.typedLineCount(
            payloadLength: codes.payload.bytes.count, grid: grid, cut: codes.cut)
        let typedLines = typedLineCount > 0 ? TypedCopy.lines(for: codes.payload) : []
        let pages = try SetPages(
            codeSet: codes, grid: grid, label: label, paper: options.paper, typedLines: typedLines)
        self.codes = codes
        self.grid = grid
        warnings = Self.warnings(missingGlyphs: pages.missingGlyphs)
        let check = SelfCheck(codes, typedLines: typedLines, isFaithful: isFaithful)
        printout = Printout(
            pages: pages.pages, paper: options.paper, title: title,
            check: options.selfCheck ? check.judge : nil)
    }

    /// The ID that every page carries.
    public var setID: SetID { codes.setID }
    /// How many pages there are to print.
    public var pageCount: Int { printout.pages.count }
    /// What may be lost, in the words that the pages use.
    public var promise: String { codes.cut.promise.sentence }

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

    /// The PDF, made without touching a disk. Key sheets, if there are any, still go to their folder.
    public func pdf(progress: @Sendable (ProgressReport) -> Void = { _ in }) async throws -> Data {
        let file = try File.inMemory(name: "the PDF")
        try await SheetOutput(.stream(file), replacing: false).write(printout, progress: progress)
        try file.rewind()
        return Data(try file.readAll(limit: .max) ?? [])
    }

    private static func warnings(missingGlyphs: some Collection<Character>) -> [String] {
        guard !missingGlyphs.isEmpty else { return [] }
        return [
            "No installed font has \(String(missingGlyphs).quoted), so the pages show boxes instead. The backup "
                + "itself is whole. Install the Noto fonts (fonts-noto-core, fonts-noto-cjk) and make it again."
        ]
    }
}

extension SetLabel.Lock {
    fileprivate init(_ source: KeySource) {
        self =
            switch source {
            case .password: .password
            case .shares(_, let needed, let total): .shares(needed, total)
            case .unencrypted: .none
            }
    }
}
