import CQREncode
import Foundation
import QRReader
import Testing

/// SplitMix64, so that every run sees the same pictures.
struct Seeded: RandomNumberGenerator {
    var state: UInt64

    init(_ seed: Int) { state = UInt64(seed) }

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let a = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let b = (a ^ a >> 27) &* 0x94D0_49BB_1331_11EB
        return b ^ b >> 31
    }

    mutating func bytes(_ count: Int) -> [UInt8] {
        (0..<count).map { _ in UInt8(truncatingIfNeeded: next()) }
    }

    /// From -1 to 1.
    mutating func signed() -> Double { Double(next() >> 11) * 0x1p-52 - 1 }
}

/// A code as libqrencode makes it.
struct Code {
    let size: Int
    let bytes: [UInt8]
    /// From 0 for paper to 1 for ink.
    var ink: [Double]

    init(
        _ segments: [(QRencodeMode, [UInt8])], version: Int, level: CorrectionLevel = .medium,
        eci: UInt32? = nil
    ) throws {
        let levelNumber = try #require(CorrectionLevel.allCases.firstIndex(of: level))
        let input = try #require(QRinput_new2(Int32(version), QRecLevel(UInt32(levelNumber))))
        defer { QRinput_free(input) }
        if let eci { try #require(QRinput_appendECIheader(input, eci) == 0) }
        for (mode, bytes) in segments {
            try #require(QRinput_append(input, mode, Int32(bytes.count), bytes) == 0)
        }
        let code = try #require(QRcode_encodeInput(input))
        defer { QRcode_free(code) }
        try #require(code.pointee.version == version)
        size = Int(code.pointee.width)
        bytes = segments.flatMap(\.1)
        ink = (0..<size * size).map { Double(code.pointee.data[$0] & 1) }
    }

    /// Random bytes, which fill the code at level H and about half of it at M.
    init(version: Int, level: CorrectionLevel = .medium, seed: Int = 1) throws {
        var random = Seeded(seed)
        try self.init(
            [(QR_MODE_8, random.bytes(4 + version * (version + 4) * 2 / 3))], version: version, level: level)
    }

    func painted(columns: Range<Int>, rows: Range<Int>, ink value: Double) -> Code {
        var result = self
        for y in rows {
            for x in columns { result.ink[y * size + x] = value }
        }
        return result
    }
}

/// Draws a grid of like codes, as a simple camera would see it.
struct Shot {
    /// Modules of white between two codes.
    var gutter = 4
    var pixelsPerModule = 4.0
    var degrees = 0.0
    var isMirrored = false
    var isInverted = false
    /// The standard deviation of the blur, in modules, and of the noise, as a share of white.
    var blur = 0.0
    var noise = 0.0
    /// Moves each point, given in modules from the middle of the page.
    var warp: (_ x: Double, _ y: Double) -> (Double, Double) = { ($0, $1) }
    var seed = 1

    func picture(of codes: [Code], columns: Int = 1) -> GrayImage {
        let (size, rows) = (codes[0].size, (codes.count + columns - 1) / columns)
        let period = size + gutter
        let (width, height) = (Double(columns * period - gutter), Double(rows * period - gutter))
        let (cosine, sine) = (cos(degrees * .pi / 180), sin(degrees * .pi / 180))
        let side = Int(((max(width, height) * (abs(cosine) + abs(sine)) + 21) * pixelsPerModule).rounded())

        func light(_ column: Double, _ row: Double) -> Double {
            let u = (column - Double(side) / 2) / pixelsPerModule * (isMirrored ? -1 : 1)
            let v = (row - Double(side) / 2) / pixelsPerModule
            let (x, y) = warp(u * cosine + v * sine, v * cosine - u * sine)
            guard abs(x) < width / 2, abs(y) < height / 2 else { return 0.85 }
            let (i, left) = Int(x + width / 2).quotientAndRemainder(dividingBy: period)
            let (j, top) = Int(y + height / 2).quotientAndRemainder(dividingBy: period)
            guard left < size, top < size, j * columns + i < codes.count else { return 0.85 }
            return 0.85 - 0.8 * codes[j * columns + i].ink[top * size + left]
        }
        let sharp = (0..<side * side).map { index in
            let (x, y) = (Double(index % side), Double(index / side))
            let upper = light(x + 0.25, y + 0.25) + light(x + 0.75, y + 0.25)
            return (upper + light(x + 0.25, y + 0.75) + light(x + 0.75, y + 0.75)) / 4
        }
        var random = Seeded(seed)
        let pixels = blurred(blurred(sharp, step: 1), step: side).map { light in
            let noisy = light + noise * (random.signed() + random.signed() + random.signed())
            let grey = UInt8(255 * pow(min(max(noisy, 0), 1), 1 / 2.2))
            return isInverted ? 255 - grey : grey
        }
        return GrayImage(width: side, height: side, pixels: pixels)
    }

    private func blurred(_ values: [Double], step: Int) -> [Double] {
        guard blur > 0 else { return values }
        let sigma = blur * pixelsPerModule
        let taps = (-Int(3 * sigma)...Int(3 * sigma)).map {
            ($0 * step, exp(-Double($0 * $0) / (2 * sigma * sigma)))
        }
        let total = taps.reduce(0) { $0 + $1.1 }
        return values.indices.map { index in
            taps.reduce(0) { $0 + $1.1 * values[min(max(index + $1.0, 0), values.count - 1)] } / total
        }
    }

    func read(_ codes: Code..., columns: Int = 1) -> Reading {
        Reader().read(picture(of: codes, columns: columns))
    }
}

extension Reading {
    var contents: Set<[UInt8]> { Set(symbols.map(\.bytes)) }
}
