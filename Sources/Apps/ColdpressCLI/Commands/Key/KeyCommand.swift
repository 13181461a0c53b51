extension Option {
    fileprivate static let holder = Option(
        "holder", .text("NAME"), isRepeatable: true,
        help: "Who gets a sheet, printed on all of them; give one for each, in order")
    fileprivate static let keyTitle = title.described("The heading of the key sheets")
    fileprivate static let keySheetsDir = Option(sharesDir.name, .folder("DIR"), help: sharesDir.help)
}

extension Command {
    static let key = Command(
        name: "key",
        summary: "Make key sheets once, for all the backups to come",
        details: """
            A family key is split over key sheets for its holders, and kept in a file under your password. Whatever \
            `backup`, `batch` or `vault print` makes with --key FILE opens with that password alone, or with enough \
            of the key sheets. Restoring never needs the file.
            """,
        examples: [
            Example(
                "coldpress key new family.key --shares 3/5 --shares-dir keys/", "Make the key and its sheets"),
            Example("coldpress backup will.pdf --key family.key", "Use it"),
        ],
        subcommands: [keyNew, keySheets, keyPage, keyRecover])

    private static let keyNew = Command(
        name: "new",
        summary: "Make a family key: its file, and its key sheets",
        usage: ["FILE --shares K/N --shares-dir DIR"],
        operands: Operands(value: .output("FILE"), count: 1...1),
        options: [
            Option(Option.shares.name, .text("K/N"), help: "Make N key sheets, of which any K open a backup"),
            .keySheetsDir, .holder, .keyTitle, .appURL, .paper, .language, .holderLanguage, .print, .printer,
            .noSelfCheck,
        ] + Option.newPassword,
        examples: [
            Example(
                "coldpress key new family.key --shares 2/2 --shares-dir keys/ --holder Sister --holder Notary",
                "Print who has each sheet")
        ],
        run: makeKey)

    private static let keySheets = Command(
        name: "sheets",
        summary: "Make the very same key sheets again",
        usage: ["FILE --shares-dir DIR"],
        details: """
            This replaces a sheet that is worn or destroyed. One that may have been stolen stays valid: make a new \
            key, back everything up again with it, and destroy the old pages.
            """,
        operands: .inputs("FILE", 1...1),
        options: [
            .keySheetsDir, .appURL, .paper, .language, .holderLanguage, .print, .printer, .noSelfCheck,
            .passwordFile,
        ],
        run: remakeSheets)

    private static let keyPage = Command(
        name: "page",
        summary: "Print the key file as the owner's page of a binder",
        usage: ["FILE -o OUT"],
        details: """
            With that page, the newest index and the password, the browser app updates a binder that `batch --key` \
            began. A new batch prints the page behind its index.
            """,
        operands: .inputs("FILE", 1...1),
        options: [.output, .paper, .language, .format, .print, .printer, .passwordFile],
        run: printOwnersPage)

    private static let keyRecover = Command(
        name: "recover",
        summary: "Make the key file again from its owner's page, or from key sheets",
        usage: ["SOURCE... -o FILE"],
        details: """
            A SOURCE is a picture of a key sheet, a text file of its words, or a folder of those. The words do not \
            hold the title or the holders, so give those again. The file gets a new password; earlier backups keep theirs.

            A picture of the owner's page, with no key sheet beside it, gives the very same file. That takes its password.
            """,
        operands: .inputs("SOURCE"),
        options: [
            Option("output", .output("FILE"), short: "o", help: "The key file to write"), .holder, .keyTitle,
            .reader,
        ] + Option.newPassword,
        run: recoverKey)
}

@Sendable private func makeKey(_ invocation: Invocation) async throws {
    guard let split = try invocation.keySplit() else {
        throw invocation.usageError(.familyKeyNeedsShares)
    }
    let key = try FamilyKey(needed: split.needed, total: split.total, label: invocation.keyLabel)
    let output = try KeyOutput(invocation, file: invocation.paths[0], sheetsIn: split.folder)
    try await output.write(key, advice: .keepKeyFile)
}

@Sendable private func remakeSheets(_ invocation: Invocation) async throws {
    let folder = invocation.path(.keySheetsDir)
    guard folder != nil || invocation.has(.print) else {
        throw invocation.usageError(.keySheetsNeedPlace)
    }
    let file = try KeyFile(reading: File.input(invocation.paths[0]))
    let output = try KeyOutput(invocation, file: nil, sheetsIn: folder)
    try await output.write(PasswordSource(invocation).open(file).family, advice: .sameWordsAsBefore)
}

@Sendable private func printOwnersPage(_ invocation: Invocation) async throws {
    let file = try KeyFile(reading: File.input(invocation.paths[0]))
    let output = try invocation.sheetOutput()
    try output.check()
    let key = try await PasswordSource(invocation).open(file).family
    let printout = try OwnersPage(file, of: key).printout(
        paper: invocation.paper, ruler: .pango, language: invocation.language)
    try await output.writeShowingProgress(printout)
    let count = printout.pages.count
    try invocation.answer(["name": key.name, "pages": count, "files": output.files(pageCount: count)])
    Console.note(.wroteOwnersPage(key: key.name, output: output.name))
}

@Sendable private func recoverKey(_ invocation: Invocation) async throws {
    guard let path = invocation.path(.output) else {
        throw invocation.usageError(.keyFileNeedsPlace)
    }
    try invocation.refuseOverwritingInput(path)
    let output = try KeyOutput(invocation, file: path, sheetsIn: nil)
    let gathering = try await Gathering(invocation, until: .end)
    gathering.explainPictures(blanksOnly: true)
    if gathering.pile.shares.isEmpty, let page = try gathering.pile.ownersPage() {
        if let option = [.holder, .title, .generatePassword, .kdf].first(where: invocation.has) {
            throw invocation.usageError(.ownersPageTakesNo(option: option.flag))
        }
        let key = try await PasswordSource(invocation).open(page.file).family
        return try await output.write(key, as: page.file, advice: .sameFileAsBefore)
    }
    try await output.write(gathering.pile.shares.familyKey(label: invocation.keyLabel), advice: .checkKeyName)
}

extension Invocation {
    fileprivate var keyLabel: FamilyKey.Label {
        FamilyKey.Label(title: string(.title), holders: strings(.holder))
    }
}
