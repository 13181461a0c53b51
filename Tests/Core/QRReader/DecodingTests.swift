import CQREncode
import QRReader
import Testing

@Suite struct DecodingTests {
    @Test(arguments: 1...40) func everyVersionAndLevel(version: Int) throws {
        for level in CorrectionLevel.allCases {
            let code = try Code(version: version, level: level, seed: version)
            let symbol = try #require(
                Shot(pixelsPerModule: 2).read(code).symbols.first, "level \(level)")
            #expect(symbol.bytes == code.bytes)
            #expect(symbol.version == version && symbol.level == level)
            #expect(symbol.correctionUsed == 0)
        }
    }

    /// The three versions have the three widths of character count.
    @Test(arguments: [5, 12, 27]) func mixedSegments(version: Int) throws {
        let segments = [
            (QR_MODE_NUM, "0012345"), (QR_MODE_AN, "AZ $%*+-./:"), (QR_MODE_NUM, "99"), (QR_MODE_8, "żółw"),
        ]
        let code = try Code(segments.map { ($0, Array($1.utf8)) }, version: version)
        #expect(Shot().read(code).symbols.map(\.bytes) == [Array(segments.map(\.1).joined().utf8)])
    }

    @Test func kanjiComesOutAsShiftJIS() throws {
        let code = try Code([(QR_MODE_KANJI, [0x93, 0x5F, 0xE4, 0xAA])], version: 1)
        let symbol = try #require(Shot().read(code).symbols.first)
        #expect(symbol.bytes == code.bytes && symbol.hasKanji)
    }

    @Test(arguments: [nil, 3, 26, 899] as [UInt32?])
    func theECIIsReportedAndTheBytesAreLeftAlone(eci: UInt32?) throws {
        let bytes: [UInt8] = [0xC3, 0xA9]
        let symbol = try #require(
            Shot().read(try Code([(QR_MODE_8, bytes)], version: 2, eci: eci)).symbols.first)
        #expect(symbol.bytes == bytes && symbol.eci == eci.map(Int.init))
    }

    @Test(
        arguments: [
            [], [0x00], [0x60, 0x00],  // nothing; an end alone; an unknown mode
            [0x10, 0x0F, 0xFF], [0x20, 0x17, 0xFF],  // three digits above 999; a pair of letters out of range
            [0x4F, 0xF4, 0x10],  // 255 bytes promised
        ] as [[UInt8]])
    func malformedSegmentsAreRefused(data: [UInt8]) {
        #expect(Content(data: data, version: 1) == nil)
    }

    @Test func randomSegmentsNeverYieldMoreThanTheyHold() {
        var random = Seeded(1)
        for round in 0..<20_000 {
            let data = random.bytes(round % 60)
            #expect(Content(data: data, version: round % 40 + 1)?.bytes.count ?? 0 <= data.count * 8 * 3 / 10)
        }
    }
}

@Suite struct ReedSolomonTests {
    /// The standard's worked example: "01234567" at version 1, level M.
    let block: [UInt8] = [
        0x10, 0x20, 0x0C, 0x56, 0x61, 0x80, 0xEC, 0x11, 0xEC, 0x11, 0xEC, 0x11, 0xEC, 0x11, 0xEC, 0x11,
        0xA5, 0x24, 0xD4, 0xC1, 0xED, 0x36, 0xC7, 0x87, 0x2C, 0x55,
    ]

    @Test(arguments: 0...10) func correctsUpToItsLimit(erasures: Int) {
        var random = Seeded(erasures)
        for _ in 0..<200 {
            let positions = Array(block.indices).shuffled(using: &random)
            var damaged = block
            for position in positions.prefix(erasures + (10 - erasures) / 2) {
                damaged[position] = random.bytes(1)[0]
            }
            #expect(
                ReceivedBlock(damaged, checkBytes: 10).corrected(erasing: positions.prefix(erasures))?.bytes
                    == block)
        }
    }

    @Test func riskIsHowOftenNoisePasses() throws {
        var random = Seeded(1)
        let passed = (0..<20_000).compactMap { _ in
            ReceivedBlock(random.bytes(26), checkBytes: 10).corrected(erasing: Array(0..<8)[...])
        }
        let risk = try #require(passed.map(\.risk).max())
        #expect(abs(Double(passed.count) / 20_000 / risk - 1) < 0.1)
    }
}
