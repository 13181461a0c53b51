import Foundation

/// The key to the state of a batch that has no password. It opens no sheet, and is kept away from the batch's
/// folder, so that the state's fingerprints confirm no guess to someone who holds only that.
struct LocalSecret: Sendable {
    let name: [UInt8]
    let key: Key

    private static func path(named name: [UInt8]) -> Path { .userState / "batches" / Path(name.hex) }

    static func read(named name: [UInt8]) throws -> Key {
        let file = try FileSystem.status(path(named: name)).map { _ in try File(path(named: name)) }
        let bytes = try SecretBytes(capacity: Key.size + 1) { try file?.read(at: 0, into: $0) ?? 0 }
        guard let key = Key(bytes) else {
            throw ColdpressError(.system, .localSecretLost(name: path(named: name)))
        }
        return key
    }

    func store() throws {
        let path = Self.path(named: name)
        do {
            try FileSystem.createFolders(path.parent)
            var bytes = key.secret.withBytes { Array($0) }
            defer { wipe(&bytes) }
            try FileSystem.writeAtomically(bytes, to: path, replacing: false)
        } catch let error as ColdpressError {
            throw ColdpressError(.system, .localSecretUnstored(cause: error.message))
        }
    }
}

extension Path {
    /// Where coldpress keeps, for this user alone, what must not lie in a batch's folder.
    package static var userState: Path {
        func variable(_ name: String) -> Path? {
            getenv(name).map { Path(cString: $0) }.flatMap { $0.isAbsolute ? $0 : nil }
        }
        let state =
            variable("XDG_STATE_HOME") ?? (variable("HOME") ?? Path(NSHomeDirectory())) / ".local/state"
        return state / "coldpress"
    }
}
