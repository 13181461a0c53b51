// The commands that decide what unlocks a vault.

extension Command {
    static let vaultInit = Command(
        name: "init",
        summary: "Make an empty vault",
        details: "Asks for a new main password. A forgotten password cannot be recovered.",
        options: Option.newPassword,
        examples: [Example("coldpress vault init --generate-password", "Make a vault with a strong password")]
    ) { invocation in
        let folder = invocation.vaultFolder
        try folder.checkVacant()
        let source = PasswordSource(invocation)
        try source.checkNewAvailable()
        Console.warn("A forgotten password cannot be recovered: without it, nobody can open the vault.")
        let password = try source.new(knownWords: ["vault"], prompt: "New vault password")
        _ = try Vault.create(in: folder, password: password, derivation: invocation.keyDerivation)
        Console.note("Made a vault in \(folder.path). Put a document in it with `coldpress vault add`.")
        try invocation.answer(["vault": folder.path])
    }

    static let vaultPasswd = Command(
        name: "passwd",
        summary: "Change the main password",
        details: """
            Asks for the present password, even if the keyring remembers the vault, and rewrites vault.json \
            alone. An old copy of that file still opens the vault with the old password, and printed sheets \
            keep the password that they were made with.
            """,
        options: [
            .newPasswordFile, .generatePassword, .passwordOut, .allowWeakPassword,
            .kdf.described("How the password becomes a key (default: as before)"),
        ],
        examples: [
            Example("coldpress vault passwd --kdf argon2id", "Also make the password costlier to guess")
        ]
    ) { invocation in
        let header = try invocation.vaultFolder.header()
        let source = PasswordSource(invocation, option: .newPasswordFile)
        try source.checkNewAvailable()
        var vault = try await invocation.unlockVaultByPassword().vault
        try vault.changePassword(
            to: source.new(knownWords: ["vault"], prompt: "New vault password"),
            derivation: invocation.has(.kdf) ? invocation.keyDerivation : nil,
            allowWeak: invocation.has(.allowWeakPassword))
        Console.note(
            """
            Changed the vault's password.
            An old copy of vault.json, as in a backup, still opens this vault with the old password.
            Sheets that are already printed keep the password that they were made with.
            """)
        if header.isRemembered {
            Console.note("The keyring still unlocks the vault, until `coldpress vault forget`.")
        }
        try invocation.answer(["vault": vault.folder.path])
    }

    static let vaultRemember = Command(
        name: "remember",
        summary: "Unlock the vault through the desktop's keyring from now on",
        details: """
            The keyring gets a random key, never the password. While it is unlocked, any program that runs as \
            you can read that key and so open the vault. Printing under the main password still asks for it.
            """,
        examples: [Example("coldpress vault remember", "Stop typing the password in this desktop")]
    ) { invocation in
        let vault = try await invocation.unlockVaultByPassword().vault
        try vault.remember()
        Console.note(
            """
            The keyring now unlocks this vault: for coldpress, and for any other program that runs as you.
            Keep the password safe all the same. `coldpress vault forget` undoes this.
            """)
        try invocation.answer(["vault": vault.folder.path, "remembered": true])
    }

    static let vaultForget = Command(
        name: "forget",
        summary: "Stop unlocking the vault through the keyring",
        details: "Needs no password, and works even when the keyring cannot be reached.",
        examples: [Example("coldpress vault forget", "Ask for the password again from now on")]
    ) { invocation in
        let folder = invocation.vaultFolder
        let (wasRemembered, removedEntry) = try folder.forget()
        Console.note(
            wasRemembered
                ? "The keyring no longer unlocks this vault." : "The keyring does not unlock this vault.")
        if wasRemembered, !removedEntry {
            Console.warn(
                "No entry could be removed from the keyring. If it is still there, it opens only old copies of "
                    + "vault.json; run this again when the keyring is unlocked.")
        }
        try invocation.answer(["vault": folder.path, "remembered": false])
    }
}
