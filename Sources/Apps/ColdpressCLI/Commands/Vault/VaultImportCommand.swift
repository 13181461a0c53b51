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
            .set, .reader, .sheetPasswordFile, .shareFile, .identity,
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
    var opener = Opener(credentials.trust, pile: gathering.pile)
    var importer = try Importer(unlocked.vault)
    let sets = gathering.sets.filter(\.isComplete).map(\.id)
    /// Reports a failure, so that the other sets are still imported.
    func attempt(_ id: SetID, _ step: () async throws -> Void) async throws {
        do {
            try await step()
        } catch let error as ColdpressError where !error.isClosedPipe {
            invocation.report(
                invocation.rewordingForImport(
                    error, of: try? gathering.pile.proof(of: id).payload,
                    lacksConsent: opener.unconsented.contains(id)))
        }
    }

    var documents: [SetID: Document] = [:]
    for id in sets {
        try await attempt(id) {
            guard try importer.holder(of: id) == nil else { return }
            documents[id] = try await opener.open(gathering.pile.proof(of: id).payload, asking: credentials)
        }
    }
    Console.clearLive()
    importer.markClashes(in: &documents, openings: opener.openings).forEach(invocation.report)

    var imported: [JSON] = []
    for id in sets {
        try await attempt(id) {
            let outcome =
                try documents[id].map { try importer.add($0, from: id) }
                ?? importer.holder(of: id).map { ($0, false) }
            guard let (entry, isNew) = outcome else { return }
            Console.note(
                isNew
                    ? String.setImported(title: entry.title.quoted, size: entry.size.byteSize, set: id)
                    : String.setAlreadyInVault(set: id, title: entry.title.quoted))
            if opener.ways[id] == .identity {
                WayIn.identity.tell(of: try gathering.pile.proof(of: id).payload)
            }
            if isNew, let later = importer.successor(of: id) {
                Console.note(.earlierVersion(id: later.id, title: later.title.quoted))
            }
            imported.append(entry.json.merging(["set": id.description, "new": isNew]))
            if !invocation.has(.json) { try Console.output(entry.id) }
        }
    }
    gathering.explainShortage()
    try invocation.answer([
        "imported": imported, "sets": gathering.sets.json, "problems": gathering.pile.problems,
    ])
}

extension Invocation {
    /// The main password if it is known, then the sheets' own: from its file, or asked for.
    fileprivate func importCredentials(mainPassword: Password?) throws -> Credentials {
        let source = PasswordSource(self, option: .sheetPasswordFile)
        let (asking, own) = (try credentials(from: .sheetPasswordFile), try source.filePassword())
        var credentials = Credentials()
        credentials.willDerive = asking.willDerive
        (credentials.unwrap, credentials.trust.ageLocks) = (asking.unwrap, asking.trust.ageLocks)
        credentials.trust.passwords = [mainPassword, own == mainPassword ? nil : own].compactMap(\.self)
        // With no terminal, a main password that fails is a wrong password, not a missing one.
        if own == nil, mainPassword == nil || source.isAvailable {
            credentials.askPassword = { request in
                try source.existing(
                    attempt: request.failedAttempts, prompt: .askSetPassword(set: request.setID))
            }
        }
        // The main password is the vault's, and says nothing about which sheets are expected.
        credentials.trust.passwordRulesOutOthers = false
        let otherwise: Trust.Consent = has(.passwordFile) || has(.sheetPasswordFile) ? .refused : .toBeAsked
        credentials.trust.keySheets = has(.shareFile) ? .given : otherwise
        credentials.trust.unencrypted = has(.noEncrypt) ? .given : otherwise
        credentials.askConsent = { try Terminal.controlling?.confirm(.askImport(doubt: $0.doubt)) == true }
        return credentials
    }

    /// Here other options give the password, and consent.
    fileprivate func rewordingForImport(_ error: ColdpressError, of payload: Payload?, lacksConsent: Bool)
        -> ColdpressError
    {
        guard let payload, error.kind == .wrongPassword else { return error }
        if lacksConsent {
            let option = payload.keySource == .unencrypted ? Option.noEncrypt : .shareFile
            return ColdpressError(
                .wrongPassword, saying: payload.doubt, hint: .addIfYours(option: option.flag))
        }
        guard payload.keySource.passwordSource != nil, !has(.identity),
            !has(.shareFile) || !payload.keySource.hasLocks, !has(.sheetPasswordFile)
        else { return error }
        let hint = String.giveSheetPassword
        return ColdpressError(.wrongPassword, saying: error.message, hint: hint)
    }
}

extension Payload {
    fileprivate var doubt: String {
        .noPasswordProves(set: setID, isUnencrypted: keySource == .unencrypted, hasLocks: keySource.hasLocks)
    }
}
