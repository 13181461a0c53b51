import ColdpressSystem
import Foundation
import TestSupport
import Testing

struct TextTests {
    /// The low byte of "Ċ" in UTF-16 is that of a line feed.
    private static let lines = ["Zoë's codes", "", "Ċ 紙 😀", "last"]

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian], ["\n", "\r\n", "\r"])
    func linesAreTheSameHoweverTheBytesArrive(encoding: String.Encoding, ending: String) throws {
        for mark in ["\u{FEFF}"] + (encoding == .utf8 ? [""] : []) {
            let bytes = try #require((mark + Self.lines.joined(separator: ending)).data(using: encoding))
            for size in [1, 2, 3, 7, 1000] {
                var reader = TextLines(name: "text")
                let lines = try bytes.chunks(of: size).flatMap { try reader.add(Array($0)) }
                #expect(lines + reader.finish() == Self.lines)
            }
        }
    }

    @Test func bytesThatAreNotUTF8AreReplaced() throws {
        var reader = TextLines(name: "text")
        #expect(try reader.add([0x5A, 0x6F, 0xEB, 0x0A]) == ["Zo\u{FFFD}"])
    }

    @Test func anEndlessLineIsRefused() throws {
        var reader = TextLines(name: "text")
        _ = try reader.add([UInt8](repeating: 0x37, count: ScanLimits.lineBytes))
        #expect(failure { try reader.add([0x37]) } == .overLimit)
    }
}
