extension Command {
    static let reprint = Command(
        name: "reprint",
        summary: "Make fresh sheets from worn or incomplete ones",
        usage: ["SOURCE... -o OUT"],
        details: """
            The new pages carry the very same codes, lost ones included, so old and new pages mix. With \
            --density the set is cut anew: it keeps its ID and its password, but its pages do not mix with \
            the old ones.

            No password is needed. The codes do not say whether the old pages showed their title, so the new ones \
            have one only with --title, or with --print-names and the password.
            """,
        operands: .inputs("SOURCE"),
        options: [
            .output, .set, .reader, .passwordFile, .askPassword, .identity,
            .printNames.described("Print the stored title or name in the clear; this takes the password"),
        ] + Option.sheets.without(.dryRun, .printNames),
        examples: [
            Example("coldpress reprint photos/ -o fresh.pdf --title Will", "Replace worn sheets"),
            Example("coldpress reprint photos/ -o fresh.pdf --density safe", "Print the same set larger"),
        ],
        run: runReprint)
}

private func runReprint(_ invocation: Invocation) async throws {
    let options = invocation.sheetOptions
    let recutting = [Option.qrVersion, .ecc, .parity, .sparePages, .duplex].filter(invocation.has)
    guard options.density != .auto || recutting.isEmpty else {
        throw ColdpressError(.usage, .wouldChangeCodes(recutting: recutting.map(\.flag).listed()))
    }
    try Document(text: "", title: invocation.string(.title) ?? "").checkTitle()
    let output = try invocation.sheetOutput()
    try output.check()
    let opens = [.passwordFile, .askPassword, .identity].contains(where: invocation.has)
    let credentials = opens ? try invocation.credentials() : nil

    let gathering = try await Gathering(invocation, until: .oneSet)
    guard let id = try gathering.chooseSet() else { return }
    let proof = try gathering.pile.proof(of: id)
    // An unencrypted set gives its title to anyone.
    let document =
        if let credentials { try await gathering.pile.restore(id, using: credentials).document } else {
            try? proof.payload.open(with: nil)
        }
    let title = invocation.string(.title) ?? (options.printsNames ? document?.title : nil)
    if title == nil, options.printsNames {
        Console.warn(.titleIsEncrypted)
    }

    let backup = try Backup(
        reprinting: proof, title: title, madeOn: document?.backedUp?.isoDay, today: Timestamp.now.date.isoDay,
        options: options)
    backup.warnings.forEach(Console.warn)
    try await output.writeShowingProgress(backup.printout)
    Console.note(backup.codes.cut == proof.cut ? String.sameCodes : String.cutAnew)
    if options.note == nil {
        Console.note(.giveTitleAgain)
    }
    try SheetSummary(backup, output: output, bytesRead: nil).show(for: invocation)
}
