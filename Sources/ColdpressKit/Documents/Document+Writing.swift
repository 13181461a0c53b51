import Foundation

extension Document {
    /// Writes the content to a file, whole or not at all, with its stored permissions and time of change.
    public func write(to file: URL, replacing: Bool = false) throws {
        try write(to: Path(file), replacing: replacing)
    }

    /// Returns false if the file system, as a memory stick's may, would not take the mode or the time.
    @discardableResult
    package func write(to path: Path, replacing: Bool) throws -> Bool {
        try FileSystem.checkOutput(path, replacing: replacing)
        let staging = Staging(target: path)
        let file = try staging.createFile()
        try file.write(bytes)
        var isExact = true
        do {
            if let modifiedAt { try FileSystem.setModified(modifiedAt, of: staging.path) }
            if let mode, kind != .folder { try FileSystem.setMode(mode, of: staging.path) }
        } catch {
            isExact = false
        }
        try file.sync()
        try staging.commit(replacing: replacing)
        return isExact
    }

    /// The stored path or, for a document without one, a name made from its title.
    package var restorePath: Path {
        if let path { return path }
        let stem = Path(fileNameFrom: title, leavingRoomFor: 24) ?? (kind == .text ? "secret" : "document")
        return kind == .text ? stem.adding(suffix: ".txt") : stem
    }

    /// Whether the content is text that cannot steer a terminal.
    package var isSafeToShow: Bool {
        String(validating: bytes, as: UTF8.self)?.replacing("\r\n", with: "\n").unicodeScalars
            .allSatisfy { !$0.steersDisplay || $0 == "\n" || $0 == "\t" } ?? false
    }
}
