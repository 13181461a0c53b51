import Foundation

/// An unlocked store of encrypted documents, in a folder on this computer.
///
///     let vault = try Vault(at: Vault.defaultFolder, password: Password(typed))
///     let entry = try vault.add(Document(text: codes, title: "Recovery codes"))
///     let text = try vault.document(entry).content
///
/// Any number of threads and processes may use one vault. Each call takes its turn, blocks until its change is
/// on the disk, and after a crash has happened wholly or not at all.
public struct Vault: Sendable {
    /// The folder that the `coldpress` program uses unless it is told otherwise.
    public static var defaultFolder: URL { URL(filePath: VaultFolder.standard.path.string) }

    package let folder: VaultFolder
    let id: [UInt8]
    let globalKey: Key
    /// The password's part of the header, as it was when this value was unlocked.
    private var slot: PasswordSlot

    init(folder: VaultFolder, header: Header, globalKey: Key) {
        (self.folder, id, slot, self.globalKey) = (folder, header.id, header.slot, globalKey)
    }

    // MARK: Making and unlocking

    /// Makes an empty vault, and its folder if need be. Never replaces one.
    ///
    /// A password that is easy to guess is refused, unless `allowWeak`. A forgotten one cannot be recovered.
    public static func create(
        at folder: URL, password: Password, derivation: KeyDerivation = .standard, allowWeak: Bool = false
    ) throws -> Vault {
        if !allowWeak { try password.checkStrength() }
        return try create(in: VaultFolder(Path(folder)), password: password, derivation: derivation)
    }

    package static func create(in folder: VaultFolder, password: Password, derivation: KeyDerivation) throws
        -> Vault
    {
        try folder.checkVacant()
        let key = Key.random()
        let header = Header(slot: try PasswordSlot(wrapping: key, password: password, derivation: derivation))
        try folder.create(header)
        return Vault(folder: folder, header: header, globalKey: key)
    }

    /// Unlocks a vault. This derives a key, which takes seconds; nothing after it does so again.
    public init(at folder: URL, password: Password) throws {
        self = try password.inAnySpelling { try Vault(in: VaultFolder(Path(folder)), password: $0) }
    }

    package init(in folder: VaultFolder, password: Password) throws {
        let header = try folder.header()
        self.init(folder: folder, header: header, globalKey: try header.slot.unwrap(with: password))
    }

    /// Rewrites `vault.json` and nothing else. An old copy of that file still opens the vault with the old
    /// password, and printed sheets keep theirs.
    ///
    /// - Parameters:
    ///   - password: The new main password.
    ///   - derivation: Nil keeps the vault's own.
    ///   - allowWeak: Whether to take a password that is easy to guess.
    public mutating func changePassword(
        to password: Password, derivation: KeyDerivation? = nil, allowWeak: Bool = false
    ) throws {
        if !allowWeak { try password.checkStrength() }
        let new = try PasswordSlot(
            wrapping: globalKey, password: password, derivation: derivation ?? slot.derivation)
        try changeHeader { header in
            guard header.slot == slot else {
                throw ColdpressError(.conflict, .passwordChangedMeanwhile)
            }
            header.change(to: new)
        }
        slot = new
    }

    // MARK: Documents

    /// The documents, without reading the content of any.
    public func list() throws -> Listing {
        try withStore(writing: false) { try $0.listing() }
    }

    /// The document with its content. Throws `conflict` if it was edited or deleted since `entry` was read.
    public func document(_ entry: Entry) throws -> Document {
        try withStore(writing: false) { store in
            let entry = try store.current(entry)
            var document = try store.document(entry)
            document.createdAt = entry.metadata.nextSheetTime ?? document.createdAt
            return document
        }
    }

    /// Stores a new document. Titles need not be unique.
    @discardableResult
    public func add(_ document: Document) throws -> Entry {
        try withStore(writing: true) { try $0.write(document) }
    }

    /// Stores the next revision and destroys the key of this one.
    ///
    /// Throws `conflict`, and changes nothing, if the document was edited or deleted since `entry` was read.
    @discardableResult
    public func replace(_ entry: Entry, with document: Document) throws -> Entry {
        try withStore(writing: true) { try $0.write(document, after: $0.current(entry)) }
    }

    /// Removes a document and destroys its key. Throws `conflict` as `replace` does.
    public func delete(_ entry: Entry) throws {
        try withStore(writing: true) { try $0.delete(entry.id, at: entry) }
    }

    /// Notes that the revision in `entry` is on the sheets of `set`.
    public func recordPrinting(of entry: Entry, as set: SetID) throws {
        try recordPrintings([(entry, set, nil)])
    }

    package func recordPrintings(_ printings: [(entry: Entry, set: SetID, binder: Whereabouts?)]) throws {
        try withStore(writing: true) { store in
            try store.turn.transaction(in: store.database) {
                for (entry, set, binder) in printings { try store.record(entry, on: set, in: binder) }
            }
        }
    }

    /// Makes a new or empty folder a copy of the vault as it is at one moment.
    public func copy(to target: URL) throws {
        try folder.copy(to: Path(target), replacing: false)
    }

    // MARK: Taking turns

    func withStore<Result>(writing: Bool, _ steps: (Store) throws -> Result) throws -> Result {
        try folder.locked(writing: writing) { turn, header in
            try checkIdentity(header)
            return try steps(
                Store(turn: turn, database: turn.openDatabase(), vaultID: id, globalKey: globalKey))
        }
    }

    func changeHeader(_ change: (inout Header) throws -> Void) throws {
        try folder.locked(writing: true) { turn, header in
            try checkIdentity(header)
            var header = header
            try change(&header)
            try folder.write(header, replacing: true, in: turn)
        }
    }

    private func checkIdentity(_ header: Header) throws {
        guard header.id != id else { return }
        throw ColdpressError(.conflict, .anotherVault(path: folder.path))
    }
}
