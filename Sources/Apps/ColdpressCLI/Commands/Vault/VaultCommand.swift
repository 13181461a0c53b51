extension Command {
    static let vault = Command(
        name: "vault",
        summary: "Keep documents encrypted on this computer, between printings",
        details: """
            The vault holds documents that change now and then, under one main password, and knows which of \
            them need printing again. Sheets never depend on it: `coldpress restore` opens them without.

            A DOC is a document's ID, its whole title or its stored name.
            """,
        options: [.vault, .passwordFile.described("Take the main password from the first line of FILE")],
        examples: [
            Example("coldpress vault init", "Make the vault"),
            Example("coldpress vault add --title 'Recovery codes'", "Type or paste a secret into it"),
            Example("coldpress vault print 'Recovery codes' -o codes.pdf", "Make its sheets"),
        ],
        subcommands: [
            .vaultInit, .vaultAdd, .vaultList, .vaultShow, .vaultEdit, .vaultDelete, .vaultPrint,
            .vaultImport,
            .vaultPasswd, .vaultRemember, .vaultForget, .vaultCheck, .vaultCopy,
        ])
}

extension Invocation {
    var vaultFolder: VaultFolder { path(.vault).map(VaultFolder.init) ?? .standard }

    /// Unlocks with the password file if one was named, or else through the keyring, or else by asking.
    func unlockVault() async throws -> Vault {
        if let vault = try rememberedVault() { return vault }
        return try await unlockVaultByPassword().vault
    }

    /// Nil if a password file was named, or the keyring does not open the vault.
    func rememberedVault() throws -> Vault? {
        guard !has(.passwordFile), try vaultFolder.header().isRemembered else { return nil }
        let vault = try Vault(remembered: vaultFolder)
        if vault == nil {
            Console.note(.keyringLacksKey)
        }
        return vault
    }

    /// Never uses the keyring.
    func unlockVaultByPassword() async throws -> (vault: Vault, password: Password) {
        if let seconds = try vaultFolder.header().derivation.unusualSeconds {
            Console.note(.costlyVault(seconds: seconds))
        }
        return try await PasswordSource(self).unlock(prompt: .askVaultPassword) { password in
            try password.inAnySpelling { (try Vault(in: vaultFolder, password: $0), $0) }
        }
    }
}

/// Saves what was typed: offers to try again for as long as that fails, except on a conflict.
func persevering(_ save: () throws -> Vault.Entry) throws -> Vault.Entry {
    while true {
        do {
            return try save()
        } catch let error as ColdpressError where error.kind != .conflict {
            guard let terminal = Terminal.controlling else { throw error }
            try terminal.say(error.worded)
            let answer = try terminal.ask(String.askSaveAgain + " ")
            if answer?.lowercased().hasPrefix("n") ?? true { throw error }
        }
    }
}

extension Vault.Entry: JSONValue {
    private static let paperStates = PaperStates()

    var paperState: PaperStates.State { Self.paperStates.state(of: self) }

    package var json: JSON {
        [
            "id": id, "title": title, "name": name, "kind": kind.description, "bytes": size,
            "revision": revision,
            "added": added, "changed": changed, "printed": paperState.rawValue,
            "current_sets": currentSets.map(\.description), "outdated_sets": outdatedSets.map(\.description),
        ]
    }
}

extension Vault.Problem: JSONValue {
    package var json: JSON {
        [
            "id": documentID, "title": title, "kind": error.kind.description, "message": error.message,
            "hint": error.programHint,
        ]
    }
}
