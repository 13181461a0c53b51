extension Command {
    static let vaultEdit = Command(
        name: "edit",
        summary: "Change a document's content or title",
        usage: ["DOC [--from FILE] [--title TEXT]"],
        details: """
            With neither option, opens $VISUAL or $EDITOR on a private file in memory, which is wiped \
            afterwards. The new version gets a new key and the old key is destroyed, so this cannot be undone.

            If something else changes the document meanwhile, that change stands, and what you typed is kept \
            as a new document.
            """,
        operands: .words("DOC"),
        options: [
            .from, .documentTitle.described("A new title"),
            .allowEmpty.described("Accept new content that is empty"), .followSymlinks, .exclude,
        ],
        examples: [
            Example("coldpress vault edit 'Recovery codes'", "Edit in your editor"),
            Example("coldpress vault edit letter.odt --from letter.odt", "Take a file's new content"),
        ],
        run: edit)
}

extension Option {
    fileprivate static let from = Option(
        "from", .input("FILE"), help: "Take the new content from FILE or, for a folder, from a folder")
}

@Sendable private func edit(_ invocation: Invocation) async throws {
    _ = try invocation.vaultFolder.header()
    let title = invocation.string(.documentTitle)
    if title?.isEmpty == true { throw invocation.usageError(.titleNeedsText) }
    let editor = title == nil && !invocation.has(.from) ? try Editor() : nil
    let folder = invocation.path(.from).flatMap { $0 != "-" && FileSystem.isFolder($0) ? $0 : nil }
    guard folder != nil || !invocation.has(.exclude) && !invocation.has(.followSymlinks) else {
        throw invocation.usageError(.excludeNeedsFrom)
    }
    let source = folder == nil ? try invocation.path(.from).map(File.input) : nil

    // The revision is fixed before the new content is read, so no change is missed while a slow pipe fills.
    let vault = try await invocation.unlockVault()
    let entry = try vault.list().entry(named: invocation.operands[0])
    // --from is also the way to mend a document whose content is damaged.
    let old = invocation.has(.from) ? try? vault.document(entry) : try vault.document(entry)
    var new = old ?? entry.outline
    new.title = title ?? new.title
    try new.checkTitle()
    if let editor {
        guard new.kind != .folder else {
            throw ColdpressError(.usage, .folderInEditor(title: entry.title.quoted))
        }
        new.bytes = try editor.edit(new)
    } else if let folder {
        new.bytes = try invocation.pack(folder, for: entry)
    } else if let source {
        guard let bytes = try source.readAll(limit: Limits.documentBytes) else {
            throw ColdpressError.documentTooLarge(source.name)
        }
        new.bytes = bytes
        guard new.kind != .folder || FolderArchive.isArchive(bytes) else {
            throw ColdpressError(.usage, .notATarArchive(title: entry.title.quoted, source: source.name))
        }
    }

    guard new != old else {
        Console.note(.documentUnchanged(title: entry.title.quoted))
        try invocation.answer(entry.json)
        return
    }
    if new.bytes != old?.bytes {
        guard !new.bytes.isEmpty || invocation.has(.allowEmpty) else {
            throw ColdpressError(.usage, .newContentEmpty)
        }
        if new.modifiedAt != nil { new.modifiedAt = .now }
    }
    let saved =
        editor == nil ? try vault.replace(entry, with: new) : try saveTyped(new, over: entry, in: vault)
    Console.note(.documentSaved(title: saved.title.quoted, size: saved.size.byteSize))
    if saved.paperState == .changed {
        Console.note(.sheetsOutOfDate)
    }
    try invocation.answer(saved.json)
}

extension Invocation {
    /// The old version is destroyed, so the new one must lack nothing.
    fileprivate func pack(_ folder: Path, for entry: Vault.Entry) throws -> [UInt8] {
        guard entry.kind == .folder else {
            throw ColdpressError(.usage, .folderForFile(folder: folder, title: entry.title.quoted))
        }
        let (tar, reports) = try FolderArchive.pack(inputs: [folder], options: walkOptions)
        if let error = reports.lazy.compactMap(\.error).first {
            throw error.saying(.leftAsItWas(cause: error.message, title: entry.title.quoted))
        }
        show(reports)
        guard has(.allowEmpty) || FolderArchive.holdsContent(tar) else {
            throw ColdpressError(.usage, .folderHoldsNoFile(folder: folder))
        }
        return tar
    }
}

/// What was typed exists nowhere else, so neither a conflict nor a full disk may be the end of it.
private func saveTyped(_ document: Document, over entry: Vault.Entry, in vault: Vault) throws -> Vault.Entry {
    do {
        return try persevering { try vault.replace(entry, with: document) }
    } catch let error as ColdpressError where error.kind == .conflict {
        // A try that failed at its very end has already saved it.
        if let latest = try? vault.list().entry(named: entry.id), (try? vault.document(latest)) == document {
            return latest
        }
        let suffix = " " + .conflictingEdit
        var rival = document
        rival.title = document.title.prefix(Limits.titleCharacters - suffix.count) + suffix
        let kept = try persevering { try vault.add(rival) }
        throw ColdpressError(
            .conflict, .versionKept(cause: error.message, id: kept.id, title: kept.title.quoted))
    }
}
