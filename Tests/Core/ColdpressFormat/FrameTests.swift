import ColdpressFormat
import TestSupport
import Testing

@Test func digitsRoundTrip() {
    var random = Seeded(1)
    for groups in 0..<200 {
        let bytes = random.bytes(7 * groups)
        #expect(Digits.decode(Digits.encode(bytes)) == bytes)
    }
    #expect(Digits.encode(Array(repeating: 255, count: 7)) == Array("72057594037927935".utf8))
    #expect(Digits.encode([0, 0, 0, 0, 0, 1, 0]) == Array("00000000000000256".utf8))
}

@Test(arguments: ["72057594037927936", "99999999999999999", "0000000000000000", "0000000000000000x"])
func impossibleDigitsAreRefused(digits: String) {
    #expect(Digits.decode(digits.utf8) == nil)
}

private func randomFrame(using random: inout Seeded) throws -> Frame {
    let all = random.number(in: 1...65_535)
    let stripes = random.number(in: all.dividedRoundingUp(by: 256)...all)
    let cut = try Cut(
        dataCodes: random.number(in: stripes...all), allCodes: all, stripes: stripes,
        rows: random.number(in: 1...255),
        columns: random.number(in: 1...255), shardLength: 3 + 7 * random.number(in: 0...30),
        isDuplex: Bool.random(using: &random))
    return Frame(
        setID: SetID(bytes: random.bytes(8)), cut: cut, index: random.number(in: 0...all - 1),
        shard: random.bytes(cut.shardLength))
}

@Test func framesRoundTripAndTellTheirLength() throws {
    var random = Seeded(2)
    for _ in 0..<300 {
        let frame = try randomFrame(using: &random)
        #expect(try Frame(text: frame.text) == frame)
        #expect(Frame.textLength(prefix: frame.text.prefix(Frame.headerCharacters)) == frame.text.count)
    }
}

@Test func anyWrongDigitOrLostTailIsCaught() throws {
    var random = Seeded(3)
    let text = Array(try randomFrame(using: &random).text.utf8)
    for place in 4..<text.count {
        var changed = text
        changed[place] = 48 + (text[place] - 48 + UInt8(random.number(in: 1...9))) % 10
        #expect(failure { try Frame(text: String(decoding: changed, as: UTF8.self)) } == .damaged)
        #expect(failure { try Frame(text: String(decoding: text[..<place], as: UTF8.self)) } == .damaged)
    }
}

@Test func aLaterVersionIsRefusedByName() {
    let error = #expect(throws: ColdpressError.self) {
        try Frame(text: "CP2-" + String(repeating: "9", count: 51))
    }
    #expect(error?.kind == .unsupported)
    #expect(error?.message.contains("CP2") == true)
}

@Test func placesAreNamedLikeCells() throws {
    let cut = try Cut(dataCodes: 1, allCodes: 60, stripes: 1, rows: 6, columns: 5, shardLength: 3)
    #expect(cut.place(of: 38).page == 2 && cut.place(of: 38).name == "D2")
    #expect([0, 25, 26, 52].map(Place.letters(ofColumn:)) == ["A", "Z", "AA", "BA"])
}
