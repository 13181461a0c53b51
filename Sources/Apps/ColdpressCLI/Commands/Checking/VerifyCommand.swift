extension Option {
    fileprivate static let against = Option(
        "against", .input("FILE"), isRepeatable: true,
        help:
            "Decrypt, and compare the document with FILE, or a folder file by file; repeat it for several inputs"
    )
    fileprivate static let index = Option(
        "index", .input("FILE"), excludes: ["set"],
        help: "Also name the sets of a batch's index.json that are absent")
    fileprivate static let confirm = Option(
        "confirm", requires: "index",
        help: "Tell that batch which sets were read well from paper, so that they are no longer pending")
    fileprivate static let onlyNew = Option(
        "only-new", excludes: ["against"], requires: "confirm",
        help:
            "With --confirm: these are just the new pages, so sets that were confirmed earlier are not looked for"
    )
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
        try BatchIndex(reading: File.inherited($0, dash: .standardInput) ?? File($0))
    }
    let folder =
        try invocation.has(.confirm) ? invocation.path(.index).map(BatchFolder.init(toConfirm:)) : nil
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
        gathering.wanted, using: credentials, against: original, listed: audit.census?.listed ?? [])
    let checks = result.checks
    var confirmation: Confirmation?
    if let folder, let index {
        confirmation = try Confirmation(
            recording: checks, onlyNew: invocation.has(.onlyNew), audit: audit, index: index, in: folder)
        audit.census?.unchecked = confirmation?.unchecked ?? []
    }
    Console.clearLive()

    if !invocation.has(.json) {
        let shown = invocation.has(.quiet) ? checks.filter { $0.health.verdict != .good } : checks
        let reports = shown.map { $0.lines.joined(separator: "\n") }
        if !reports.isEmpty { try Console.output(reports.joined(separator: "\n\n")) }
    }
    let place = invocation.path(.index)?.parent ?? "."
    try audit.show(
        for: invocation, checks: checks, confirmation: confirmation,
        files: index?.files.mapValues { place / $0 } ?? [:])
    if let original {
        let told = Set(audit.census?.superseded.map(\.setID) ?? [])
        try result.tree?.show(for: invocation, against: original.name, besides: told)
    }
    try confirmation?.show(for: invocation)
    let kit = (gathering.pile.hasCaptures ? kits.ofPaper : kits.ofFiles).result
    let isKitAlone = kit != nil && checks.isEmpty && audit.census == nil && !opens && !invocation.has(.set)
    let isIndexAlone =
        checks.isEmpty && confirmation?.hasIndex == true && audit.census?.lacking.isEmpty == true && !opens
    // A picture that gave little may be a backup's page, which a good kit or index must not make up for.
    let needsNoSet = (isKitAlone || isIndexAlone) && gathering.pile.problems.isEmpty
    try kit?.show(for: invocation, isAlone: needsNoSet && isKitAlone, isFileOnly: gathering.pile.isFileOnly)
    if isKitAlone, !needsNoSet, kit?.verdict == .good {
        gathering.explainPictures()
        invocation.report(
            ColdpressError(
                .incomplete, "Besides the kit no backup was found, and not everything could be read.",
                hint:
                    "If what is named above is only a page of the kit, nothing is lost. Otherwise take it again."
            ))
    } else if !needsNoSet {
        conclude(result, of: gathering, original: original)
    } else if !gathering.pile.shares.isEmpty {
        Console.warn("The key sheets were not tested. That takes the pages of a backup which they open.")
    }
    if let maps { Console.note("Drew \(maps.paths.count.counting("map")) in \(maps.folder).") }
    let verdict =
        needsNoSet
        ? (isKitAlone ? kit?.verdict : nil)
        : result.verdict(lackingSets: audit.census?.lacking.isEmpty == false)
    let answer: JSON = [
        "verdict": verdict?.name, "kit": kit,
        "sets": checks.map(\.json), "problems": gathering.pile.problems, "maps": maps?.paths ?? [],
        "own_files": gathering.pile.ownFiles, "file_only": gathering.pile.isFileOnly,
        "blank_pages": gathering.pile.blankCount, "files": result.tree?.files,
        "confirmed": confirmation?.sets.map(\.description), "index_confirmed": confirmation?.hasIndex,
        "destroy": confirmation?.toDestroy.map(\.setID.description),
    ]
    try invocation.answer(answer.merging(audit.json))
}

/// Reports what went wrong and sets the exit status.
private func conclude(_ result: Verification, of gathering: Gathering, original: Original?) {
    let (invocation, checks) = (gathering.invocation, result.checks)
    guard !checks.isEmpty else { return gathering.explainShortage() }
    if let refusal = gathering.pile.refusal { invocation.report(refusal) }
    gathering.explainPictures(
        blanksOnly: checks.areFlawless)
    for check in checks {
        if let failure = check.failure ?? check.health.damage { invocation.report(failure) }
        if check.health.verdict == .reprintSoon { invocation.end(with: .reprintSoon) }
        if !check.health.status.isComplete { invocation.count(check.health.status.shortage) }
        if !check.unseenShares.isEmpty {
            let sheets = check.unseenShares.count == 1 ? "Key sheet" : "Key sheets"
            Console.warn(
                "\(sheets) \(check.unseenShares.listedAsRanges()) of set \(check.health.status.id) went untested. "
                    + "Test every one before you hand them out.")
        }
    }
    if let original, result.differs {
        invocation.report(
            ColdpressError(
                .differs, "The sheets do not hold what is in \(original.name).",
                hint: result.tree == nil
                    ? "If it has changed since the backup, make a new one."
                    : "Scan any pages that were left out, and print lost ones again from the batch's folder. "
                        + "For files that have changed, run the batch and print what is pending."))
    }
}

extension Invocation {
    /// What `--against` names.
    fileprivate func original() throws -> Original? {
        let paths = paths(.against)
        guard let first = paths.first else {
            guard !has(.exclude), !has(.followSymlinks) else {
                throw usageError("--exclude and --follow-symlinks go with --against.")
            }
            return nil
        }
        guard paths.count == 1, !FileSystem.isFolder(first) else {
            return try Original(walking: paths, options: walkOptions)
        }
        return try Original(reading: File.inherited(first, dash: .standardInput) ?? File(first))
    }
}
