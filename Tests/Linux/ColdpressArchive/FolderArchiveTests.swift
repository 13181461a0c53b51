import ColdpressArchive
import Foundation
import Testing

/// A temporary folder to build trees in, removed with the test.
final class Sandbox: Sendable {
    let root = Path(FileManager.default.temporaryDirectory) / Path("coldpress-\(UUID())")

    init() throws { try FileSystem.createFolder(root) }
    deinit { try? FileSystem.removeTree(root) }

    subscript(path: Path) -> Path { root / path }

    func write(_ text: String, to path: Path) throws {
        try FileSystem.createFolders(self[path].parent)
        try File(self[path], flags: O_WRONLY | O_CREAT | O_TRUNC).write(text)
    }

    func text(_ path: Path) throws -> String {
        String(decoding: try File(self[path]).readAll(limit: 1 << 20) ?? [], as: UTF8.self)
    }

    /// One line for everything under a folder: its path, kind, mode, time and content.
    func listing(_ folder: Path) throws -> [String] {
        try FileSystem.names(in: self[folder]).flatMap { name in
            let status = try FileSystem.existing(self[folder / name], followingLinks: false)
            let line = "\(name.bytes.hex) \(status.kind) \(status.mode) \(status.modified)"
            return switch status.kind {
            case .folder: [line] + (try listing(folder / name)).map { "  " + $0 }
            case .link: ["\(line) \(try FileSystem.linkTarget(self[folder / name]).bytes.hex)"]
            default: ["\(line) \(try text(folder / name))"]
            }
        }
    }
}

private func entry(_ path: Path, _ kind: Archive.Entry.Kind = .file, mode: UInt16 = 0o644) -> Archive.Entry {
    Archive.Entry(path: path, kind: kind, mode: mode, modified: Timestamp(seconds: 1_000_000))
}

private func tar(_ entries: [Archive.Entry]) throws -> [UInt8] {
    let writer = try ArchiveWriter(.tar, for: entries)
    for (position, entry) in entries.enumerated() {
        try writer.add(entry, content: entry.kind == .file ? Array("content \(position)".utf8) : [])
    }
    return try writer.finish()
}

private func names(in tar: [UInt8]) throws -> [Path] {
    var names: [Path] = []
    let reader = try ArchiveReader(tar: tar)
    while let (entry, _) = try reader.next() { names.append(Path(components: entry.path.components)) }
    return names
}

private func failure(_ body: () throws -> Any) -> ColdpressError.Kind? {
    #expect(throws: ColdpressError.self) { try body() }?.kind
}

@Suite struct FolderPackingTests {
    let box: Sandbox
    init() throws { box = try Sandbox() }

    @Test(arguments: [
        [], [Path(bytes: [0x63, 0xE9, 0xFF]), Path(bytes: [0xED, 0xA0, 0xBD, 0xED, 0xB8, 0x80])],
    ])
    func keepsNamesModesTimesAndLinks(oddNames: [Path]) throws {
        let long = Path(String(repeating: "長", count: 80))
        let all: [Path] =
            ["a b", "caf\u{E9}", "cafe\u{301}", "日本語", "-n", "two\nlines", "a\\b", long] + oddNames
        for (number, name) in all.enumerated() {
            let path = "in/tree" / long / name
            try box.write("file \(number)", to: path)
            try FileSystem.setMode(0o700 + UInt16(number), of: box[path])
            try FileSystem.setModified(
                Timestamp(seconds: Int64(number - 2) * 1_000_000_000, nanoseconds: 123_456_789), of: box[path]
            )
            try FileSystem.createLink(at: box[Path("in/tree/link\(number)")], to: long / name)
        }
        try box.write("", to: "in/alone")
        try FileSystem.createFolder(box["in/tree/empty"])
        try FileSystem.setMode(0o555, of: box["in/tree"])
        let packed = try FolderArchive.pack(inputs: [box["in/tree/"], box["in/alone"]])
        let unpacked = try FolderArchive.unpack(packed.tar, into: box["out"], replacing: false)
        #expect(unpacked.paths == [box["out/alone"], box["out/tree"]])
        #expect(packed.reports.isEmpty && unpacked.reports.isEmpty)
        #expect(try box.listing("out") == box.listing("in"))
    }

