extension Command {
    static let vaultPrint = Command(
        name: "print",
        summary: "Make sheets of documents in the vault",
        usage: ["DOC... -o OUT", "--all -o OUT", "--changed -o OUT"],
        details: """
            Each document becomes a set of its own, which `coldpress restore` opens without the vault. The \
            sheets take the main password, which is always asked for, unless they are given their own, a --key or a \
            --recipient.

            Several documents come with an index. If OUT is a folder, it is kept as `coldpress batch` keeps \
            one: printing into it again makes only what has changed, and says which sets to destroy.
            """,
        operands: .words("DOC", 0...Int.max),
        options: [
            .output.described(
                "NAME.pdf or - for one PDF; FOLDER/ for PNG pages, or for a PDF of each of several"),
            .all, .changed, .combine, .pending, .printed, .status, .forget, .defaults, .ownPassword,
            .sheetPasswordFile,
            .generatePassword.described("Give the sheets a made-up password of their own"), .passwordOut,
            .allowWeakPassword, .kdf.described("How the password becomes a key (default: as in the vault)"),
            .title.described("Another title for one document's sheets, or the heading of an index"),
        ] + Option.locks + Option.sheets.without(.title),
        examples: [
            Example("coldpress vault print Will -o will.pdf --own-password", "Make sheets for someone else"),
            Example("coldpress vault print --all -o binder/ --combine", "Keep a binder up to date"),
            Example(
                "coldpress vault print --changed -o new.pdf", "Print what has changed since its last sheets"),
        ],
        run: printDocuments)
}

extension Option {
    static let all = Option("all", help: "Print every document")
    static let changed = Option(
        "changed", excludes: ["all", "pending", "printed", "status", "forget"],
        help: "Print the documents that are not on paper as they are now")
    static let ownPassword = Option(
        "own-password", group: .password,
        help: "Ask for a password for these sheets, in place of the main one")
}

@Sendable private func printDocuments(_ invocation: Invocation) async throws {
    guard (invocation.has(.all) || invocation.has(.changed)) == invocation.operands.isEmpty else {
        throw invocation.usageError(.nameDocumentsToPrint)
    }
    let isSeveral = invocation.operands.count != 1
    let path = invocation.path(.output) ?? ""
    let binderOption = Option.binder.first(where: invocation.has)
    let isBatch =
        isSeveral || invocation.has(.combine) || binderOption != nil || BatchFolder(path: path).holdsBatch
    if isBatch, !path.namesPDF, !path.bytes.isEmpty {
        if !invocation.has(.status) { try FileSystem.checkWritable(path) }
        invocation.recall(batchIn: path)
        return try await VaultPrinting(invocation)?.writeBatch(into: path) ?? ()
    }
    if let binderOption {
        throw invocation.usageError(.optionNeedsFolder(binderOption: binderOption.flag))
    }
    let output = try invocation.sheetOutput()
    if !invocation.has(.dryRun) { try output.check() }
    guard let printing = try await VaultPrinting(invocation) else { return }
    try await isSeveral ? printing.writeCombined(to: output) : printing.writeOne(to: output)
}
