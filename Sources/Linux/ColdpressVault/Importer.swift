/// Brings documents from paper into a vault, each set once.
package struct Importer {
    private let vault: Vault
    /// The documents whose metadata was read, so that many sets cost one listing.
    private var seen: Set<String> = []
    private var entries: [SetID: [Vault.Entry]] = [:]
    /// Their paths and titles, by either of which a person names a document.
    private var names: Set<Spelling.Key> = []

    package init(_ vault: Vault) throws {
        self.vault = vault
        try vault.withStore(writing: false) { try catchUp(with: $0) }
    }

    /// The document that is just as it is on the sheets of `set`, if the vault has it whole.
    package func holder(of set: SetID) throws -> Vault.Entry? {
        guard entries[set] != nil else { return nil }
        return try vault.withStore(writing: false) { holder(of: set, in: $0) }
    }

    /// A document that was on the sheets of `set`, and has been edited since.
    package func successor(of set: SetID) -> Vault.Entry? {
        entries[set]?.first { $0.outdatedSets.contains(set) }
    }

    /// Renames each document that must not take the name that it has, and returns what to say of that.
    ///
    /// Besides the losers of a `Clash`, those are the ones that anyone could have made, where the vault has the name.
    package func markClashes(in documents: inout [SetID: Document], openings: [SetID: Opening])
        -> [ColdpressError]
    {
        let clashes = Clash.all(
            among: documents.map { Clash.Claim($0, opening: openings[$0] ?? .unencrypted, paths: $1.names) })
        var errors = clashes.map(\.error)
        var disputed = Set(clashes.flatMap(\.disputed))
        for (set, document) in documents.sorted(by: { $0.key < $1.key })
        where openings[set]?.standing == Opening.Standing.none && entries[set] == nil {
            guard let name = document.names.first(where: { names.contains(Spelling.loosest.key($0)) }) else {
                continue
            }
            disputed.insert(set)
            errors.append(ColdpressError(.wrongPassword, .clashInVault(name: name, set: set)))
        }
        for set in disputed { documents[set]?.markDisputed(by: set) }
        return errors
    }

    /// Adds the document unless the vault holds it. Sheets of an earlier revision become a document of their
    /// own: that is how an old version is got back, and the newer one must not be lost to it.
    package mutating func add(_ document: Document, from set: SetID) throws -> (
        entry: Vault.Entry, isNew: Bool
    ) {
        try vault.withStore(writing: true) { store in
            try catchUp(with: store)
            if let entry = holder(of: set, in: store) { return (entry, false) }
            return (
                try store.write(document, importedFrom: set, isSuperseded: successor(of: set) != nil), true
            )
        }
    }

    private mutating func catchUp(with store: Store) throws {
        for entry in try store.listing(skipping: seen).entries {
            seen.insert(entry.id)
            names.formUnion(entry.outline.names.map(Spelling.loosest.key))
            for set in entry.metadata.sets { entries[set.id, default: []].append(entry) }
        }
    }

    private func holder(of set: SetID, in store: Store) -> Vault.Entry? {
        entries[set]?.first {
            $0.currentSets.contains(set) && (try? store.document(store.current($0))) != nil
        }
    }
}

extension Document {
    fileprivate var names: [Path] {
        [restorePath]
            + (isTitledByName ? [] : [Path(fileNameFrom: title, leavingRoomFor: 0)].compactMap(\.self))
    }

    fileprivate mutating func markDisputed(by set: SetID) {
        let marked = restorePath.parent / restorePath.disputed(by: set)
        let suffix = " (disputed)"
        let title = isTitledByName ? nil : title.prefix(Limits.titleCharacters - suffix.count) + suffix
        self = Document(
            bytes: bytes, kind: kind, title: title.map(String.init), path: marked, mode: mode,
            modifiedAt: modifiedAt,
            createdAt: createdAt)
    }
}
