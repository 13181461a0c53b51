import Foundation

/// The key to the state of a batch that has no password. It opens no sheet, and is kept away from the batch's
/// folder, so that the state's fingerprints confirm no guess to someone who holds only that.
struct LocalSecret: Sendable {
    let name: [UInt8]
    let key: Key

    static func path(named name: [UInt8]) -> Path {
        func variable(_ name: String) -> Path? {
            getenv(name).map { Path(cString: $0) }.flatMap { $0.isAbsolute ? $0 : nil }
        }
        let state =
            variable("XDG_STATE_HOME") ?? (variable("HOME") ?? Path(NSHomeDirectory())) / ".local/state"
        return state / "coldpress/batches" / Path(name.hex)
    }

    /// Nil if the file is absent, or holds no key.
    static func read(named name: [UInt8]) throws -> Key? {
        guard try FileSystem.status(path(named: name)) != nil else { return nil }
        let file = try File(path(named: name))
        return Key(try SecretBytes(capacity: Key.size + 1) { try file.read(at: 0, into: $0) })
    }

    func store() throws {
        let path = Self.path(named: name)
        do {
            try FileSystem.createFolders(path.parent)
            var bytes = key.secret.withBytes { Array($0) }
            defer { wipe(&bytes) }
            try FileSystem.writeAtomically(bytes, to: path, replacing: false)
        } catch let error as ColdpressError {
            throw ColdpressError(
                .system, "A batch without a password keeps a secret outside its folder. \(error.message)",
                hint: "Set XDG_STATE_HOME to a private folder that lasts from one run to the next.")
        }
    }
}
