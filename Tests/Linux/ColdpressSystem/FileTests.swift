import ColdpressSystem
import TestSupport
import Testing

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
