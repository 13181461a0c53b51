// The damage that shows without a key. The caller has the turn.
extension VaultFolder {
    /// A broken database, documents that lack a part, and keys whose documents are gone.
    func visibleProblems(in turn: Turn) throws -> [Vault.Problem] {
        let database = try turn.openDatabase()
        if let error = error(in: database) { return [Vault.Problem(error)] }
        let broken = try database.ids().sorted().filter { (try? parts(of: $0, in: database)) == nil }
        let strays = try keyErrors(in: database, among: keys.names().filter(KeyFiles.isWellFormed))
        return broken.map { id in
            Vault.Problem(.flaw(.lacksKeyOrContent(set: id.printable)), documentID: id)
        } + strays.map { Vault.Problem($0) }
    }

    /// What is wrong with the structure of the database, if anything.
    func error(in database: Database) -> ColdpressError? {
        do {
            return try database.flaw().map { flaw in
                ColdpressError(
                    .damaged, .databaseFlawed(databasePath: databasePath, flaw: flaw.printable),
                    hint: .moveSoundDocuments(step: String.repairHint))
            }
        } catch {
            return error as? ColdpressError
        }
    }

    /// What is wrong with those of the key files `names` that no document uses.
    func keyErrors(in database: Database, among names: [String]) -> [ColdpressError] {
        let doomed = (try? database.doomedKeys()) ?? []
        return names.filter { (try? database.isUsed(keyName: $0)) == false }.map { name in
            if doomed.contains(name) {
                ColdpressError(.system, .keyNotDestroyed(name: name))
            } else {
                ColdpressError(.damaged, .strayKey(name: Path(name)))
            }
        }
    }

    /// The ID of a document that is damaged in one of two copies, as shows by comparing them.
    func firstDisagreement(with other: VaultFolder) throws -> String? {
        guard let theirs = try? Database(other.databasePath) else { return nil }
        let ours = try Database(databasePath)
        return try ours.ids().sorted().first { id in
            guard let old = try? other.parts(of: id, in: theirs) else { return false }
            let new = try parts(of: id, in: ours)
            return new.contradicts(old)
        }
    }

    private func parts(of id: String, in database: Database) throws -> Parts {
        guard let row = try database.row(id), let content = try database.content(id),
            case let key = try keys.read(row.keyName), key.count == KeyWrap.size
        else { throw ColdpressError.flaw(.lacksAPart(set: id.printable)) }
        return Parts(row: row, key: key, content: content)
    }
}

/// One revision of a document, as it is stored.
private struct Parts {
    let row: Database.Row
    let key: [UInt8]
    let content: [UInt8]

    /// A revision's key and content never change. Its metadata does, but then gets a new nonce at its start and
    /// a new tag at its end.
    func contradicts(_ other: Parts) -> Bool {
        guard row.keyName == other.row.keyName else { return false }
        let (ours, theirs) = (row.metadata, other.row.metadata)
        let isResealed = ours.prefix(8) != theirs.prefix(8) && ours.suffix(8) != theirs.suffix(8)
        return key != other.key || content != other.content || ours != theirs && !isResealed
    }
}
