extension Command {
    static let vaultAdd = Command(
        name: "add",
        summary: "Put a file, standard input or typed text in the vault",
        usage: ["[FILE | -] [--title TEXT]"],
        details: """
            Prints the new document's ID. With no FILE, on a terminal, reads a typed or pasted secret up to \
            Ctrl-D. FILE may also be a folder. It is left where it is, unencrypted.
            """,
        operands: .inputs("FILE", 0...1),
        options: [.documentTitle] + Option.input,
        examples: [
            Example("coldpress vault add letter.odt", "Add a file"),
            Example(
                "gpg --export-secret-keys | coldpress vault add - --title GPG", "Add what a program prints"),
        ],
        run: add)

    static let vaultList = Command(
        name: "list",
        summary: "List the documents, and which of them need printing",
        usage: ["[WORD...]"],
        details: "With words, lists the documents that have all of them in their title or name.",
        operands: .words("WORD", 0...Int.max),
        examples: [Example("coldpress vault list bank", "Find the documents about a bank")],
        run: list)

    static let vaultShow = Command(
        name: "show",
        summary: "Write a document's content to standard output",
        usage: ["DOC [-o FILE]"],
        details: "A folder comes as a tar archive. A terminal is shown text only.",
        operands: .words("DOC"),
        options: [Option("output", .output("FILE"), short: "o", help: "Write to a private file instead")],
        examples: [Example("coldpress vault show GPG | gpg --import", "Hand a secret to a program")],
        run: show)

    static let vaultDelete = Command(
        name: "delete",
        summary: "Delete a document and destroy its key",
        usage: ["DOC [--force]"],
        details:
            "This cannot be undone. Printed sheets, and copies of the whole vault, still hold the document.",
        operands: .words("DOC"),
        options: [.force.described("Do not ask first")],
        examples: [Example("coldpress vault delete 'Old codes'", "Delete a document by its title")],
        run: delete)
}

extension Option {
    static let documentTitle = Option("title", .text("TEXT"), help: "What to call the document")
}

@Sendable private func add(_ invocation: Invocation) async throws {
    _ = try invocation.vaultFolder.header()
    guard !invocation.operands.isEmpty || Terminal.standardInput != nil else {
        throw ColdpressError(.usage, .nothingToAdd)
    }
    let input = try BackupInput(invocation)
    let isStream = invocation.paths.first.map { $0.inputStream != nil } ?? true
    var title = invocation.string(.documentTitle)
    if title == nil, isStream, !invocation.has(.name) {
        title = try Terminal.standardInput?.ask(.askTitle + " ")
    }
    if title?.isEmpty == true { throw invocation.usageError(.titleNeedsText) }
    try Document(text: "", title: title ?? "").checkTitle()

    // Typing comes after unlocking, so that a wrong password costs no typed text. A pipe comes before it, as
    // the program that fills it may be asking for a password of its own.
    let typedInto = isStream && File.standardInput.isTerminal ? try await invocation.unlockVault() : nil
    var (document, reports) = try input.read(sparing: nil)
    invocation.show(reports)
    document.title = title ?? (document.title.isEmpty ? .untitled : document.title)
    let vault = if let typedInto { typedInto } else { try await invocation.unlockVault() }
    let entry = try typedInto == nil ? vault.add(document) : persevering { try vault.add(document) }
    Console.note(.documentAdded(title: entry.title.quoted, size: entry.size.byteSize))
    let namesakes = (try? vault.list().namesakes(of: entry).map(\.id)) ?? []
    if let earlier = namesakes.last {
        Console.warn(.titleTwice(namesakes: namesakes.listed(), earlier: earlier, id: entry.id))
    }
    try invocation.has(.json)
        ? invocation.answer(entry.json.merging(["reports": reports, "same_title": namesakes]))
        : Console.output(entry.id)
}

