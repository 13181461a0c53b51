import ColdpressKit
import Foundation
import Synchronization
import TestSupport
import Testing

private let password = Password("tundra violin marble ostrich")

private func backUp(_ document: Document, _ options: SheetOptions = SheetOptions()) async throws -> Backup {
    let protection = Protection.password(password, derivation: try KeyDerivation(.pbkdf2(rounds: 10)))
    return try await Backup(document, protection: protection, options: options)
}

private func pile(of backups: Backup...) -> Pile {
    let pile = Pile()
    for codes in backups.map(\.codes) {
        pile.add(text: (0..<codes.cut.allCodes).map(codes.text).joined(separator: "\n"))
    }
    return pile
}

@Test func dataInMemoryComesBackFromAPDFInMemory() async throws {
    let backup = try await backUp(Document(Data("key".utf8), name: "keys/backup.key", title: "Keys"))
    let pile = Pile()
    let reports = try await pile.add(backup.pdf())
    let document = try await pile.restore(using: .password(password))
    #expect(reports.map(\.newCodes) == [6])
    #expect(
        (document.content, document.name, document.title) == (Data("key".utf8), "keys/backup.key", "Keys"))
}

@Test func aPileFedAPictureAtATimeTellsWhatIsMissing() async throws {
    var random = Seeded(1)
    let (scratch, content) = (try TemporaryFolder(), Data(random.bytes(30_000)))
    try await backUp(Document(content, name: "a")).writePNGs(into: scratch.url)

    let pile = Pile()
    try await pile.add(contentsOf: scratch.url.appending(path: "page-003.png"))
    let status = try #require(pile.sets.first)
    #expect(status.pages.map(\.missing.count) == [30, 30, 0] && status.pagesToAdd == [1])
    let error = await #expect(throws: ColdpressError.self) {
        try await pile.restore(using: .password(password))
    }
    #expect(error?.kind == .incomplete)

    try await pile.add(contentsOf: scratch.url.appending(path: "page-001.png"))
    #expect(try await pile.restore(using: .password(password)).content == content)
}

@MainActor @Test func picturesAddedAtOnceAllCount() async throws {
    var random = Seeded(3)
    let scratch = try TemporaryFolder()
    try await backUp(Document(Data(random.bytes(30_000)), name: "a")).writePNGs(into: scratch.url)

    let pile = Pile()
    try await withThrowingDiscardingTaskGroup { group in
        for page in 1...3 {
            group.addTask { [url = scratch.url] in
                try await pile.add(contentsOf: url.appending(path: "page-00\(page).png"))
            }
        }
    }
    #expect(pile.sets.map(\.codesRead) == [90])
    #expect(pile.health().map(\.verdict) == [.good])
}

@Test func theCallbackIsAskedUntilThePasswordIsRight() async throws {
    let pile = pile(of: try await backUp(Document(text: "secret", title: "T")))
    let attempts = Mutex<[Int]>([])
    let document = try await pile.restore(
        using: .askingForPassword { request in
            attempts.withLock { $0.append(request.failedAttempts) }
            return request.failedAttempts < 2 ? Password("wrong") : password
        })
    #expect(document.content == Data("secret".utf8))
    #expect(attempts.withLock { $0 } == [0, 1, 2])
}

@Test func credentialsOpenOnlyTheirOwnKindOfSet() async throws {
    let locked = try await backUp(Document(text: "mine", title: "T"))
    let planted = try await Backup(Document(text: "planted", title: "T"), protection: .unencrypted)
    let pile = pile(of: locked, planted)
    for (set, credentials) in [(planted, Credentials.password(password)), (locked, .unencrypted)] {
        let error = await #expect(throws: ColdpressError.self) {
            try await pile.restore(set.setID, using: credentials)
        }
        #expect(error?.kind == .wrongPassword)
    }
    #expect(try await pile.restore(planted.setID, using: .unencrypted).content == Data("planted".utf8))
}

@Test func aWeakPasswordIsRefusedUnlessAllowed() async throws {
    let error = await #expect(throws: ColdpressError.self) {
        try await Backup(Document(text: "", title: ""), protection: .password(Password("letmein")))
    }
    #expect(error?.kind == .weakPassword)
    let weak = Protection.password(
        Password("letmein"), derivation: try KeyDerivation(.pbkdf2(rounds: 1)), allowWeak: true)
    let backup = try await Backup(Document(text: "mine", title: ""), protection: weak)
    #expect(
        try await pile(of: backup).restore(using: .password(Password("letmein"))).bytes == Array("mine".utf8))
}

@Test func ourOwnPDFRestoresButIsNoEvidenceBesideAPhoto() async throws {
    let pile = Pile()
    try await pile.add(backUp(Document(text: "mine", title: "T")).pdf())
    #expect(pile.health().map(\.verdict) == [.good])
    try await pile.add(Data("P5 64 64 255 ".utf8) + Data(repeating: 200, count: 64 * 64))
    #expect(pile.health().map(\.verdict) == [.notRestorable])
    #expect(try await pile.restore(using: .password(password)).title == "T")
}

@Test func theSelfCheckRefusesPagesThatAreNotTheSets() async throws {
    let scratch = try TemporaryFolder()
    var printout = try await backUp(Document(text: "one", title: "T")).printout
    printout.pages = try await backUp(Document(text: "two", title: "T")).printout.pages
    for destination in [SheetOutput.Destination.pdf(scratch.path / "a.pdf"), .pages(scratch.path / "pages")] {
        let error = await #expect(throws: ColdpressError.self) {
            try await SheetOutput(destination, replacing: false).write(printout)
        }
        #expect(error?.message.contains("self-check failed") == true)
    }
    #expect(try FileSystem.names(in: scratch.path).isEmpty)
}

