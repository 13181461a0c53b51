import ColdpressVault
import Foundation
import Testing

/// The library's side of the vault. Crashes, damage and the keyring are tested through the program.
@Suite final class VaultTests: Sendable {
    let root = URL.temporaryDirectory.appending(path: "coldpress-test-\(UUID())")
    let password = Password("orbit lantern walnut")
    let set = SetID(bytes: Array(UInt8(1)...8))
    let vault: Vault

    var folder: URL { root.appending(path: "vault") }

    init() throws {
        vault = try Vault.create(
            at: root.appending(path: "vault"), password: password,
            derivation: KeyDerivation(.pbkdf2(rounds: 10)))
    }

    deinit {
        try? FileManager.default.removeItem(at: root)
    }

    private func failure(_ steps: () throws -> Any) -> ColdpressError.Kind? {
        #expect(throws: ColdpressError.self) { _ = try steps() }?.kind
    }

    @Test(arguments: [0, 1, 251, 252, 253, 70_000])
    func aDocumentComesBackWhole(size: Int) throws {
        let document = Document(
            bytes: Random.bytes(size), kind: .file, title: "Größe", path: Path(bytes: [0x61, 0x2F, 0xFF]),
            mode: 0o640,
            modifiedAt: Timestamp(seconds: -5, nanoseconds: 999_999_999))
        try vault.add(document)
        let reopened = try Vault(at: folder, password: password)
        let entry = try reopened.list().entry(named: "GRÖßE")
        #expect(entry.size == size)
        #expect(try reopened.document(entry) == document)
    }

    @Test func aStaleEntryChangesNothing() throws {
        let first = try vault.add(Document(text: "one", title: "Note"))
        let second = try vault.replace(first, with: Document(text: "two", title: "Note"))
        #expect(
            failure { try vault.replace(first, with: Document(text: "lost", title: "Note")) } == .conflict)
        #expect(failure { try vault.delete(first) } == .conflict)
        #expect(try vault.document(second).content == Data("two".utf8))
        try vault.delete(second)
        #expect(
            failure { try vault.replace(second, with: Document(text: "back", title: "Note")) } == .conflict)
        #expect(try vault.list().entries.isEmpty)
    }

    @Test func ofRacingEditsExactlyOneWins() async throws {
        let entry = try vault.add(Document(text: "start", title: "Note"))
        let winners = await withTaskGroup(of: String?.self) { [vault] group in
            for text in (0..<8).map(String.init) {
                group.addTask {
                    (try? vault.replace(entry, with: Document(text: text, title: "Note"))).map { _ in text }
                }
            }
            return await group.reduce(into: [String]()) { if let text = $1 { $0.append(text) } }
        }
        let stored = try vault.document(vault.list().entry(named: entry.id))
        #expect(winners == [String(decoding: stored.content, as: UTF8.self)])
        #expect(try vault.check().problems.isEmpty)
    }

    @Test func printingDuringAnEditIsNeitherAConflictNorLost() throws {
        let entry = try vault.add(Document(text: "one", title: "Note"))
        try vault.recordPrinting(of: entry, as: set)
        #expect(try vault.list().entries.map(\.currentSets) == [[set]])
        let edited = try vault.replace(entry, with: Document(text: "two", title: "Note"))
        #expect(edited.currentSets.isEmpty && edited.outdatedSets == [set])
    }

    @Test func anEditDuringPrintingLeavesTheSheetsOutdated() throws {
        let entry = try vault.add(Document(text: "one", title: "Note"))
        try vault.replace(entry, with: Document(text: "two", title: "Note"))
        try vault.recordPrinting(of: entry, as: set)
        #expect(try vault.list().entries.map(\.outdatedSets) == [[set]])
    }

    @Test func twoImportersAddASetOnce() throws {
        var (first, second) = (try Importer(vault), try Importer(vault))
        let document = Document(text: "paper", title: "Note")
        #expect(try first.add(document, from: set).isNew)
        #expect(try !second.add(document, from: set).isNew)
        #expect(try !first.add(document, from: set).isNew)
        #expect(try vault.list().entries.count == 1)
    }

    @Test func namesAreNeverGuessed() throws {
        let upper = try vault.add(Document(text: "1", title: "Bank"))
        try vault.add(Document(text: "2", title: "bank"))
        let listing = try vault.list()
        #expect(try listing.entry(named: "Bank").id == upper.id)
        #expect(failure { try listing.entry(named: "BANK") } == .usage)
        #expect(failure { try listing.entry(named: "Ban") } == .notFound)
    }

    @Test func ofTwoPasswordChangesTheSecondIsRefused() throws {
        var (first, second) = (vault, vault)
        try first.changePassword(to: Password("first tundra violin marble ostrich"))
        #expect(
            failure { try second.changePassword(to: Password("second tundra violin marble ostrich")) }
                == .conflict)
        try first.changePassword(
            to: Password("third tundra violin marble ostrich"),
            derivation: KeyDerivation(.argon2id(passes: 1, memoryKiB: 8))
        )
        #expect(failure { try Vault(at: folder, password: password) } == .wrongPassword)
        #expect(
            try Vault(at: folder, password: Password("third tundra violin marble ostrich")).list().entries
                .isEmpty)
    }

    @Test func aWeakPasswordIsRefusedUnlessAllowed() throws {
        var vault = vault
        let weak = Password("letmein")
        #expect(
            failure { try Vault.create(at: root.appending(path: "new"), password: weak) } == .weakPassword)
        #expect(failure { try vault.changePassword(to: weak) } == .weakPassword)
        try vault.changePassword(to: weak, allowWeak: true)
        #expect(try Vault(at: folder, password: weak).list().entries.isEmpty)
    }

    @Test func noChangeToTheHeaderPassesForAWrongPassword() throws {
        let file = folder.appending(path: "vault.json")
        let header = try Data(contentsOf: file)
        for index in header.indices {
            var altered = header
            altered[index] ^= 1
            try altered.write(to: file)
            let kind = failure { try Vault(at: folder, password: password) }
            #expect(kind == .damaged || kind == .unsupported, "byte \(index)")
        }
    }

    @Test func aVaultThatWasSwappedIsNotWrittenTo() throws {
        try FileManager.default.removeItem(at: folder)
        let other = try Vault.create(
            at: folder, password: password, derivation: KeyDerivation(.pbkdf2(rounds: 10)))
        #expect(failure { try vault.add(Document(text: "astray", title: "Note")) } == .conflict)
        #expect(try other.check().problems.isEmpty)
    }

    @Test func aCopyStandsAlone() throws {
        let entry = try vault.add(Document(text: "kept", title: "Note"))
        let target = root.appending(path: "copy")
        try vault.copy(to: target)
        try vault.delete(entry)
        #expect(try Vault(at: target, password: password).document(entry).content == Data("kept".utf8))
        #expect(failure { try vault.copy(to: target) } == .exists)
    }
}
