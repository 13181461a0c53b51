/// A Windows or OS/2 bitmap.
struct BMPPicture: Picture {
    private static let (uncompressed, runs8, runs4, bitFields) = (0, 1, 2, 3)

    let size: PictureSize
    private let file: SourceBytes
    private let start: Int
    private let isTopDown: Bool
    private let format: RowFormat
    private let isRunLengthCoded: Bool

    init(_ file: SourceBytes) throws {
        let head = try file.read(at: 0, count: 2048)
        func field(_ offset: Int, _ bytes: Int) -> Int {
            head.integer(at: offset, bytes: bytes, bigEndian: false) ?? 0
        }
        /// The byte of a pixel that the mask at `offset` selects, if it selects just one.
        func channel(_ offset: Int) -> Int? { (0..<4).first { field(offset, 4) == 0xFF << (8 * $0) } }

        let headerLength = field(14, 4)
        let isOS2 = headerLength == 12
        let height = isOS2 ? field(20, 2) : Int(Int32(truncatingIfNeeded: field(22, 4)))
        let (bits, compression) = isOS2 ? (field(24, 2), Self.uncompressed) : (field(28, 2), field(30, 4))
        size = try PictureSize(width: field(18, isOS2 ? 2 : 4), height: abs(height), name: file.name)
        (self.file, start, isTopDown) = (file, field(10, 4), height < 0)

        isRunLengthCoded = (compression, bits) == (Self.runs8, 8) || (compression, bits) == (Self.runs4, 4)

        if isRunLengthCoded || (compression == Self.uncompressed && [1, 2, 4, 8].contains(bits)) {
            let entries = (0..<256).map { 14 + headerLength + $0 * (isOS2 ? 3 : 4) }
            let levels = entries.map {
                RowFormat.luma(UInt8(field($0 + 2, 1)), UInt8(field($0 + 1, 1)), UInt8(field($0, 1)))
            }
            format = .indexed(bits: bits, levels: levels)
        } else if compression == Self.uncompressed, bits == 24 || bits == 32 {
            format = .channels(stride: bits / 8, red: 2, green: 1, blue: 0)
        } else if bits == 16, compression == Self.uncompressed || compression == Self.bitFields {
            format = .packed(greenBits: compression == Self.bitFields && field(58, 4) == 0x07E0 ? 6 : 5)
        } else if compression == Self.bitFields, bits == 32, let red = channel(54), let green = channel(58),
            let blue = channel(62)
        {
            let alpha = (headerLength >= 56 ? channel(66) : nil).map { RowFormat.Alpha.straight(offset: $0) }
            format = .channels(stride: 4, red: red, green: green, blue: blue, alpha: alpha ?? .none)
        } else {
            throw ColdpressError(
                .unsupported, "Cannot read \(file.name): it is an unusual kind of BMP.",
                hint: "Save it as PNG.")
        }
    }

    func decode() throws -> Pixels {
        guard isRunLengthCoded, case .indexed(let bits, let levels) = format else { return try decodeRows() }
        var runs = try file.held().dropFirst(start)
        var isWhole = false
        let image = size.image { pixels in
            var (x, row) = (0, 0)
            /// Draws `count` pixels, each from the byte that `byte` gives for its position among them.
            func draw(_ count: Int, byte: (Int) -> UInt8) {
                let line = size.row(isTopDown ? row : size.height - 1 - row, of: pixels)
                for step in 0..<max(0, min(count, size.width - x)) {
                    let index =
                        bits == 8 ? byte(step) : byte(step / 2) >> (step.isMultiple(of: 2) ? 4 : 0) & 0x0F
                    line[x + step] = levels[Int(index)]
                }
                x += count
            }
            while !isWhole, let count = runs.popFirst(), let value = runs.popFirst() {
                switch (count, value) {
                case (0, 0): (x, row) = (0, row + 1)
                case (0, 1): row = size.height
                case (0, 2): (x, row) = (x + Int(runs.popFirst() ?? 0), row + Int(runs.popFirst() ?? 0))
                case (0, _):
                    let length = (Int(value) * bits).dividedRoundingUp(by: 16) * 2
                    guard length <= runs.count else { return }
                    draw(Int(value)) { runs[runs.startIndex + $0] }
                    runs.removeFirst(length)
                default: draw(Int(count)) { _ in value }
                }
                isWhole = row >= size.height
            }
        }
        return Pixels(image: image, flaw: isWhole ? nil : Pixels.cutShort)
    }

    private func decodeRows() throws -> Pixels {
        let length = format.byteCount(width: size.width)
        let stride = length.dividedRoundingUp(by: 4) * 4
        var flaw: String?
        let image = try size.image { pixels in
            for index in 0..<size.height {
                let row = try file.read(at: start + index * stride, count: length)
                guard row.count == length else {
                    flaw = Pixels.cutShort
                    return
                }
                let y = isTopDown ? index : size.height - 1 - index
                row.withUnsafeBytes { format.convert($0, to: size.row(y, of: pixels)) }
            }
        }
        return Pixels(image: image, flaw: flaw)
    }
}