@Test func theSelfCheckRefusesSoundPagesOfAnotherDocument() async throws {
    let scratch = try TemporaryFolder()
    let sound = try await backUp(Document(text: "one", title: "T"))
    let backup = try Backup(sound.codes, grid: sound.grid, title: nil, options: .init(), madeOn: nil) { _ in
        false
    }
    let error = await #expect(throws: ColdpressError.self) {
        try await SheetOutput(.pdf(scratch.path / "a.pdf"), replacing: false).write(backup.printout)
    }
    #expect(error?.message.contains("self-check failed") == true)
    #expect(try FileSystem.names(in: scratch.path).isEmpty)
}

@Test func cancellingLeavesNothingBehind() async throws {
    var random = Seeded(2)
    let scratch = try TemporaryFolder()
    let backup = try await backUp(Document(Data(random.bytes(100_000)), name: "a"))
    let task = Task {
        try await backup.writePNGs(into: scratch.url) { _ in withUnsafeCurrentTask { $0?.cancel() } }
    }
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try FileSystem.names(in: scratch.path).isEmpty)
}

@Test func greyPixelsRestoreAndAPoorFrameHasAKindOfProblem() async throws {
    let backup = try await backUp(Document(text: "mine", title: "T"))
    let (pile, page) = (Pile(), try Raster(backup.printout.pages[0], dpi: 150))
    let blank = try await pile.add(grayPixels: [UInt8](repeating: 200, count: 64 * 64), width: 64, height: 64)
    let frame = try await pile.add(grayPixels: page.grayPixels, width: page.width, height: page.height)
    #expect((blank.problemKind, frame.problemKind, frame.newCodes) == (.noCodes, nil, 6))
    #expect(try await pile.add(Data([0x1F, 0x8B, 0, 0])).map(\.problemKind) == [.unsupportedFile])
    #expect(try await pile.restore(using: .password(password)).title == "T")
    for (width, height) in [(2, 2), (-1, -1), (Int.max, 2)] {
        await #expect(throws: ColdpressError.self) {
            try await pile.add(grayPixels: [0], width: width, height: height)
        }
    }
}

@Test func keySheetsCanStayInMemory() async throws {
    let backup = try await Backup(Document(text: "the will", title: "T"), protection: .shares(2, of: 3))
    let (scratch, pile, sheets) = (try TemporaryFolder(), Pile(), try await backup.keySheetPDFs())
    try await backup.writePDF(to: scratch.url.appending(path: "set.pdf"))
    #expect(
        try FileSystem.names(in: scratch.path) == ["set.pdf"] && sheets.count == 3 && backup.warnings.isEmpty)
    try await pile.add(contentsOf: scratch.url)
    for sheet in sheets.suffix(2) { try await pile.add(sheet) }
    #expect(try await pile.restore(using: .keySheets).bytes == Array("the will".utf8))
}

@Test func aWholeStackIsRestoredAndAccountedFor() async throws {
    var random = Seeded(3)
    let older = try await backUp(Document(Data("old".utf8), name: "a"))
    let newer = try await backUp(Document(Data("new".utf8), name: "a"))
    let planted = try await Backup(Document(text: "planted", title: "T"), protection: .unencrypted)
    let partial = try await backUp(Document(Data(random.bytes(5000)), name: "b"))
    let (pile, scratch) = (pile(of: planted, newer, older), try TemporaryFolder())
    pile.add(text: partial.codes.text(at: 0))

    let report = try await pile.restoreAll(into: scratch.url, using: .password(password))
    #expect(
        try report.restored.map { try Data(contentsOf: $0.files[0]) } == [Data("new".utf8), Data("old".utf8)])
    #expect(report.restored.map(\.supersededBy) == [nil, newer.setID])
    #expect(report.locked.map(\.setID) == [planted.setID] && report.incomplete.map(\.id) == [partial.setID])
    #expect(report.failed.isEmpty)
}

@Test func aFamilyKeyAndARecipientEachOpenABackup() async throws {
    let scratch = try TemporaryFolder()
    let (keyFile, identity) = (
        scratch.url.appending(path: "family.key"), scratch.url.appending(path: "identity")
    )
    let recipient = try File.inMemory(name: "the recipient")
    for arguments in [["-o", identity.path], ["-y", identity.path]] {
        #expect(try Subprocess.run("age-keygen", arguments, package: "age", output: recipient).status == 0)
    }
    let key = try FamilyKey(needed: 2, of: 3, holders: ["Anna", "Ben", "Chloe"])
    try await key.write(to: keyFile, password: password, derivation: KeyDerivation(.pbkdf2(rounds: 10)))
    let protection = try Protection.familyKey(contentsOf: keyFile, password: password)
        .addingRecipients([String(decoding: recipient.read(at: 0, count: 100), as: UTF8.self)])
    let pile = pile(of: try await Backup(Document(text: "cat", title: "Will"), protection: protection))
    for sheet in try await key.keySheetPDFs().dropFirst() { try await pile.add(sheet) }

    for credentials in [.password(password), .keySheets, try Credentials.identities([identity])] {
        #expect(try await pile.restore(using: credentials).content == Data("cat".utf8))
    }
    await #expect(throws: ColdpressError.self) { try await pile.restore(using: .unencrypted) }
    #expect(try FamilyKey(recoveringFrom: pile).split.shares == key.split.shares)
    #expect(try await FamilyKey(contentsOf: keyFile, password: password).name == key.name)
    #expect(failure { try protection.addingShares(2, of: 2) } == .usage)
    #expect(failure { try Protection.unencrypted.addingShares(2, of: 2) } == .usage)
}
