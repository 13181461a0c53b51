/// An unlocked vault's documents, for as long as its turn lasts. The order of writes lives here.
struct Store {
    private static let documentIDBytes = 8

    let turn: Turn
    let database: Database
    let vaultID: [UInt8]
    let globalKey: Key

    private var folder: VaultFolder { turn.folder }

    // MARK: Reading

    /// Nil if there is no such document.
    func entry(_ id: String) throws -> Vault.Entry? {
        try naming(id) { try database.row(id).map(entry(from:)) }
    }

    /// Opens the metadata of every document whose ID is not in `skipped`. A failure costs only its document.
    func listing(skipping skipped: Set<String> = []) throws -> Vault.Listing {
        // When a damaged page ends the scan, each row is looked up by itself.
        let scanned = (try? database.rows()) ?? []
        let rows = Dictionary(scanned.map { ($0.id, $0) }) { first, _ in first }
        var listing = Vault.Listing()
        for id in try database.ids().union(rows.keys).subtracting(skipped).sorted() {
            do {
                listing.entries.append(
                    try naming(id) {
                        guard let row = try rows[id] ?? database.row(id) else {
                            throw ColdpressError.flaw(.rowMissing)
                        }
                        return try entry(from: row)
                    })
            } catch let error as ColdpressError {
                listing.problems.append(Vault.Problem(error, documentID: id))
            }
        }
        listing.entries = listing.entries.map { (order: $0.title.lowercased(), entry: $0) }
            .sorted { ($0.order, $0.entry.metadata.added) < ($1.order, $1.entry.metadata.added) }.map(\.entry)
        return listing
    }

    func document(_ entry: Vault.Entry) throws -> Document {
        try naming(entry.id, title: entry.title) {
            guard let sealed = try database.content(entry.id) else {
                throw ColdpressError.flaw(.contentMissing)
            }
            var document = entry.outline
            document.bytes = try seal(id: entry.id, keyName: entry.keyName).content(from: sealed)
            guard document.bytes.count == entry.size else {
                throw ColdpressError.flaw(.contentWrongSize)
            }
            return document
        }
    }

    /// `entry` with its latest history. Throws if that revision was edited or deleted meanwhile.
    func current(_ entry: Vault.Entry) throws -> Vault.Entry {
        let latest = try self.entry(entry.id)
        guard let latest, latest.keyName == entry.keyName else {
            throw ColdpressError(
                .conflict, .changedMeanwhile(title: entry.title.quoted, hasLatest: latest != nil))
        }
        return latest
    }

    private func entry(from row: Database.Row) throws -> Vault.Entry {
        let metadata = try seal(id: row.id, keyName: row.keyName).metadata(from: row.metadata)
        return Vault.Entry(id: row.id, keyName: row.keyName, metadata: metadata)
    }

    private func seal(id: String, keyName: String) throws -> Seal {
        guard let key = KeyWrap.unwrap(try folder.keys.read(keyName), under: globalKey) else {
            throw ColdpressError.flaw(.keyOfDocumentDamaged(keyName: keyName))
        }
        return Seal(vaultID: vaultID, documentID: id, key: key)
    }

    /// Makes the errors of `steps` say which document they are about.
    private func naming<Result>(_ id: String, title: String? = nil, _ steps: () throws -> Result) throws
        -> Result
    {
        do {
            return try steps()
        } catch let error as ColdpressError {
            let name = id.printable + (title.map { " (\($0.quoted))" } ?? "")
            throw error.saying(.documentUnopened(name: name, cause: error.message))
        }
    }

    // MARK: Writing

    /// Stores a new document, or the revision that follows `previous`, under a key of its own.
    func write(
        _ document: Document, after previous: Vault.Entry? = nil, importedFrom set: SetID? = nil,
        isSuperseded: Bool = false
    )
        throws
        -> Vault.Entry
    {
        var metadata = try Metadata(describing: document, after: previous?.metadata)
        if let set {
            let time = max(metadata.changed, document.createdAt ?? metadata.changed)
            // An index may say to destroy the sheets of an earlier version, so they do not count as this one's paper.
            let binder = isSuperseded ? Vault.Whereabouts(folder: "", wasOnPaper: false) : nil
            metadata.sets.append(
                .init(id: set, revision: metadata.revision, time: time, isImported: true, binder: binder))
        }
        let id = previous?.id ?? Random.bytes(Self.documentIDBytes).hex
        let seal = Seal(vaultID: vaultID, documentID: id, key: .random())
        let row = Database.Row(id: id, keyName: KeyFiles.randomName(), metadata: seal.seal(metadata))
        let content = seal.seal(content: document.bytes)
        do {
            // After a crash, this note leaves no key that nothing knows of.
            try turn.transaction(in: database) { try database.doom(keyName: row.keyName) }
            try folder.keys.write(KeyWrap.wrap(seal.key, under: globalKey), as: row.keyName)
            try change {
                if let previous {
                    try database.doom(keyName: current(previous).keyName)
                    try database.remove(id)
                }
                try database.insert(row, content: content)
                try database.spare(keyName: row.keyName)
            }
        } catch {
            try turn.confirm()
            try? turn.destroyDoomedKeys(in: database)
            // A commit can take effect and then fail to sync.
            throw (try? database.isUsed(keyName: row.keyName)) == true ? Self.unfinished(error) : error
        }
        if previous != nil { try destroyOldKey() }
        return Vault.Entry(id: id, keyName: row.keyName, metadata: metadata)
    }

    /// Deletes just the revision `entry`. Without one, works on a damaged document too.
    func delete(_ id: String, at entry: Vault.Entry? = nil) throws {
        var wasThere = false
        do {
            try change {
                let keyName = try entry.map(current)?.keyName ?? database.row(id)?.keyName
                wasThere = true
                try database.remove(id)
                if let keyName { try database.doom(keyName: keyName) }
            }
        } catch {
            try turn.confirm()
            throw wasThere && (try? database.ids().contains(id)) == false ? Self.unfinished(error) : error
        }
        try destroyOldKey()
    }

    /// One transaction on the documents. What it relies on is read inside it.
    private func change(_ steps: () throws -> Void) throws {
        try turn.transaction(in: database) {
            try database.markChange()
            try steps()
        }
    }

    /// Notes that `printed`, which may have been edited or deleted since, is now on the sheets of `set`.
    func record(_ printed: Vault.Entry, on set: SetID, in binder: Vault.Whereabouts?) throws {
        guard var latest = try entry(printed.id),
            !latest.currentSets.contains(set) || latest.whereabouts(of: set) != binder
        else { return }
        let time = latest.metadata.nextRecordTime
        // A batch keeps a set when an edit is undone by a later one.
        latest.metadata.sets.removeAll { $0.id == set }
        latest.metadata.sets.append(
            .init(id: set, revision: printed.metadata.revision, time: time, isImported: false, binder: binder)
        )
        try database.markChange()
        try database.setMetadata(
            seal(id: latest.id, keyName: latest.keyName).seal(latest.metadata), of: latest.id)
    }

    private func destroyOldKey() throws {
        do {
            try turn.destroyDoomedKeys(in: database)
        } catch {
            throw Self.unfinished(error)
        }
    }

    private static func unfinished(_ error: any Error) -> any Error {
        guard let error = error as? ColdpressError else { return error }
        return ColdpressError(
            error.kind, .changeUnfinished(cause: error.message), systemCode: error.systemCode)
    }
}
