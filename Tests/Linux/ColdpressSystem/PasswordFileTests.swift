import ColdpressSystem
import Foundation
import TestSupport
import Testing

private func password(inFileOf bytes: some Sequence<UInt8>) throws -> Password {
    let file = try File.inMemory(name: "pw")
    try file.write(Array(bytes))
    try file.rewind()
    return try PasswordFile(file).password
}

@Test(
    arguments: [" twö words ", "\u{10A}\u{A0D}鍵🔑", String(repeating: "long ", count: 1000)],
    ["", "\n", "\r\nmore\r\n"])
func aPasswordFileGivesItsFirstLine(text: String, ending: String) throws {
    let line = text.decomposedStringWithCanonicalMapping + ending
    #expect(try password(inFileOf: line.utf8) == Password(text))
    for encoding in [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian] {
        let marked = try #require(("\u{FEFF}" + line).data(using: encoding))
        #expect(try password(inFileOf: marked) == Password(text))
    }
}

@Test(
    arguments: [
        [], [0x0A, 0x61], [0xEF, 0xBB, 0xBF], [0x61, 0xE9], [0x61, 0, 0x62, 0],
    ] as [[UInt8]])
func aFileWithoutAPasswordIsRefused(bytes: [UInt8]) {
    #expect(failure { try password(inFileOf: bytes) } == .usage)
}

@Test(arguments: ["\u{AC01}", "\u{AC00}\u{11A8}", "\u{1100}\u{1161}\u{11A8}"])
func everySpellingOfAHangulSyllableIsOnePassword(text: String) {
    #expect(Password(text).secret.withBytes { Array($0) } == [0xEA, 0xB0, 0x81])
}
