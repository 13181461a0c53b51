import ColdpressKit

extension Command {
    static let vaultImport = Command(
        name: "import",
        summary: "Restore sheets straight into the vault",
        usage: ["SOURCE..."],
        details: """
            Takes the same sources as `coldpress restore`, writes no plaintext, and prints the ID of each set's \
            document. The main password is tried first; the sheets' own is asked for only if that fails.

            A set that the vault holds already is not added again. Sheets of a version that has since been \
            edited become a document of their own, and replace nothing.
            """,
        operands: .inputs("SOURCE"),
        options: [
            .set, .reader, .sheetPasswordFile, .shareFile,
            // Unlike elsewhere, this goes with --password-file, which the vault itself needs.
            Option(
                Option.noEncrypt.name, group: .password, excludes: [Option.sheetPasswordFile.name],
                help: "Also open sheets that were made without encryption"),
        ],
        examples: [Example("coldpress vault import ~/Pictures/sheets/", "Bring old sheets into the vault")],
        run: importSheets)
}

@Sendable private func importSheets(_ invocation: Invocation) async throws {
    _ = try invocation.vaultFolder.header()
    for path in invocation.paths where path != "-" { _ = try FileSystem.existing(path) }
    _ = try invocation.wantedSet()
    let unlocked: (vault: Vault, password: Password?) =
        if let vault = try invocation.rememberedVault() { (vault, nil) } else {
            try await invocation.unlockVaultByPassword()
        }
    let credentials = try invocation.importCredentials(mainPassword: unlocked.password)

    let isOneStream = invocation.paths == ["-"] && (try? File.standardInput.status())?.kind != .file
    let gathering = try await Gathering(
        invocation, until: isOneStream || invocation.has(.set) ? .oneSet : .end)
    var opener = SetOpener(invocation, credentials: credentials, pile: gathering.pile)
    var importer = try Importer(unlocked.vault)
    var imported: [JSON] = []
    for set in gathering.sets where set.isComplete {
        do {
            let (entry, isNew) =
                if let holder = try importer.holder(of: set.id) {
                    (holder, false)
                } else {
                    try importer.add(try await opener.open(gathering.pile.payload(of: set.id)), from: set.id)
                }
            Console.clearLive()
            Console.note(
                isNew
                    ? "Imported \(entry.title.quoted) (\(entry.size.byteSize)) from set \(set.id)."
                    : "Set \(set.id) is in the vault already, as \(entry.title.quoted).")
            if isNew, let later = importer.successor(of: set.id) {
                Console.note(
                    "It is an earlier version of \(later.id), \(later.title.quoted), which was left as it is."
                )
            }
            imported.append(entry.json.merging(["set": set.id.description, "new": isNew]))
            if !invocation.has(.json) { try Console.output(entry.id) }
        } catch let error as ColdpressError where !error.isClosedPipe {
            invocation.report(error)
        }
    }
    gathering.explainShortage()
    try invocation.answer(["imported": imported, "sets": gathering.sets.json, "problems": gathering.problems])
}

extension Invocation {
    /// The main password if it is known, then the sheets' own: from its file, or asked for.
    fileprivate func importCredentials(mainPassword: Password?) throws -> Credentials {
        let source = PasswordSource(self, option: .sheetPasswordFile)
        let (asking, own) = (try credentials(from: .sheetPasswordFile), try source.filePassword())
        var credentials = Credentials()
        credentials.willDerive = asking.willDerive
        credentials.passwords = [mainPassword, own == mainPassword ? nil : own].compactMap(\.self)
        // With no terminal, a main password that fails is a wrong password, not a missing one.
        if own == nil, mainPassword == nil || source.isAvailable {
            credentials.askPassword = { request in
                try source.existing(
                    attempt: request.failedAttempts, prompt: "Password for set \(request.setID)")
            }
        }
        return credentials
    }
}

/// Opens password sets with passwords, and the sets that anyone could have made only on request.
private struct SetOpener {
    private let invocation: Invocation
    private var withPasswords: Unlocker
    private var withoutPasswords: Unlocker

    init(_ invocation: Invocation, credentials: Credentials, pile: PileState) {
        self.invocation = invocation
        withPasswords = Unlocker(credentials)
        var trusting = Credentials.unencrypted
        trusting.acceptsShares = true
        withoutPasswords = Unlocker(trusting, pile: pile)
    }

    mutating func open(_ payload: Payload) async throws -> Document {
        switch payload.keySource {
        case .password:
            do {
                return try await withPasswords.open(payload)
            } catch let error as ColdpressError
                where error.kind == .wrongPassword && !invocation.has(.sheetPasswordFile)
            {
                let hint =
                    "If the sheets have a password of their own, type that, or give it with --sheet-password-file."
                throw ColdpressError(.wrongPassword, error.message, hint: hint)
            }
        case .shares:
            try checkWanted(payload, "is locked by key sheets", by: .shareFile)
        case .unencrypted:
            try checkWanted(payload, "is not encrypted", by: .noEncrypt)
        }
        return try await withoutPasswords.open(payload)
    }

    private func checkWanted(_ payload: Payload, _ state: String, by option: Option) throws {
        guard !invocation.has(option) else { return }
        let doubt = "Set \(payload.setID) \(state), so no password proves who made it."
        let isScripted = invocation.has(.passwordFile) || invocation.has(.sheetPasswordFile)
        guard !isScripted, try Terminal.controlling?.confirm("\(doubt) Import it?") == true else {
            throw ColdpressError(
                .wrongPassword, doubt, hint: "If you know that it is yours, add \(option.flag).")
        }
    }
}
