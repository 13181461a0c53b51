import ColdpressRestore
import TestSupport
import Testing

struct CodeTextTests {
    private let codes: [String]

    init() throws {
        var random = Seeded(1)
        let cut = try Cut(dataCodes: 2, allCodes: 3, stripes: 1, rows: 1, columns: 3, shardLength: 45)
        let id = SetID(bytes: random.bytes(8))
        codes = (0..<3).map { Frame(setID: id, cut: cut, index: $0, shard: random.bytes(45)).text }
    }

    private func found(in lines: [String]) -> [String] {
        var scanner = CodeTextScanner()
        return lines.flatMap { scanner.add(line: $0) } + scanner.finish()
    }

    @Test(arguments: [
        ("QR-Code:", ""), ("\"", "\",256"), ("17;", ";1743000000"), ("CCP", " 2031"), ("CP1-12 ", "7"),
    ])
    func findsCodesAmongOtherText(before: String, after: String) {
        #expect(found(in: ["My CP1-codes", ""] + codes.map { before + $0 + after }) == codes)
    }

    @Test func joinsDigitsWrappedAtAnyWidth() {
        for width in 1...80 {
            let lines = codes.joined().lowercased().chunks(of: width).map { "> \($0)=" }
            #expect(found(in: lines) == codes, "wrapped at \(width)")
        }
    }

    @Test(arguments: ["\u{2013}", "ß"])
    func takesWhatIsTypedForTheHyphen(dash: String) {
        #expect(found(in: codes.map { $0.replacing("-", with: dash) }) == codes)
    }

    @Test func givesACodeOutWithItsLastDigit() {
        var scanner = CodeTextScanner()
        #expect(scanner.add(line: String(codes[0].dropLast())).isEmpty)
        #expect(scanner.add(line: String(codes[0].suffix(1))) == [codes[0]])
        #expect(scanner.finish().isEmpty)
    }

    @Test func aBrokenCodeNeverCostsTheNext() {
        for length in 0..<codes[0].count {
            let start = String(codes[0].prefix(length))
            let expected = length < Frame.headerCharacters ? [codes[1]] : [start, codes[1]]
            #expect(found(in: [start, codes[1]]) == expected, "broken after \(length)")
        }
    }

    @Test func aLaterVersionIsPassedOnToBeRefused() throws {
        let text = try #require(found(in: ["CP2" + codes[0].dropFirst(3)]).first)
        #expect(failure { try Frame(text: text) } == .unsupported)
    }
}
