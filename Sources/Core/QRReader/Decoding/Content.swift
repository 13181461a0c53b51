/// What a code's data bytes say, once their segments are unpacked.
package struct Content: Sendable {
    package private(set) var bytes: [UInt8] = []
    package private(set) var eci: Int?
    package private(set) var hasKanji = false
    /// In GS1 data, alphanumeric segments write the group separator as "%".
    private var isGS1 = false

    private enum Mode: Int {
        case end = 0
        case numeric = 1
        case alphanumeric = 2
        case structuredAppend = 3
        case byte = 4
        case gs1 = 5
        case eci = 7
        case kanji = 8
        case application = 9
        case hanzi = 13
    }

    private struct Malformed: Error {}

    private struct Bits {
        let bytes: [UInt8]
        var position = 0

        var remaining: Int { bytes.count * 8 - position }

        /// The next `count` bits, at most 24, as a number that must be below `limit`.
        mutating func take(_ count: Int, below limit: Int = .max) throws(Malformed) -> Int {
            guard count <= remaining else { throw Malformed() }
            let end = position + count
            let window = (position / 8..<(end + 7) / 8).reduce(0) { $0 << 8 | UInt32(bytes[$1]) }
            let value = Int((window >> (-end & 7)) & (1 << count - 1))
            guard value < limit else { throw Malformed() }
            position = end
            return value
        }
    }

    private static let alphanumerics = Array("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:".utf8)

    /// Nil if `data` breaks the rules for segments, or holds nothing.
    package init?(data: [UInt8], version: Int) {
        var bits = Bits(bytes: data)
        let sizeClass = version < 10 ? 0 : version < 27 ? 1 : 2
        do {
            while bits.remaining >= 4 {
                guard let mode = Mode(rawValue: try bits.take(4)) else { return nil }
                if mode == .end { break }
                try readSegment(mode, sizeClass: sizeClass, from: &bits)
            }
        } catch { return nil }
        if bytes.isEmpty { return nil }
    }

    private mutating func readSegment(_ mode: Mode, sizeClass: Int, from bits: inout Bits) throws(Malformed) {
        switch mode {
        case .numeric: try readDigits(bits.take([10, 12, 14][sizeClass]), from: &bits)
        case .alphanumeric: try readAlphanumerics(bits.take([9, 11, 13][sizeClass]), from: &bits)
        case .kanji: try readKanji(bits.take([8, 10, 12][sizeClass]), from: &bits)
        case .hanzi:
            _ = try bits.take(4)
            try readHanzi(bits.take([8, 10, 12][sizeClass]), from: &bits)
        case .byte:
            for _ in 0..<(try bits.take([8, 16, 16][sizeClass])) { bytes.append(UInt8(try bits.take(8))) }
        case .eci:
            // One, two or three bytes, by the number of leading ones.
            let width = try bits.take(1) == 0 ? 7 : bits.take(1) == 0 ? 14 : 22
            let designator = try bits.take(width, below: 1_000_000)
            eci = eci ?? designator
        case .structuredAppend: _ = try bits.take(16)
        case .application:
            _ = try bits.take(8)
            isGS1 = true
        case .gs1: isGS1 = true
        case .end: break
        }
    }

    private mutating func readDigits(_ count: Int, from bits: inout Bits) throws(Malformed) {
        let zero = UInt8(ascii: "0")
        for done in stride(from: 0, to: count, by: 3) {
            let digits = min(3, count - done)
            let value = try bits.take(3 * digits + 1, below: digits == 3 ? 1000 : digits == 2 ? 100 : 10)
            if digits > 2 { bytes.append(zero + UInt8(value / 100)) }
            if digits > 1 { bytes.append(zero + UInt8(value / 10 % 10)) }
            bytes.append(zero + UInt8(value % 10))
        }
    }

    private mutating func readAlphanumerics(_ count: Int, from bits: inout Bits) throws(Malformed) {
        let radix = Self.alphanumerics.count
        var characters: [UInt8] = []
        for _ in 0..<count / 2 {
            let pair = try bits.take(11, below: radix * radix)
            characters += [Self.alphanumerics[pair / radix], Self.alphanumerics[pair % radix]]
        }
        if count % 2 == 1 { characters.append(Self.alphanumerics[try bits.take(6, below: radix)]) }

        let (percent, groupSeparator) = (UInt8(ascii: "%"), UInt8(0x1D))
        var rest = characters[...]
        while let character = rest.popFirst() {
            if isGS1 && character == percent {
                bytes.append(rest.first == percent ? rest.removeFirst() : groupSeparator)
            } else {
                bytes.append(character)
            }
        }
    }

    /// A Chinese extension of the standard, which holds GB 2312.
    private mutating func readHanzi(_ count: Int, from bits: inout Bits) throws(Malformed) {
        let gb2312 = 29
        eci = eci ?? gb2312
        for _ in 0..<count {
            let value = try bits.take(13)
            let packed = (value / 0x60) << 8 | value % 0x60
            let character = packed + (packed < 0xA00 ? 0xA1A1 : 0xA6A1)
            bytes += [UInt8(truncatingIfNeeded: character >> 8), UInt8(character & 0xFF)]
        }
    }

    private mutating func readKanji(_ count: Int, from bits: inout Bits) throws(Malformed) {
        hasKanji = true
        for _ in 0..<count {
            let value = try bits.take(13)
            let packed = (value / 0xC0) << 8 | value % 0xC0
            let shiftJIS = packed + (packed < 0x1F00 ? 0x8140 : 0xC140)
            bytes += [UInt8(shiftJIS >> 8), UInt8(shiftJIS & 0xFF)]
        }
    }
}
