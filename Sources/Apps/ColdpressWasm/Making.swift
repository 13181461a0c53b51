// Making sheets: a document, then a plan, then a backup, whose pages are drawn and checked.

nonisolated(unsafe) private var files: [(path: Path, content: [UInt8], modified: Timestamp)] = []
nonisolated(unsafe) private var plan: BackupPlan?
nonisolated(unsafe) private var derivation: (method: KeyDerivation, password: Password, salt: [UInt8])?
nonisolated(unsafe) private var keyFile: KeyFile?
/// The set's pages, and then each key sheet.
nonisolated(unsafe) private var printouts: [Printout] = []

private let noPlan = ColdpressError(
    .usage, "There is nothing to back up yet.", hint: "Type a text, or choose files.")

/// Inputs: a file's path and content. The `first` drops any earlier files.
@_expose(wasm, "addFile") @_cdecl("addFile")
func addFile(isFirst: Bool, modified: Double) {
    Call.answer { () throws(ColdpressError) in
        let (path, content) = (Path(bytes: Call.bytes(0)), Call.bytes(1))
        try Placeholder(named: path)?.refuse(content, at: path)
        if isFirst { files = [] }
        files.append((path, content, Timestamp(milliseconds: modified)))
        return .null
    }
}

/// Input: a country's two letters.
@_expose(wasm, "usualPaper") @_cdecl("usualPaper")
func usualPaper() {
    Call.answer { Paper(usualIn: Call.text(0)).name.json }
}

/// Inputs: the text, or none for the files; the title, note, paper, density, day, ink and app address.
/// Negative `sparePages` is the default.
@_expose(wasm, "plan") @_cdecl("makePlan")
func makePlan(hidesTitle: Bool, sparePages: Int, hasTwoLocks: Bool, now: Double) {
    Call.answer { () throws(ColdpressError) in
        plan = nil
        var options = SheetOptions()
        (options.note, options.hidesTitle) = (Call.optionalText(2), hidesTitle)
        options.paper = Paper(name: Call.text(3)) ?? options.paper
        options.density = Density(name: Call.text(4)) ?? options.density
        (options.ink, options.appURL) = (Ink(name: Call.text(6)), Call.optionalText(7))
        options.sparePages = sparePages < 0 ? nil : sparePages
        options.lockRoom = hasTwoLocks ? Locks.room(password: true, shares: true) : 0
        let title = Call.optionalText(1)
        let document =
            if let text = Call.optionalText(0) { Document(text: text, title: title ?? "") } else {
                try packed(title: title)
            }
        let new = try BackupPlan(
            document, options: options, now: Timestamp(milliseconds: now), day: Call.text(5))
        plan = new
        return .object(["pages": new.pageCount.json, "promise": new.cut.promise.sentence.json])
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
        throw ColdpressError(
            .usage, "Two of the files are called \(twin.path).",
            hint: "Remove them, and choose the folder that has both, or rename one.")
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

@_expose(wasm, "generatePassword") @_cdecl("generatePassword")
func generatePassword() {
    Call.answer {
        Call.output(Password.generate().secret)
        return .null
    }
}

/// Input: a new password in normal form C. Fails if it is weak; answers with what the eye would miss in it.
@_expose(wasm, "judgePassword") @_cdecl("judgePassword")
func judgePassword() {
    Call.answer { () throws(ColdpressError) in
        guard let secret = Call.secret(0) else { return .null }
        let password = Password(normalised: secret)
        try password.checkStrength(normalisedKnownWords: plan?.knownWords ?? [])
        return password.invisiblePart.json
    }
}

/// Inputs: a password if there is to be one, and the key file that it opens if there is one.
/// Answers as `open` does when it needs a key.
@_expose(wasm, "beginSealing") @_cdecl("beginSealing")
func beginSealing() {
    Call.answer { () throws(ColdpressError) in
        (derivation, keyFile) = (nil, nil)
        guard let password = Call.secret(0).map(Password.init(normalised:)) else { return .null }
        if host_input_size(1) >= 0 { keyFile = try KeyFile(bytes: Call.bytes(1), subject: "The key file") }
        let (method, salt) = (
            keyFile?.derivation ?? .pbkdf2, keyFile?.salt ?? Random.bytes(KeyDerivation.saltSize)
        )
        derivation = (method, password, salt)
        return method.handOver(password, salt: salt).json
    }
}

private func sealed(_ plan: BackupPlan, split: KeySplit?) throws(ColdpressError) -> Backup {
    var password: SealingKey?
    if let (method, secret, salt) = derivation.take() {
        let key = try method.key(handedBack: Call.secret(0), from: secret, salt: salt)
        if let (family, owner) = try keyFile.take()?.open(with: key) {
            return try Backup(plan, key: SealingKey(password: owner, shares: family.split.sealingKey))
        }
        password = SealingKey(source: .password(method, salt: salt), key: key)
    }
    if let split { return try Backup(plan, split: split, password: password) }
    guard let password else {
        throw ColdpressError(.usage, "Nothing would lock the sheets.", hint: "Choose a password.")
    }
    return try Backup(plan, key: password)
}

/// Input: the password's key, if the host has derived it.
@_expose(wasm, "seal") @_cdecl("seal")
func seal(hasKeySheets: Bool, needed: Int, total: Int) {
    Call.answer { () throws(ColdpressError) in
        guard let plan else { throw noPlan }
        let backup = try sealed(
            plan, split: hasKeySheets ? KeySplit(needed: needed, total: total, folder: nil) : nil)
        printouts = [backup.printout] + (backup.printout.keySheets?.sheets ?? [])
        let name = plan.options.hidesTitle || plan.document.title.isEmpty ? nil : plan.document.title
        return .object([
            "id": backup.setID.description.json, "promise": backup.promise.json,
            "title": (backup.printout.title?.typesettable).json,
            "fileName": (name.flatMap { Path(fileNameFrom: $0, leavingRoomFor: 24) }?.description).json,
            "pageCounts": printouts.map { $0.pages.count }.json,
        ])
    }
}

/// Each part is one code's stencil, a byte a cell.
@_expose(wasm, "draw") @_cdecl("draw")
func draw(printout: Int, page: Int) {
    Call.answer { () throws(ColdpressError) in
        let drawing = try printouts[printout].pages[page].draw(.host)
        for code in drawing.codes { Call.output(Array(code.stencil.joined())) }
        return drawing.json
    }
}

/// Inputs: for each page, the texts of the codes that were read back from it, a line each.
@_expose(wasm, "checkPrintout") @_cdecl("checkPrintout")
func checkPrintout(printout: Int) {
    Call.answer { () throws(ColdpressError) in
        guard let check = printouts[printout].check else {
            throw .selfCheck("there was nothing to check against")
        }
        try check(
            printouts[printout].pages.indices.map { Call.text($0).split(separator: "\n").map { String($0) } })
        return .null
    }
}
