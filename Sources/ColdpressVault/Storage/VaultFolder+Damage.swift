import ColdpressBase
import ColdpressCrypto

// The damage that shows without a key. The caller holds the lock.
extension VaultFolder {
    /// A broken database, and documents that lack a part.
    func visibleProblems() throws -> [Vault.Problem] {
        let database = try openDatabase()
        if let error = error(in: database) { return [Vault.Problem(error)] }
        return try database.ids().sorted().filter { (try? parts(of: $0, in: database)) == nil }.map { id in
            Vault.Problem(.flaw("Document \(id.printable) lacks its key or its content"), documentID: id)
        }
    }

    /// What is wrong with the structure of the database, if anything.
    func error(in database: Database) -> ColdpressError? {
        do {
            return try database.flaw().map { flaw in
                ColdpressError(
                    .damaged, "\(databasePath) is damaged: \(flaw.printable).",
                    hint: "Move the sound documents to a new vault. " + .repairHint)
            }
        } catch {
            return error as? ColdpressError
        }
    }

    /// A revision's key and content never change. This is the ID of one that differs between two copies.
    func firstDisagreement(with other: VaultFolder) throws -> String? {
        guard let theirs = try? Database(other.databasePath) else { return nil }
        let ours = try Database(databasePath)
        return try ours.ids().sorted().first { id in
            guard let old = try? other.parts(of: id, in: theirs) else { return false }
            let new = try parts(of: id, in: ours)
            return new.keyName == old.keyName && new != old
        }
    }

    private func parts(of id: String, in database: Database) throws -> (
        keyName: String, key: [UInt8], content: [UInt8]
    ) {
        guard let keyName = try database.row(id)?.keyName, let content = try database.content(id),
            case let key = try keys.read(keyName), key.count == KeyWrap.size
        else { throw ColdpressError.flaw("Document \(id.printable) lacks a part") }
        return (keyName, key, content)
    }
}
