import Foundation

extension Document {
    /// Reads a file, with its name, permissions and time of change. The title defaults to its name.
    public init(contentsOf file: URL, title: String? = nil) throws {
        try self.init(file: Path(file), title: title)
    }

    package init(file path: Path, storedAs stored: Path? = nil, title: String? = nil) throws {
        try self.init(reading: File(path), storedAs: stored ?? path.name, title: title)
        try Placeholder(named: path)?.refuse(bytes, at: path)
    }

    /// Reads to the end. Only a regular file has a mode and a time worth keeping.
    package init(reading file: File, storedAs path: Path?, title: String? = nil) throws {
        let before = try file.status()
        guard let bytes = try file.readAll(limit: Limits.documentBytes) else {
            throw ColdpressError.documentTooLarge(.contentOf(file: file.name))
        }
        let after = try file.status()
        guard before.kind != .file || (before.size, before.modified) == (after.size, after.modified) else {
            throw ColdpressError(.system, .changedWhileRead(file: file.name))
        }
        let status = before.kind == .file ? before : nil
        self.init(
            bytes: bytes, kind: .file, title: title, path: path, mode: status?.mode,
            modifiedAt: status?.modified)
    }
}
