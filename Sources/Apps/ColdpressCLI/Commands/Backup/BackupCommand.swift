extension Command {
    static let backup = Command(
        name: "backup",
        summary: "Encrypt a document and lay it out on pages to print",
        usage: ["INPUT... [-o OUT]", "[-o OUT]"],
        details: """
            INPUT is a file, a folder, several of them, or - for standard input. With none, coldpress takes a \
            secret that you type or paste, up to Ctrl-D.

            The new pages are read back, decrypted and compared before they are kept. Without -o they go to \
            NAME.sheets.pdf in the current folder.

            --shares and --recipient take the place of the password, or stand beside it if a password option \
            is given too. Any one way in opens the backup.
            """,
        operands: .inputs("INPUT", 0...Int.max),
        options: [.output] + Option.input + [.shrink] + Option.protection + Option.sheets,
        examples: [
            Example("coldpress backup recovery-codes.txt", "Make recovery-codes.txt.sheets.pdf"),
            Example(
                "coldpress backup will.pdf -o pages/ --density safe", "Make PNG pages for a poor printer"),
            Example(
                "coldpress backup will.pdf --shares 3/5 --shares-dir keys/",
                "Let any three of five people open it"),
            Example(
                "coldpress backup will.pdf --key family.key", "Let you, or your family's key sheets, open it"),
            Example(
                "gpg --export-secret-keys | coldpress backup - --name keys.gpg", "Back up standard input"),
        ],
        run: runBackup)
}

private func runBackup(_ invocation: Invocation) async throws {
    let input = try BackupInput(invocation)
    let output = try invocation.sheetOutput(defaultStem: input.outputStem)
    let passwords = PasswordSource(invocation)
    let locking = try Locking(invocation)
    if !invocation.has(.dryRun) {
        try output.check()
        try locking.checkAvailable(passwords)
    }

    var (document, reports) = try input.read(sparing: output)
    if invocation.has(.shrink) { document = try document.shrunk(tell: Console.note) }
    invocation.show(reports)
    let plan = try ProgressBar.during(.compressing) {
        try BackupPlan(document, options: locking.sheetOptions)
    }
    if invocation.has(.dryRun) {
        return try SheetSummary.showEstimate(plan, reports: reports, for: invocation)
    }
    if let advice = try Cost.advice(forPages: plan.pageCount, plan.costs) { Console.warn(advice.worded) }
    if plan.pageCount > 1 {
        Console.note(.backupForecast(bytes: document.bytes.count.byteSize, pages: plan.pageCount))
    }

    let protection = try await locking.protection(
        passwords: passwords, derivation: invocation.keyDerivation(), knownWords: plan.knownWords)
    let backup = try Backup(plan, protection: protection)
    backup.warnings.forEach(Console.warn)
    try await output.writeShowingProgress(backup.printout)
    try SheetSummary(backup, output: output, bytesRead: document.bytes.count, reports: reports).show(
        for: invocation)
}

extension BackupPlan {
    func costs() throws -> [Cost] {
        document.kind == .folder
            ? try document.costs(with: options) : [Cost(document.restorePath, pages: pageCount)]
    }
}