@Sendable private func list(_ invocation: Invocation) async throws {
    let listing = try await invocation.unlockVault().list()
    let words = invocation.operands.flatMap { $0.split(separator: " ").map(String.init) }
    let entries = listing.entries.filter { $0.matches(words) }
    for problem in listing.problems { invocation.report(problem.error) }
    if invocation.has(.json) {
        try invocation.answer(["documents": entries, "problems": listing.problems])
    } else if !entries.isEmpty {
        try Console.output(table(of: entries))
    } else if !words.isEmpty {
        Console.note(.noDocumentMatches)
    } else if listing.problems.isEmpty {
        Console.note(.vaultIsEmpty)
    }
}

/// The title comes last, as it is the one column whose width on a screen is not known.
private func table(of entries: [Vault.Entry]) -> String {
    let states: [PaperStates.State: (text: String, style: Console.Style)] = [
        .never: ("never printed", .yellow), .changed: ("changed since", .yellow),
        .pending: ("pending      ", .yellow), .current: ("up to date   ", .green),
    ]
    let shown = states.mapValues { Console.styled($0.text, $0.style, for: .standardOutput) }
    let heading = Console.styled(
        "ID                CHANGED           SIZE  ON PAPER       TITLE", .bold, for: .standardOutput)
    let sizeWidth = "1,023 bytes".count
    let rows = entries.map { entry in
        let size = entry.size.byteSize.rightAligned(in: sizeWidth)
        return
            "\(entry.id)  \(entry.changed.isoDay) \(size)  \(shown[entry.paperState] ?? "")  \(entry.title.printable)"
    }
    return ([heading] + rows).joined(separator: "\n")
}

@Sendable private func show(_ invocation: Invocation) async throws {
    let path = invocation.path(.output) ?? "-"
    let stream = path.outputStream
    if stream == nil {
        try invocation.refuseOverwritingInput(path)
        try FileSystem.checkOutput(path, replacing: invocation.has(.force))
    }
    let vault = try await invocation.unlockVault()
    let entry = try vault.list().entry(named: invocation.operands[0])
    let document = try vault.document(entry)
    if let stream {
        if invocation.has(.json), !invocation.has(.output) {
            return try invocation.answer(
                entry.json.merging(["base64": document.content.base64EncodedString()]))
        }
        try document.write(toStream: stream, called: entry.title.quoted)
    } else {
        try FileSystem.writeAtomically(document.bytes, to: path, replacing: invocation.has(.force))
        Console.note(.wroteUnencrypted(path: path, size: entry.size.byteSize))
        Disk.exposure(of: path).map(Console.warn)
    }
    try invocation.answer(entry.json)
}

@Sendable private func delete(_ invocation: Invocation) async throws {
    _ = try invocation.vaultFolder.header()
    let terminal = invocation.has(.force) ? nil : Terminal.controlling
    guard invocation.has(.force) || terminal != nil else {
        throw ColdpressError(.usage, .deleteNeedsTerminal)
    }
    let confirm = { (question: String) in
        guard try terminal?.confirm(question) == false else { return }
        throw ColdpressError(.declined, .nothingDeleted)
    }
    let vault = try await invocation.unlockVault()
    let (listing, query) = (try vault.list(), invocation.operands[0])
    let id: String
    if let damaged = listing.problems.compactMap(\.documentID).first(where: {
        [query, query.lowercased()].contains($0)
    }) {
        id = damaged
        try confirm(.askDeleteDamaged(set: id.printable))
        try vault.delete(damaged: id)
        Console.note(.deletedDamaged(set: id.printable))
    } else {
        let entry = try listing.entry(named: query)
        id = entry.id
        try confirm(.askDelete(title: entry.title.quoted, isOnPaper: entry.paperState == .current))
        try vault.delete(entry)
        Console.note(.deletedDocument(title: entry.title.quoted))
        let sets = (entry.outdatedSets + entry.currentSets).map(\.description)
        if !sets.isEmpty { Console.note(.sheetsStillRestore(sets: sets.listed())) }
    }
    try invocation.answer(["deleted": id])
}
