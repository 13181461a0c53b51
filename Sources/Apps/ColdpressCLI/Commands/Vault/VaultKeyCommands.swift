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
        Console.warn(.forgottenIsLost)
        let password = try source.new(prompt: .askVaultNewPassword)
        _ = try Vault.create(in: folder, password: password, derivation: invocation.keyDerivation())
        Console.note(.vaultMade(path: folder.path))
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
            to: source.new(prompt: .askVaultNewPassword),
            derivation: invocation.has(.kdf) ? invocation.keyDerivation() : nil,
            allowWeak: invocation.has(.allowWeakPassword))
        Console.note(.vaultPasswordChanged)
        if header.isRemembered {
            Console.note(.keyringStillUnlocks)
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
        Console.note(.keyringNowUnlocks)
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
        Console.note(wasRemembered ? String.keyringNoLongerUnlocks : String.keyringDoesNotUnlock)
        if wasRemembered, !removedEntry {
            Console.warn(.keyringEntryRemains)
        }
        try invocation.answer(["vault": folder.path, "remembered": false])
    }
}
