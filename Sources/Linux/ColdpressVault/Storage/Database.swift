/// The tables of `vault.sqlite`. Only random names and ciphertext pass through here.
struct Database {
    struct Row {
        let id: String
        let keyName: String
        let metadata: [UInt8]
    }

    /// Contents have a table of their own, so that listing never reads a page that holds any.
    private static let schema = """
        CREATE TABLE documents (id TEXT PRIMARY KEY, key_name TEXT NOT NULL, metadata BLOB NOT NULL);
        CREATE INDEX documents_by_key ON documents (key_name);
        CREATE TABLE contents (id TEXT PRIMARY KEY, content BLOB NOT NULL);
        CREATE TABLE doomed_keys (key_name TEXT NOT NULL);
        PRAGMA user_version = \(Header.version);
        """
    /// Notes a change by a random mark. A vault of version 1.0 has no history yet, and 1.1.0 kept one with triggers.
    private static let marking = """
        CREATE TABLE IF NOT EXISTS history (id TEXT, version TEXT, is_added INTEGER);
        DROP TRIGGER IF EXISTS inserted; DROP TRIGGER IF EXISTS deleted; DROP TRIGGER IF EXISTS resealed;
        INSERT INTO history VALUES ('', lower(hex(randomblob(12))), 1);
        """
    /// With less than `EXTRA`, a power cut could bring a removed journal back, and roll a row back to a key that
    /// is already destroyed. Zeroing freed pages would hide only noise, and make a deletion need as much free
    /// space as its document.
    private static let settings = """
        PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY;
        PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON;
        """

    private let sqlite: SQLite

    /// Rolls back whatever a crash left half written.
    init(_ path: Path) throws {
        guard try FileSystem.status(path) != nil else {
            throw ColdpressError(.damaged, .databaseMissing(path: path), hint: .repairHint)
        }
        sqlite = try SQLite(path)
        try sqlite.execute(Self.settings)
    }

    static func create(at path: Path) throws {
        _ = try File.create(path)  // SQLite would let other users read it.
        let database = try Database(path)
        try database.transaction { try database.sqlite.execute(schema + marking) }
    }

    /// `user_version`, read without SQLite, which might write to the file. Nil if there is none to read.
    static func version(of path: Path) -> UInt32? { headerField(at: 60, of: path) }

    /// SQLite's count of the transactions that have changed the file, read in the same way.
    static func commitCount(of path: Path) -> UInt32? { headerField(at: 24, of: path) }

    private static func headerField(at offset: Int, of path: Path) -> UInt32? {
        FileSystem.refresh(path)
        guard let start = try? File(path).read(upTo: offset + 4), start.starts(with: "SQLite format 3\0".utf8)
        else { return nil }
        var reader = ByteReader(start.dropFirst(offset))
        return try? reader.integer(UInt32.self)
    }

    func transaction(_ steps: () throws -> Void) throws {
        try sqlite.transaction(steps)
    }

    // MARK: Reading

    func holdsDocuments() throws -> Bool {
        try !sqlite.run("SELECT 1 FROM sqlite_master").isEmpty && !ids().isEmpty
    }

    /// Every document that either table knows. SQLite answers from the indexes, so a damaged page of a table
    /// hides no ID; and should one index be damaged, the other serves.
    func ids() throws -> Set<String> {
        let answers = ["documents", "contents"].map { table in
            Result { try sqlite.run("SELECT id FROM \(table)").map { $0[0].text } }
        }
        if case .failure(let error) = answers[0], case .failure = answers[1] { throw error }
        return Set(answers.flatMap { (try? $0.get()) ?? [] })
    }

    func rows() throws -> [Row] {
        try sqlite.run("SELECT id, key_name, metadata FROM documents").map(Row.init(columns:))
    }

    func row(_ id: String) throws -> Row? {
        try lookUp("id, key_name, metadata", in: "documents", id: id).map(Row.init(columns:))
    }

    func content(_ id: String) throws -> [UInt8]? {
        try lookUp("content", in: "contents", id: id)?[0]
    }

    /// Goes through the whole table when the index fails, so that a damaged index costs no document.
    private func lookUp(_ columns: String, in table: String, id: String) throws -> [[UInt8]]? {
        try (try? sqlite.run("SELECT \(columns) FROM \(table) WHERE id = ?", .text(id)).first)
            ?? sqlite.run("SELECT \(columns) FROM \(table) NOT INDEXED WHERE id = ?", .text(id)).first
    }

    func isUsed(keyName: String) throws -> Bool {
        try !sqlite.run("SELECT 1 FROM documents WHERE key_name = ?", .text(keyName)).isEmpty
    }

    /// Those of the keys that neither the index nor the table has, should damage have set the two at odds.
    func unused(among names: Set<String>) throws -> [String] {
        let scanned = (try? sqlite.run("SELECT key_name FROM documents NOT INDEXED")) ?? []
        return try names.subtracting(scanned.map { $0[0].text }).filter { try !isUsed(keyName: $0) }.sorted()
    }

    /// One mark for each change. An earlier state of a vault has only marks that the later one has too.
    func history() throws -> Set<String> {
        guard try !sqlite.run("SELECT 1 FROM sqlite_master WHERE name = 'history'").isEmpty else { return [] }
        return Set(try sqlite.run("SELECT version || is_added FROM history").map { $0[0].text })
    }

    /// Only committed notes count: a key must outlive any transaction that can still be rolled back.
    func doomedKeys() throws -> Set<String> {
        guard !sqlite.isInTransaction else { return [] }
        return Set(
            try sqlite.run("SELECT key_name FROM doomed_keys").map { $0[0].text }.filter(
                KeyFiles.isWellFormed))
    }

    /// SQLite's first complaint about the structure of the file, if it has any.
    func flaw() throws -> String? {
        let verdict = try sqlite.run("PRAGMA integrity_check(1)").first?[0].text
        return verdict == "ok" ? nil : verdict?.split(separator: "\n").last.map(String.init)
    }

    // MARK: Writing

    func markChange() throws {
        try sqlite.execute(Self.marking)
    }

    func insert(_ row: Row, content: [UInt8]) throws {
        try sqlite.run(
            "INSERT INTO documents (id, key_name, metadata) VALUES (?, ?, ?)", .text(row.id),
            .text(row.keyName),
            .blob(row.metadata))
        try sqlite.run("INSERT INTO contents (id, content) VALUES (?, ?)", .text(row.id), .blob(content))
    }

    func setMetadata(_ metadata: [UInt8], of id: String) throws {
        try sqlite.run("UPDATE documents SET metadata = ? WHERE id = ?", .blob(metadata), .text(id))
    }

    func remove(_ id: String) throws {
        try sqlite.run("DELETE FROM documents WHERE id = ?", .text(id))
        try sqlite.run("DELETE FROM contents WHERE id = ?", .text(id))
    }

    func doom(keyName: String) throws {
        try sqlite.run("INSERT INTO doomed_keys (key_name) VALUES (?)", .text(keyName))
    }

    func spare(keyName: String) throws {
        try sqlite.run("DELETE FROM doomed_keys WHERE key_name = ?", .text(keyName))
    }
}

extension Database.Row {
    fileprivate init(columns: [[UInt8]]) {
        self.init(id: columns[0].text, keyName: columns[1].text, metadata: columns[2])
    }
}

extension [UInt8] {
    fileprivate var text: String { String(decoding: self, as: UTF8.self) }
}
