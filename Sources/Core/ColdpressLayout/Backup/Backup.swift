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
    /// All that a person wrote for the pages to show.
    package let clearText: String

    /// `position` is the set's number in a batch.
    package init(_ plan: BackupPlan, key: SealingKey, position: (number: Int, of: Int)? = nil)
        throws(ColdpressError)
    {
        let payload = Payload(sealing: plan.plaintext, with: key)
        let (grid, cut) = try plan.options.layout(payloadLength: payload.bytes.count)
        try self.init(
            CodeSet(payload, cut: cut), grid: grid, title: plan.options.printedTitle(of: plan.document),
            options: plan.options,
            madeOn: plan.day, position: position
        ) { [digest = plan.document.bodyDigest] in $0.opens(to: digest, with: key.key) }
    }

    /// `isFaithful` judges the payload that the self-check puts together from the new pages.
    package init(
        _ codes: CodeSet, grid: CodeGrid, title: String?, options: SheetOptions, madeOn: String?,
        reprintedOn: String? = nil,
        position: (number: Int, of: Int)? = nil, isFaithful: @escaping @Sendable (Payload) -> Bool
    ) throws(ColdpressError) {
        try options.checkWords()
        let title = options.hidesTitle || title?.isEmpty == true ? nil : title
        let label = SetLabel(
            title: title, note: options.note, madeOn: madeOn, reprintedOn: reprintedOn, position: position,
            key: codes.payload.keySource, directions: try options.directions)
        typedLineCount = try options.typedLineCount(payloadLength: codes.payload.bytes.count, grid: grid)
        let typedLines = typedLineCount > 0 ? TypedCopy.lines(for: codes.payload) : []
        let pages = SetPages(
            codeSet: codes, grid: grid, label: label, paper: options.paper, ink: options.ink,
            typedLines: typedLines)
        self.codes = codes
        self.grid = grid
        clearText = (title ?? "") + (options.note ?? "").filter { !$0.isWhitespace }
        let selfCheck = SelfCheck(codes: codes, typedLines: typedLines, isFaithful: isFaithful)
        printout = Printout(
            pages: pages.pages, paper: options.paper, title: title,
            check: options.selfCheck ? selfCheck.check : nil)
        printout.isDuplex = codes.cut.isDuplex
    }

    /// The ID that every page carries.
    public var setID: SetID { codes.setID }
    /// How many pages there are to print.
    public var pageCount: Int { printout.pages.count }
    /// What may be lost, in the words that the pages use.
    public var promise: String { codes.cut.promise.sentence }
}
