/// Brings documents from paper into a vault, each set once.
package struct Importer {
    private let vault: Vault
    /// The documents whose metadata was read, so that many sets cost one listing.
    private var seen: Set<String> = []
    private var entries: [SetID: [Vault.Entry]] = [:]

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

    /// Adds the document unless the vault holds it. Sheets of an earlier revision become a document of their
    /// own: that is how an old version is got back, and the newer one must not be lost to it.
    package mutating func add(_ document: Document, from set: SetID) throws -> (
        entry: Vault.Entry, isNew: Bool
    ) {
        try vault.withStore(writing: true) { store in
            try catchUp(with: store)
            if let entry = holder(of: set, in: store) { return (entry, false) }
            return (try store.write(document, importedFrom: set), true)
        }
    }

    private mutating func catchUp(with store: Store) throws {
        for entry in try store.listing(skipping: seen).entries {
            seen.insert(entry.id)
            for set in entry.metadata.sets { entries[set.id, default: []].append(entry) }
        }
    }

    private func holder(of set: SetID, in store: Store) -> Vault.Entry? {
        entries[set]?.first {
            $0.currentSets.contains(set) && (try? store.document(store.current($0))) != nil
        }
    }
}
