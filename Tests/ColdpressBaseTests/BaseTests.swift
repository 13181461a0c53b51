import ColdpressBase
import Synchronization
import TestSupport
import Testing

@Test func anyBytesSurviveThePathsStringForm() {
    var random = Seeded(1)
    let awkward: [[UInt8]] = [
        Array("é/e\u{301}/\u{10FFFF}\u{10FF80}".utf8), [0xE2, 0x82], [0xED, 0xA0, 0x80], [0x80, 0x41],
    ]
    for bytes in awkward + (0..<500).map({ random.bytes($0 % 12) }) {
        #expect(Path(Path(bytes: bytes).string).bytes == bytes)
    }
    #expect(Path("é") != Path("e\u{301}"))
}

@Test func pathsSplitOnBytes() {
    #expect(Path("/a/./b//\u{301}c/").components == ["a", "b", "\u{301}c"])
    #expect([Path("/a").parent, Path("a").parent, Path("a/b/").parent] == ["/", ".", "a"])
}

@Test func controlCharactersAreSpelledOut() {
    #expect("a\u{1B}[2J\n\u{202E}é".printable == "a\\u{1B}[2J\\n\\u{202E}é")
}

@Test func numbersReadAsProse() {
    #expect([1, 2, 4, 5, 6, 9].listedAsRanges() == "1, 2, 4-6 and 9")
    #expect([1, 1536, 256 << 20].map(\.byteSize) == ["1 byte", "1.5 KiB", "256 MiB"])
    #expect(1_234_567.counting("code") == "1,234,567 codes")
}

@Test func outputAppearsWholeOrNotAtAll() throws {
    let scratch = try TemporaryFolder()
    let target = scratch.path / "out"
    try Staging(target: target).createFile().write("never committed")
    #expect(try FileSystem.names(in: scratch.path).isEmpty)

    try FileSystem.writeAtomically([1], to: target, replacing: false)
    #expect(failure { try FileSystem.writeAtomically([2], to: target, replacing: false) } == .exists)
    #expect(try File(target).readAll(limit: 9) == [1])
    #expect(try FileSystem.existing(target).mode == 0o600)
    #expect(try FileSystem.names(in: scratch.path) == ["out"])
}

@Test func parallelWorkKeepsItsOrderAndItsWidth() async throws {
    let load = Mutex((now: 0, most: 0))
    var results: [Int] = []
    try await Parallel.$jobs.withValue(3) {
        try await Parallel.stream(0..<200) { number in
            load.withLock { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
            // The first three wait for each other, so work that is not side by side never reaches three.
            for _ in 0..<10_000 where number < 3 && load.withLock({ $0.most }) < 3 {
                try await Task.sleep(for: .milliseconds(1))
            }
            for _ in 0..<number % 7 { await Task.yield() }
            load.withLock { $0.now -= 1 }
            return number
        } consume: {
            results.append($0)
        }
    }
    #expect(results == Array(0..<200))
    #expect(load.withLock { $0.most } == 3)
}

@Test(arguments: [
    ("café.txt", "caf?.txt", true), ("cafe\u{301}.txt", "café.*", true), ("черновик", "[Чч]ерновик*", true),
    ("Übersicht", "[Ää]*", false), ("дом", "[а-я]*", true), ("Дом", "[а-я]*", false),
    ("a7", "a[[:digit:]]", true),
])
func aPatternMatchesByCharacters(name: String, pattern: String, matches: Bool) {
    #expect(Path(name).matches(pattern: pattern) == matches)
}

@Test func aHelperThatNeverEndsIsStopped() throws {
    let output = try File.inMemory(name: "the output")
    let error = #expect(throws: ColdpressError.self) {
        try Subprocess.run("sh", ["-c", "while :; do :; done"], package: "dash", output: output, seconds: 1)
    }
    #expect(error?.kind == .overLimit)
}
