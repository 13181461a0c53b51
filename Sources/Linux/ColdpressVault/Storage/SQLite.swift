import CSQLite
import Glibc

/// One connection to an SQLite database that exists already.
final class SQLite {
    enum Value {
        case text(String)
        case blob([UInt8])
    }

    /// How long to wait for another program, such as the `sqlite3` shell, that has the database locked.
    private static let patienceMilliseconds: Int32 = 10_000

    private var handle: OpaquePointer?
    private let path: Path

    /// A database that cannot be written is opened for reading.
    init(_ path: Path) throws {
        self.path = path
        // An absolute path is never taken for a URI.
        let absolute = try FileSystem.resolve(path)
        try check(absolute.withCString { sqlite3_open_v2($0, &handle, SQLITE_OPEN_READWRITE, nil) })
        sqlite3_busy_timeout(handle, Self.patienceMilliseconds)
    }

    deinit {
        sqlite3_close(handle)
    }

    /// Runs statements that take no values and whose rows are not wanted.
    func execute(_ script: String) throws {
        try check(sqlite3_exec(handle, script, nil, nil, nil))
    }

    /// Runs one statement. Whatever a column's type, it comes back as bytes; NULL as none.
    @discardableResult
    func run(_ sql: String, _ values: Value...) throws -> [[[UInt8]]] {
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil))
        defer { sqlite3_finalize(statement) }
        for (index, value) in zip(Int32(1)..., values) {
            switch value {
            case .text(let text): try check(sqlite_bind_text_copy(statement, index, text))
            case .blob(let bytes): try check(sqlite_bind_blob_copy(statement, index, bytes, bytes.count))
            }
        }
        var rows: [[[UInt8]]] = []
        while try check(sqlite3_step(statement)) == SQLITE_ROW {
            rows.append(
                (0..<sqlite3_column_count(statement)).map { column in
                    let start = sqlite3_column_blob(statement, column)
                    let count = start == nil ? 0 : Int(sqlite3_column_bytes(statement, column))
                    return Array(UnsafeRawBufferPointer(start: start, count: count))
                })
        }
        return rows
    }

    private var reason: String { String(cString: sqlite3_errmsg(handle)).printable }

    var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

    /// Commits all of `steps` or none.
    func transaction(_ steps: () throws -> Void) throws {
        try execute("BEGIN IMMEDIATE")
        do {
            try steps()
            try execute("COMMIT")
        } catch {
            try? execute("ROLLBACK")  // After most failures SQLite has rolled back by itself.
            throw error
        }
    }

    @discardableResult
    private func check(_ status: Int32) throws(ColdpressError) -> Int32 {
        switch status {
        case SQLITE_OK, SQLITE_ROW, SQLITE_DONE:
            return status
        case SQLITE_FULL:
            throw ColdpressError(systemCode: ENOSPC, action: "write \(path)")
        case SQLITE_READONLY:
            throw ColdpressError(systemCode: EACCES, action: "write \(path)")
        case SQLITE_CANTOPEN:
            // The system's reason is lost by now, as SQLite has tried again read-only.
            throw ColdpressError(.system, .databaseUnopened(path: path))
        case SQLITE_IOERR where sqlite3_system_errno(handle) != 0:
            throw ColdpressError(systemCode: sqlite3_system_errno(handle), action: "use \(path)")
        case SQLITE_BUSY:
            throw ColdpressError(.system, .databaseLocked(path: path))
        // Our statements are fixed, so a plain error means that a table or column is gone.
        case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR, SQLITE_CONSTRAINT:
            throw ColdpressError(.damaged, .databaseCorrupt(path: path, reason: reason), hint: .repairHint)
        default:
            throw ColdpressError(.system, .databaseUnusable(path: path, reason: reason))
        }
    }
}
