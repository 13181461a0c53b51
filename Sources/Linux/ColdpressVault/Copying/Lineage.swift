/// What a vault holds and has held, as far as that shows without a key.
struct Lineage {
    /// What replacing one copy of a vault by another would cost.
    enum Loss {
        case nothing
        /// It may hold something that the other never had.
        case unknown
        /// It does: this completes "It has ...".
        case certain(String)
    }

    private let header: Header
    private let commits: UInt32
    /// The version of each document. Nil, as is `history`, if it cannot be read.
    private let versions: Set<String>?
    private let history: Database.History?
    private let ids: Set<String>
    private let keys: Set<String>
    /// The keys that no row accounts for, as when the database is an older one.
    private let strayKeys: Set<String>

    /// `loose` names the keys that are on their way into or out of use.
    init(of folder: VaultFolder, loose: (Database) throws -> Set<String> = { _ in [] }) throws {
        header = try folder.header()
        let database = try? Database(folder.databasePath)
        let rows = try? database?.rows()
        versions = rows.map { Set($0.map(\.version)) }
        ids = Set(rows?.map(\.id) ?? [])
        history = try? database?.history()
        commits = Database.commitCount(of: folder.databasePath) ?? 0
        keys = Set(try folder.keys.names().filter(KeyFiles.isWellFormed))
        strayKeys = keys.subtracting(rows?.map(\.keyName) ?? []).subtracting((try? database.map(loose)) ?? [])
    }

    func loss(ifReplacedBy source: Lineage) -> Loss {
        guard Set(header.earlierChecks).isSubset(of: source.header.earlierChecks) else {
            return .certain("a change of password")
        }
        guard let history, let seen = source.history, let current = source.versions else { return .unknown }
        guard history.added.isSubset(of: seen.added) else {
            return .certain("a document, an edit or a printing")
        }
        guard let versions else { return .unknown }
        // Rows that are gone while their keys remain were lost, not deleted.
        if strayKeys.isEmpty {
            guard history.ids.subtracting(ids).isDisjoint(with: source.ids) else {
                return .certain("a deletion")
            }
            // Older programs begin no history. Still, an earlier state cannot have had more commits.
            if versions != current, commits > source.commits { return .certain("changes") }
        }
        let isAllSeen =
            versions.isSubset(of: current.union(seen.removed)) && strayKeys.isSubset(of: source.keys)
            && (source.header.earlierChecks + [source.header.check.hex]).contains(header.check.hex)
        return isAllSeen ? .nothing : .unknown
    }
}
