/// How one row of uncompressed pixels is laid out, and its conversion to grey on white.
enum RowFormat {
    /// Each pixel is an index of 1, 2, 4 or 8 bits, the highest first, into 256 grey levels.
    case indexed(bits: Int, levels: [UInt8])
    /// Each pixel is `stride` bytes, with the top byte of each channel at the given offset.
    case channels(stride: Int, red: Int, green: Int, blue: Int, alpha: Alpha = .none)

    enum Alpha {
        case none
        case straight(offset: Int)
        case premultiplied(offset: Int)
    }

    static let rgb = channels(stride: 3, red: 0, green: 1, blue: 2)
    static let rgba = channels(stride: 4, red: 0, green: 1, blue: 2, alpha: .straight(offset: 3))

    /// Even steps from black at 0 to white at `maximum`, or the other way.
    static func gray(bits: Int, maximum: Int? = nil, zeroIsWhite: Bool = false) -> RowFormat {
        let levels = (0...255).map { UInt8(clamping: $0 * 255 / max(1, maximum ?? (1 << bits - 1))) }
        return .indexed(bits: bits, levels: zeroIsWhite ? levels.map { 255 - $0 } : levels)
    }

    /// The weights of ITU-R BT.601, in 256ths.
    @inline(__always) static func luma(_ red: UInt8, _ green: UInt8, _ blue: UInt8) -> UInt8 {
        UInt8(truncatingIfNeeded: (77 &* Int(red) &+ 150 &* Int(green) &+ 29 &* Int(blue)) >> 8)
    }

    func byteCount(width: Int) -> Int {
        switch self {
        case .indexed(let bits, _): (width * bits + 7) / 8
        case .channels(let stride, _, _, _, _): width * stride
        }
    }

    func convert(_ row: UnsafeRawBufferPointer, to gray: UnsafeMutableBufferPointer<UInt8>) {
        precondition(row.count >= byteCount(width: gray.count))
        switch self {
        case .indexed(8, let levels):
            for x in gray.indices { gray[x] = levels[Int(row[x])] }
        case .indexed(let bits, let levels):
            let mask = 1 << bits - 1
            for x in gray.indices {
                let bit = x &* bits
                gray[x] = levels[Int(row[bit >> 3]) &>> (8 &- bits &- bit & 7) & mask]
            }
        case .channels(let stride, let red, let green, let blue, let alpha):
            for x in gray.indices {
                let start = x &* stride
                let level = Self.luma(row[start &+ red], row[start &+ green], row[start &+ blue])
                gray[x] =
                    switch alpha {
                    case .none: level
                    case .straight(let offset):
                        255 - UInt8(Int(255 - level) * Int(row[start &+ offset]) / 255)
                    case .premultiplied(let offset):
                        UInt8(clamping: Int(level) + 255 - Int(row[start &+ offset]))
                    }
            }
        }
    }

    /// Converts all the rows of a picture, which start `rowBytes` apart.
    func convert(
        _ rows: UnsafeRawBufferPointer, rowBytes: Int, size: PictureSize,
        to pixels: UnsafeMutableBufferPointer<UInt8>
    ) {
        for y in 0..<size.height {
            convert(UnsafeRawBufferPointer(rebasing: rows[(y * rowBytes)...]), to: size.row(y, of: pixels))
        }
    }
}
