// The commands that look after the vault as a whole.

extension Command {
    static let vaultCheck = Command(
        name: "check",
        summary: "Open every document, and name what is damaged",
        details: "Also names key files that belong to no document. Nothing that is damaged is removed.",
        examples: [Example("coldpress vault check --vault /media/usb/vault", "Check a copy")]
    ) { invocation in
        let listing = try await invocation.unlockVault().check()
        for problem in listing.problems { invocation.report(problem.error) }
        Console.note(
            .vaultCheckFound(
                documents: listing.entries.count, isSound: listing.problems.isEmpty,
                problems: listing.problems.count))
        try invocation.answer(["sound": listing.entries.count, "problems": listing.problems])
    }

    static let vaultCopy = Command(
        name: "copy",
        summary: "Copy the vault as it is at one moment, for a backup",
        usage: ["DIR"],
        details: """
            DIR must be new or empty or, with --force, an earlier copy. The copy is a vault of its own, with \
            today's password. No password is needed; with --password-file, every document is also opened. A \
            vault that proves damaged never replaces an earlier copy, nor does one that lacks changes made in \
            that copy. If that cannot be told, the earlier copy is kept beside the new one.
            """,
        operands: .folder("DIR"),
        options: [.force.described("Replace an earlier copy of this vault")],
        examples: [Example("coldpress vault copy /media/usb/vault --force", "Bring a backup up to date")]
    ) { invocation in
        let (folder, target) = (invocation.vaultFolder, invocation.paths[0])
        try folder.checkCopyTarget(target, replacing: invocation.has(.force))
        let vault = invocation.has(.passwordFile) ? try await invocation.unlockVault() : nil
        var (problems, kept) = try folder.copy(
            to: target, replacing: invocation.has(.force), checked: vault?.check())
        if problems.isEmpty { problems = try vault?.checkCopy(at: target).problems ?? [] }
        Console.note(.vaultCopied(target: target))
        if let kept {
            Console.warn(.earlierCopyKept(kept: kept))
        }
        for problem in problems { invocation.report(problem.error) }
        try invocation.answer(["vault": folder.path, "copy": target, "kept": kept, "problems": problems])
    }
}
