import Foundation

@testable import ColdpressArchive
@testable import ColdpressVault

extension Target {
    /// A folder in memory, which `scripts/fuzz.sh` makes and removes.
    private static let scratch = Path(ProcessInfo.processInfo.environment["FUZZ_SCRATCH"] ?? "fuzz-scratch")

    /// A tar, with its headers' checksums put right so that mutations get past them.
    static let archive = Target {
        let tree = scratch / "tree"
        try FileSystem.createFolders(tree / "é/empty")
        try FileSystem.writeAtomically([1, 2, 3], to: tree / "é/file", replacing: true)
        try? FileSystem.createLink(at: tree / "link", to: "é")
        try? FileSystem.createLink(at: tree / "out", to: "../..")
        return [try FolderArchive.pack(inputs: [tree]).tar]
    } run: { bytes in
        let outer = scratch / "outer"
        try FileSystem.createFolders(outer / "target")
        defer { try? FileSystem.removeTree(outer) }
        _ = try? FolderArchive.unpack(
            bytes.chunks(of: 512).flatMap(withChecksum), into: outer / "target", replacing: false)
        let names = try FileSystem.names(in: outer)
        precondition(names == ["target"], "Something was written outside the target")
    }

    private static func withChecksum(_ block: ArraySlice<UInt8>) -> [UInt8] {
        var block = Array(block)
        guard block.count == 512, block[257...].starts(with: "ustar".utf8) else { return block }
        block[148..<156] = ArraySlice(repeating: 0x20, count: 8)
        let sum = String(block.reduce(0) { $0 + Int($1) }, radix: 8)
        block[148..<155] = ArraySlice((String(repeating: "0", count: 6 - sum.count) + sum + "\0").utf8)
        return block
    }

    private static let stored: Vault? = {
        let folder = URL(filePath: (scratch / "vault").string)
        let vault = try? Vault.create(
            at: folder, password: Password("pw"), derivation: KeyDerivation(.pbkdf2(rounds: 1)),
            allowWeak: true)
        for _ in 1...2 { _ = try? vault?.add(Sample.document) }
        return vault
    }()

    /// The input as `vault.json`, as a document's metadata, and, if it looks like one, as the database.
    static let vault = Target {
        precondition(stored != nil)
        return try ["vault/vault.json", "vault/vault.sqlite"].compactMap {
            try File(scratch / $0).readAll(limit: 1 << 20)
        }
            + [Metadata(describing: Sample.document).bytes]
    } run: { bytes in
        _ = try? Header(json: bytes, from: "vault.json")
        _ = try? Metadata(bytes).bytes
        guard bytes.starts(with: "SQLite format 3".utf8), let stored else { return }
        try FileSystem.writeAtomically(bytes, to: scratch / "vault/vault.sqlite", replacing: true)
        for entry in try stored.check().entries {
            let document = try stored.document(entry)
            precondition(document.bytes == Sample.document.bytes)
        }
    }
}
