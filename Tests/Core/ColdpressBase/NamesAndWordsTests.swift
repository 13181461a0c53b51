import ColdpressBase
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
    #expect(String.byteCount(count: 1_234_567) == "1,234,567 bytes")
}
