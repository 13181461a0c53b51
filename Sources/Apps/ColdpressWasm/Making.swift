// Making sheets: a document, then a plan, then a backup, whose pages are drawn and checked.

nonisolated(unsafe) private var files: [(path: Path, content: [UInt8], modified: Timestamp)] = []
nonisolated(unsafe) private var planned: BackupPlan?
nonisolated(unsafe) private var due: DueKey?
nonisolated(unsafe) private var keyFile: KeyFile?
/// The set's pages, and then each key sheet.
nonisolated(unsafe) private var printouts: [Printout] = []

private let noPlan = ColdpressError(.usage, .nothingChosen)

extension Core {
    static func addFile(path: String, content: Bytes, modified: Double) throws(ColdpressError) {
        let path = Path(bytes: Array(path.utf8))
        try Placeholder(named: path)?.refuse(content, at: path)
        files.append((path, content, Timestamp(milliseconds: modified)))
    }

    static func choices(country: String) -> Wire.Choices {
        .init(
            paper: Paper(usualIn: country).name, mostKeySheets: SLIP39.mostShares,
            densities: Density.fixed.map { .init(name: $0.name, bytes: CodeGrid($0).usualPayload) })
    }

    static func plan(wishes: Wire.Wishes, now: Double, day: String) throws(ColdpressError) -> Wire.Plan {
        func given(_ text: String) -> String? { text.isEmpty ? nil : text }
        planned = nil
        var options = SheetOptions()
        options.note = given(wishes.note)
        options.hidesTitle = wishes.hidesTitle
        options.paper = Paper(name: wishes.paper) ?? options.paper
        options.density = Density(name: wishes.density) ?? options.density
        options.ink = Ink(name: wishes.ink)
        options.appURL = given(wishes.appAddress)
        options.sparePages = wishes.sparePages < 0 ? nil : wishes.sparePages
        options.lockRoom = wishes.hasTwoLocks ? Locks.room(password: true, shares: true) : 0
        let document =
            wishes.text.isEmpty
            ? try packed(title: given(wishes.title)) : Document(text: wishes.text, title: wishes.title)
        let plan = try BackupPlan(document, options: options, now: Timestamp(milliseconds: now), day: day)
        planned = plan
        return .init(pages: plan.pageCount, promise: plan.cut.promise.sentence)
    }

    static func generatePassword() -> SecretBytes { Password.generate().secret }

    static func judgePassword(password: Password) throws(ColdpressError) -> String? {
        try password.checkStrength(normalisedKnownWords: planned?.knownWords ?? [])
        return password.invisiblePart
    }

    static func beginSealing(password: Password?, keyFile bytes: Bytes?) throws(ColdpressError) -> Wire
        .Derivation?
    {
        due = nil
        keyFile = nil
        guard let password else { return nil }
        if let bytes { keyFile = try KeyFile(bytes: bytes, subject: "The key file") }
        due = DueKey(
            method: keyFile?.derivation ?? .pbkdf2, password: password,
            salt: keyFile?.salt ?? Random.bytes(KeyDerivation.saltSize))
        return due?.forHost
    }

    static func seal(key: SecretBytes?, keySheets: Wire.SealKeySheets?) throws(ColdpressError) -> Wire.Sealed
    {
        guard let plan = planned else { throw noPlan }
        let backup = try sealed(
            plan, key: key, split: keySheets
        )
        printouts = [backup.printout] + (backup.printout.keySheets?.sheets ?? [])
        let name = plan.options.hidesTitle || plan.document.title.isEmpty ? nil : plan.document.title
        return .init(
            id: backup.setID.description, promise: backup.promise, title: backup.printout.title?.typesettable,
            fileName: name.flatMap { Path(fileNameFrom: $0, leavingRoomFor: 24) }?.description,
            pageCounts: printouts.map { $0.pages.count })
    }

    static func draw(printout: Int, page: Int) throws(ColdpressError) -> Wire.Drawing {
        .init(try printouts[printout].pages[page].draw(.host))
    }

    static func checkPrintout(printout: Int, pages: [[String]]) throws(ColdpressError) {
        guard let check = printouts[printout].check else {
            throw .selfCheck(.nothingToCheck)
        }
        try check(pages)
    }
}

/// Browsers tell no permissions, so all is private.
private func packed(title: String?) throws(ColdpressError) -> Document {
    guard let first = files.first else { throw noPlan }
    guard files.count > 1 || first.path.components.count > 1 else {
        return Document(
            bytes: first.content, kind: .file, title: title, path: first.path, modifiedAt: first.modified)
    }
    let sorted = files.sorted { $0.path < $1.path }
    if let twin = zip(sorted, sorted.dropFirst()).first(where: { $0.path == $1.path })?.0 {
        throw ColdpressError(.usage, .twoFilesOneName(path: twin.path))
    }
    let entries = sorted.map { Archive.Entry(path: $0.path, kind: .file, mode: 0o600, modified: $0.modified) }
    let writer = try ArchiveWriter(.tar, for: entries)
    for (entry, file) in zip(entries, sorted) { try writer.add(entry, content: file.content) }
    let tar = try writer.finish()
    // A file and a folder can have one name too, and such an archive would not unpack.
    var reader = try FolderReader(tar)
    while try reader.next() != nil {}
    return Document(tar: tar, of: Set(files.compactMap { $0.path.components.first }).sorted(), title: title)
}

private func sealed(_ plan: BackupPlan, key: SecretBytes?, split: Wire.SealKeySheets?) throws(ColdpressError)
    -> Backup
{
    var password: SealingKey?
    if let due = due.take() {
        let key = try due.key(handedBack: key)
        if let (family, owner) = try keyFile.take()?.open(with: key) {
            return try Backup(plan, key: SealingKey(password: owner, shares: family.split.sealingKey))
        }
        password = SealingKey(source: .password(due.method, salt: due.salt), key: key)
    }
    if let split {
        return try Backup(
            plan, split: KeySplit(needed: split.needed, total: split.total, folder: nil), password: password)
    }
    guard let password else {
        throw ColdpressError(.usage, .noLockChosen)
    }
    return try Backup(plan, key: password)
}