    @Test func excludesByNameAndByPath() throws {
        for path: Path in [
            "t/keep", "t/a.tmp", "t/sub/b.tmp", "t/sub/keep", "t/.git/x", "t/sub/secret", "t/out/x",
        ] {
            try box.write("x", to: path)
        }
        let options = TreeWalk.Options(excludes: ["*.tmp", ".git/", "./sub/secret"], outputs: [box["t/out"]])
        let packed = try FolderArchive.pack(inputs: [box["t/sub/.."]], options: options)
        #expect(try names(in: packed.tar) == ["t", "t/keep", "t/sub", "t/sub/keep"])
    }

    @Test func reportsWhatItCannotKeep() throws {
        try box.write("outside", to: "secret")
        try box.write("inside", to: "t/file")
        try #require(box["t/pipe"].withCString { mkfifo($0, 0o600) } == 0)
        for (name, target): (Path, Path) in [
            ("in", "file"), ("out", "../secret"), ("self", "."), ("x", "../no"),
        ] {
            try FileSystem.createLink(at: box["t" / name], to: target)
        }
        let plain = try FolderArchive.pack(inputs: [box["t"]])
        #expect(
            plain.reports.map { "\($0.path.name) \($0.reason)" } == [
                "out linkLeadsOut", "pipe special", "x linkLeadsOut",
            ])

        let followed = try FolderArchive.pack(inputs: [box["t"]], options: .init(followsLinks: true))
        #expect(followed.reports.map(\.path.name) == ["pipe", "self", "x"])
        _ = try FolderArchive.unpack(followed.tar, into: box["new/place"], replacing: false)
        #expect(try box.text("new/place/t/out") == "outside")
        #expect(try FileSystem.linkTarget(box["new/place/t/self"]) == ".")
    }

    @Test func aMissingInputIsAFailure() throws {
        #expect(try TreeWalk([box["gone"]], options: .init()).reports.map(\.isFailure) == [true])
        #expect(failure { try FolderArchive.pack(inputs: [box["gone"]]) } == .system)
    }

    @Test func refusesTwoInputsOfOneName() throws {
        try box.write("1", to: "a/x")
        try box.write("2", to: "b/x")
        #expect(failure { try FolderArchive.pack(inputs: [box["a/x"], box["b/x"]]) } == .usage)
        #expect(try names(in: FolderArchive.pack(inputs: [box["a/x"], box["a/./x"]]).tar) == ["x"])
    }

    @Test func refusesTooMuchWithoutReadingIt() throws {
        try box.write("", to: "t/huge")
        try #require(box["t/huge"].withCString { truncate($0, 1 << 40) } == 0)
        #expect(failure { try FolderArchive.pack(inputs: [box["t"]]) } == .overLimit)
    }
}

@Suite struct FolderUnpackingTests {
    let box: Sandbox
    init() throws { box = try Sandbox() }

    private func unpack(_ entries: [Archive.Entry], replacing: Bool = false) throws -> [FileReport] {
        try FolderArchive.unpack(tar(entries), into: box["out"], replacing: replacing).reports
    }

    @Test(arguments: [
        [entry("../escaped")],
        [entry("a/../../escaped")],
        [entry("up", .link(to: "../..")), entry("up/escaped")],
        [entry("up/escaped"), entry("up", .link(to: "../.."))],
        [entry("name", .link(to: "../../bystander")), entry("name")],
        [entry("name", .hardLink(to: "../../bystander"))],
        [entry("link", .link(to: "../../bystander")), entry("name", .hardLink(to: "link"))],
    ])
    func refusesAnArchiveThatLeadsOut(entries: [Archive.Entry]) throws {
        try box.write("untouched", to: "bystander")
        #expect(failure { try unpack([entry("innocent")] + entries, replacing: true) } == .damaged)
        #expect(try FileSystem.names(in: box.root) == ["bystander", "out"])
        #expect(try box.listing("out") == [])
        #expect(try box.text("bystander") == "untouched")
    }

    @Test func tamesAbsoluteNamesDevicesAndSetUID() throws {
        let reports = try unpack([
            entry(box["absolute"]), entry("pipe", .special), entry("tool", mode: 0o6755),
            entry("again", .hardLink(to: "tool")),
        ])
        #expect(reports.map(\.reason) == [.altered, .special])
        #expect(try FileSystem.names(in: box.root) == ["out"])
        #expect(try box.text("out" / Path(components: box["absolute"].components)) == "content 0")
        #expect(try box.text("out/again") == "content 2")
        #expect(try FileSystem.status(box["out/pipe"]) == nil)
        var status = stat()
        try #require(box["out/tool"].withCString { stat($0, &status) } == 0)
        #expect(status.st_mode & 0o7777 == 0o755)
    }

