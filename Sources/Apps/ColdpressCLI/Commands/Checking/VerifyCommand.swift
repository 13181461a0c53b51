extension Option {
    fileprivate static let against = Option(
        "against", .input("FILE"), isRepeatable: true,
        help:
            "Decrypt, and compare the document with FILE, or a folder file by file; repeat it for several inputs"
    )
    fileprivate static let index = Option(
        "index", .input("FILE"), excludes: ["set"],
        help: "Also name the sets of a batch's index.json that are absent")
    static let confirm = Option(
        "confirm", requires: "index",
        help: "Tell that batch which sets were read well from paper, and which were not")
    static let onlyNew = Option(
        "only-new", excludes: ["against"],
        help: "These are just the new pages of a binder, so its other sets are not looked for")
    fileprivate static let map = Option(
        "map", .folder("DIR"), help: "Draw each code green, amber or red on a copy of its picture, in DIR")
}

extension Command {
    static let verify = Command(
        name: "verify",
        summary: "Tell whether sheets can be restored, and how worn they are",
        usage: ["SOURCE..."],
        details: """
            For each set: how many codes could still be lost, how close each page is to failing, and a verdict: \
            good, reprint soon (exit status 5) or not restorable (3). Photograph every page, as well as you can: \
            a poor photo looks like worn paper.

            No password is needed, and none is tested unless you give it. Then the document is decrypted in \
            memory. It is never written.

            If the pages include a batch's index, the sets that are absent (exit status 3) or superseded are named \
            too. Blank pages are passed over. A printed rescue kit is checked as well, alone or beside the sets.
            """,
        operands: .inputs("SOURCE"),
        options: [
            .against, .exclude.described("With --against: what the backup left out"),
            .followSymlinks.described("With --against: the backup followed links"), .index, .confirm,
            .onlyNew, .map,
            .set,
            .passwordFile.described("Test the password on the first line of FILE"),
            .askPassword.described("Ask for the password, and test it"), .shareFile, .identity,
            .noEncrypt.described("Open sheets that were made without encryption"),
        ],
        examples: [
            Example("coldpress verify photos/", "Check the paper"),
            Example("coldpress verify photos/ --against keys.txt", "Check the password and the content too"),
            Example(
                "coldpress verify scans/ --index sheets/index.json --confirm",
                "Check a binder, and note what is in it"),
            Example("coldpress verify photos/ --map maps/", "See where the pages are worn"),
        ],
        run: runVerify)
}

private func runVerify(_ invocation: Invocation) async throws {
    var maps = try invocation.path(.map).map { try MapFolder($0, replacing: invocation.has(.force)) }
    let original = try invocation.original()
    let index = try invocation.path(.index).map {
        try BatchIndex(reading: File.input($0))
    }
    let folder = invocation.path(.index).flatMap(BatchFolder.init(withIndex:))
    if invocation.has(.confirm), folder == nil {
        throw ColdpressError(.usage, .indexOutsideBatch)
    }
    if invocation.has(.askPassword) { try PasswordSource(invocation).checkAvailable() }
    let opens = [.passwordFile, .askPassword, .shareFile, .identity, .noEncrypt, .against].contains(
        where: invocation.has)
    let credentials = opens ? try invocation.credentials() : nil

    var kits = try (ofPaper: KitCheck(), ofFiles: KitCheck())
    var gathering = try await Gathering(invocation, until: .end, keepsPreviews: maps != nil) { finding in
        guard case .picture(let scan) = finding else { return }
        try maps?.add(scan)
        if scan.isOwnFile { kits.ofFiles.add(scan) } else { kits.ofPaper.add(scan) }
    }
    gathering.keepEvidence()
    var audit = Audit(of: gathering.wanted == nil ? gathering.pile : PileState(), given: index?.listing)
    let result = try await gathering.pile.verify(
        gathering.wanted, using: credentials, against: original,
        listed: Set(audit.census?.listed.map(\.setID) ?? []))
    let lock = invocation.has(.confirm) ? try folder?.lock() : nil
    var record = try lock == nil ? try? folder?.binder() : folder?.binder()
    let before = record
    audit.judge(
        result.checks, isPart: invocation.has(.onlyNew), record: &record,
        lastCopies: Set(result.standIns.keys))
    if let lock, let record, record != before { try withExtendedLifetime(lock) { try folder?.store(record) } }
    Console.clearLive()

    let found: [(any KitReport)?] = [
        gathering.pile.kit.health, (gathering.pile.hasCaptures ? kits.ofPaper : kits.ofFiles).result,
    ]
    let place = invocation.path(.index)?.parent ?? "."
    try VerifyReport(
        gathering: gathering, result: result, audit: audit, isConfirming: lock != nil,
        kits: found.compactMap(\.self), opens: opens,
        original: original, outputs: index?.files.mapValues { place / $0 } ?? [:], maps: maps
    ).show()
}

extension Invocation {
    /// What `--against` names.
    fileprivate func original() throws -> Original? {
        let paths = paths(.against)
        guard let first = paths.first else {
            guard !has(.exclude), !has(.followSymlinks) else {
                throw usageError(.excludeNeedsAgainst)
            }
            return nil
        }
        guard paths.count == 1, !FileSystem.isFolder(first) else {
            return try Original(walking: paths, options: walkOptions)
        }
        return try Original(reading: File.input(first))
    }
}
