/// The folder `keys/`: one small file for each document's wrapped key.
struct KeyFiles {
    private static let nameBytes = 16

    let folder: Path

    static func randomName() -> String { Random.bytes(nameBytes).hex }

    /// Names come from the database, which nothing authenticates. No other name is ever made into a path.
    static func isWellFormed(_ name: String) -> Bool { name.isHex(bytes: nameBytes) }

    func names() throws -> [String] {
        try FileSystem.isFolder(folder) ? FileSystem.names(in: folder).map(\.string) : []
    }

    func read(_ name: String) throws -> [UInt8] {
        guard Self.isWellFormed(name) else {
            throw ColdpressError.flaw(.keyNameDamaged)
        }
        let path = folder / Path(bytes: name.utf8)
        do {
            return try File(path, name: name).read(upTo: KeyWrap.size + 1)
        } catch {
            throw error.isMissingFile ? ColdpressError.flaw(.keyFileMissing(name: name)) : error
        }
    }

    /// Returns once the file and its name are on the disk.
    func write(_ wrappedKey: [UInt8], as name: String) throws {
        try FileSystem.createFolders(folder)  // Some ways of copying a vault drop an empty folder.
        let file = try File.create(folder / Path(name))
        try file.write(wrappedKey)
        try file.sync()
        try FileSystem.syncFolder(folder)
    }

    /// Returns once the keys are gone from the disk.
    func destroy(_ names: [String]) throws {
        guard FileSystem.isFolder(folder) else { return }
        for name in names where Self.isWellFormed(name) { try FileSystem.shred(folder / Path(name)) }
        try FileSystem.syncFolder(folder)
    }
}

extension String {
    /// Whether this is exactly `bytes` bytes in lower-case hexadecimal.
    func isHex(bytes: Int) -> Bool {
        utf8.count == 2 * bytes
            && utf8.allSatisfy {
                $0 >= UInt8(ascii: "0") && $0 <= UInt8(ascii: "9")
                    || $0 >= UInt8(ascii: "a") && $0 <= UInt8(ascii: "f")
            }
    }
}

extension ColdpressError {
    /// Damage to one document. `reason` completes "The document cannot be opened: ...".
    static func flaw(_ reason: String) -> ColdpressError {
        ColdpressError(.damaged, saying: reason + ".", hint: .repairHint)
    }
}
