import ColdpressKit

@testable import ColdpressFormat

extension Target {
    /// Code text, as any file or pipe brings it.
    static let text = Target {
        let codes = try Sample.codes()
        let text = (0..<codes.cut.allCodes).map { "QR-Code:\(codes.text(at: $0))" }.joined(separator: "\r\n")
        return [Array(text.utf8), [0xFF, 0xFE] + text.utf8.prefix(400).flatMap { [$0, 0] }]
    } run: { bytes in
        var pile = PileState()
        pile.add(lines: try Sample.lines(of: bytes), of: "the input")
        try examine(pile)
    }

    /// Frames with a valid CRC and any content: the input is frames of 45 bytes without their checksums.
    static let frames = Target {
        let codes = try Sample.codes()
        return [
            (0..<codes.cut.allCodes).flatMap {
                Digits.decode(codes.text(at: $0).utf8.dropFirst(4))?.dropLast(4) ?? []
            }
        ]
    } run: { bytes in
        var pile = PileState()
        for chunk in bytes.chunks(of: 45) where chunk.count == 45 {
            var frame = Array(chunk)
            frame.append(bigEndian: crc32(chunk))
            pile.add(code: Frame.prefix + String(decoding: Digits.encode(frame), as: UTF8.self))
        }
        try examine(pile)
    }

    /// A payload's header, and the plaintext behind it: decompression and fields.
    static let payload = Target {
        let key = SealingKey(source: .shares(identifier: 1, needed: 2, total: 3), key: .random())
        let long = Document(text: (0..<2000).map(String.init).joined(), title: "LZMA2 wins here")
        return try [Sample.document, long, Document(text: "", title: "")].map { try Plaintext($0).bytes() }
            + [Sample.document.body(), Payload(sealing: Plaintext(Sample.document), with: key).bytes]
    } run: { bytes in
        _ = try? Payload(bytes: bytes).open(with: nil)
        let document = try (try? Document(body: bytes[...])) ?? Sample.payload(of: bytes).open(with: nil)
        let path = document.restorePath
        precondition(!path.isAbsolute && !path.components.contains("..") && !path.components.isEmpty)
        precondition(!document.title.printable.unicodeScalars.contains(where: \.steersDisplay))
        _ = (document.modified?.isoDay, document.backedUp?.isoDay, document.isSafeToShow)
    }

    static let typed = Target {
        [Array(TypedCopy.lines(for: try Sample.payload()).joined(separator: "\n").utf8)]
    } run: { bytes in
        var lines = TypedLines()
        for line in try Sample.lines(of: bytes) { lines.add(line: line) }
        _ = lines.headerProblem
        for copy in lines.copies where copy.problem == nil {
            let payload = try copy.payload()
            precondition(SetID(of: payload.bytes) == copy.setID)
        }
    }

    /// Words, and, since no mutation keeps a checksum, shares whose fields come straight from the input.
    static let shares = Target {
        let shares = SLIP39.split(.random(), needed: 2, total: 3)
        let numbered = shares[0].words.enumerated().map { "\($0 + 1). \($1.prefix(4))" }.joined(
            separator: "\n")
        return [Array(shares.map(\.text).joined(separator: "\n").utf8), Array(numbered.utf8)]
    } run: { bytes in
        let found = ShareText(lines: try Sample.lines(of: bytes)).shares.map(\.share)
        _ = try? SLIP39.combine(found)
        _ = try SLIP39.combine(
            bytes.chunks(of: 34).prefix(6).compactMap { try? Share(text: mnemonic(from: $0)) })
    }

    /// Twenty words with a valid checksum (SLIP-39's RS1024), at the cheapest iteration count.
    private static func mnemonic(from bytes: ArraySlice<UInt8>) -> String {
        var values = bytes.chunks(of: 2).map { $0.reduce(0) { $0 << 8 | Int($1) } % 1024 }
        guard values.count > 1 else { return "" }
        values[1] &= ~0x1F
        let generator = [
            0xE0E040, 0x1C1_C080, 0x383_8100, 0x707_0200, 0xE0E_0009, 0x1C0C_2412, 0x3808_6C24, 0x3090_FC48,
            0x21B1_F890, 0x3F3_F120,
        ]
        let remainder = ("shamir".utf8.map(Int.init) + values + [0, 0, 0]).reduce(1) { sum, value in
            generator.indices.reduce((sum & 0xFFFFF) << 10 ^ value) {
                $0 ^ (sum >> (20 + $1) & 1) * generator[$1]
            }
        }
        return (values + [20, 10, 0].map { (remainder ^ 1) >> $0 & 1023 }).map { WordList.words[$0] }.joined(
            separator: " ")
    }

    /// Asks of a pile all that a restore would. The sample's ID may only ever yield the sample.
    private static func examine(_ pile: PileState) throws {
        let sample = try Sample.payload()
        for set in pile.sets.prefix(3) {
            if set.codeCount < 2000 { _ = (set.pages, set.shortage, set.assembly?.cut.promise.sentence) }
            guard let payload = try? pile.proof(of: set.id).payload else { continue }
            precondition(set.id != sample.setID || payload.bytes == sample.bytes)
        }
    }
}