    @Test func replacesOnlyWhenAskedAndNeverRemovesOtherFiles() throws {
        try box.write("mine", to: "out/t/b")
        try box.write("also mine", to: "out/t/other")
        let entries = [entry("t/a"), entry("t/b")]
        #expect(failure { try unpack(entries) } == .exists)
        #expect(try FileSystem.names(in: box["out/t"]) == ["b", "other"])
        _ = try unpack(entries, replacing: true)
        _ = try unpack(entries)
        #expect(
            try ["a", "b", "other"].map { try box.text("out/t" / $0) } == [
                "content 0", "content 1", "also mine",
            ])
        #expect(failure { try unpack([entry("t")], replacing: true) } == .exists)
        #expect(try FileSystem.names(in: box["out"]) == ["t"])
    }

    @Test func neverWritesThroughAnExistingLink() throws {
        for folder: Path in ["out", "elsewhere"] { try FileSystem.createFolder(box[folder]) }
        try FileSystem.createLink(at: box["out/t"], to: "../elsewhere")
        #expect(failure { try unpack([entry("t/a")]) } == .exists)
        _ = try unpack([entry("t/a")], replacing: true)
        #expect(try box.text("out/t/a") == "content 0")
        #expect(try box.listing("elsewhere") == [])
    }

    @Test func takesPathsPastTheLimitAsVersionOneStoredThem() throws {
        let path = Path(components: repeatElement(Path(String(repeating: "d", count: 200)), count: 21))
        #expect(try unpack([entry(path)]).isEmpty)
        #expect(try box.text("out" / path) == "content 0")
    }

    @Test func theLibraryWarnsOfANameThatItAlters() throws {
        let document = Document(Data("key".utf8), name: String(repeating: "n", count: 300) + "/key")
        var warnings: [String] = []
        let written = try document.write(into: URL(filePath: box.root.string)) { warnings.append($0) }
        #expect(try written.map { try Data(contentsOf: $0) } == [document.content])
        #expect(warnings.map { $0.contains("does not take that name") } == [true])
    }

    @Test func aDamagedArchiveLeavesNothing() throws {
        let whole = try tar([entry("a"), entry("b")])
        for damaged in [Array(whole.prefix(1540)), [UInt8](repeating: 7, count: 2048), []] {
            #expect(
                failure { try FolderArchive.unpack(damaged, into: box["out"], replacing: false) } == .damaged)
            #expect(try box.listing("out") == [])
        }
    }

    @Test(arguments: [100_000, 1 << 32]) func sparseFilesCountInFull(size: Int) throws {
        try box.write("start", to: "sparse")
        try #require(box["sparse"].withCString { truncate($0, size) } == 0)
        let gnuTar = try Process.run(
            URL(filePath: "/usr/bin/env"),
            arguments: ["tar", "-C", box.root.string, "-cSf", box["sparse.tar"].string, "sparse"])
        gnuTar.waitUntilExit()
        let archive = try #require(try File(box["sparse.tar"]).readAll(limit: 1 << 20))
        let unpack = { try FolderArchive.unpack(archive, into: box["out"], replacing: false) }
        if size > Limits.documentBytes {
            #expect(failure(unpack) == .overLimit)
        } else {
            _ = try unpack()
            #expect(try box.text("out/sparse") == box.text("sparse"))
        }
    }
}

@Test func aHardLinkOnTheSheetsIsComparedAsTheFileThatARestoreMakesOfIt() throws {
    let box = try Sandbox()
    let bytes = try tar([entry("top", .folder), entry("top/a"), entry("top/b", .hardLink(to: "top/a"))])
    _ = try FolderArchive.unpack(bytes, into: box.root, replacing: false)
    let document = Document(bytes: bytes, kind: .folder, path: nil)
    #expect(try Original(walking: [box["top"]], options: .init()).differences(from: document) == [])
    try box.write("other", to: "top/b")
    #expect(
        try Original(walking: [box["top"]], options: .init()).differences(from: document) == ["b has changed"]
    )
}

@Test func aHardLinkKeepsItsContentThoughAPipeHasItsTargetsName() throws {
    let bytes = try tar([entry("a"), entry("a", .special), entry("b", .hardLink(to: "a"))])
    #expect(try FolderReader.items(in: bytes).last?.content == Array("content 0".utf8))
}
