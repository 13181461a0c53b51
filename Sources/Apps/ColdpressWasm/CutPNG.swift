import CZlib

extension Core {
    /// A browser refuses a PNG that lacks its end marker, however much of the picture is there.
    static func mendPNG(file: Bytes, mostPixels: Int) -> Wire.MendPNGAnswer? {
        CutPNG(file, mostPixels: mostPixels)?.mended().map {
            .init(file: $0.file, isCutShort: $0.lacksPixels)
        }
    }
}

/// What there is of a PNG file that ends early.
private struct CutPNG {
    private static let signatureLength = 8
    /// Where each pass of an interlaced picture starts, and its steps.
    private static let passes = [
        (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2),
    ]
    /// By colour type.
    private static let channels = [0: 1, 2: 3, 3: 1, 4: 2, 6: 4]

    /// All that comes before the pixels.
    private var head: [UInt8] = []
    private var packedRows: [UInt8] = []
    /// How many bytes the rows would have if all were there.
    private let rowsLength: Int

    init?(_ file: [UInt8], mostPixels: Int) {
        func number(at offset: Int, bytes: Int) -> Int {
            file.integer(at: offset, bytes: bytes, bigEndian: true) ?? 0
        }
        let (width, height) = (number(at: 16, bytes: 4), number(at: 20, bytes: 4))
        let depth = number(at: 24, bytes: 1)
        guard width > 0, height > 0, width <= min(mostPixels / height, 1 << 20), depth <= 16,
            let channels = Self.channels[number(at: 25, bytes: 1)]
        else { return nil }
        rowsLength = (number(at: 28, bytes: 1) == 1 ? Self.passes : [(0, 0, 1, 1)]).reduce(0) { sum, pass in
            let (left, top, across, down) = pass
            let (columns, rows) = ((width - left + across - 1) / across, (height - top + down - 1) / down)
            return columns == 0 ? sum : sum + rows * (1 + (columns * channels * depth + 7) / 8)
        }
        var rest = file.dropFirst(Self.signatureLength)
        while rest.count > 8 {
            let content = rest.dropFirst(8).prefix(number(at: rest.startIndex, bytes: 4))
            if rest.dropFirst(4).starts(with: "IDAT".utf8) {
                if head.isEmpty { head = Array(file[..<rest.startIndex]) }
                packedRows += content
            }
            rest = rest.dropFirst(12 + content.count)
        }
    }

    /// Rows that are missing are left as zeros.
    func mended() -> (file: [UInt8], lacksPixels: Bool)? {
        let streamSize = Int32(MemoryLayout<z_stream>.size)
        // This fails where the rows are cut short, and still gives all that comes before.
        let (rows, filled) = Self.pass(packedRows, room: rowsLength) { stream in
            guard inflateInit_(stream, ZLIB_VERSION, streamSize) == Z_OK else { return }
            inflate(stream, Z_SYNC_FLUSH)
            inflateEnd(stream)
        }
        guard filled > 0 else { return nil }
        let (packed, length) = Self.pass(rows, room: rowsLength + rowsLength / 8 + 64) { stream in
            guard deflateInit_(stream, 2, ZLIB_VERSION, streamSize) == Z_OK else { return }
            deflate(stream, Z_FINISH)
            deflateEnd(stream)
        }
        return (head + Self.chunk("IDAT", packed[..<length]) + Self.chunk("IEND", []), filled < rowsLength)
    }

    /// Lets zlib work from `input` into so many zeros, and tells how many of those it has filled.
    private static func pass(_ input: [UInt8], room: Int, through work: (z_streamp) -> Void) -> ([UInt8], Int)
    {
        var (stream, output) = (z_stream(), [UInt8](repeating: 0, count: room))
        input.withUnsafeBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                stream.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
                stream.next_out = output.baseAddress
                (stream.avail_in, stream.avail_out) = (uInt(input.count), uInt(room))
                work(&stream)
            }
        }
        return (output, room - Int(stream.avail_out))
    }

    private static func chunk(_ type: String, _ content: ArraySlice<UInt8>) -> [UInt8] {
        func bytes(_ number: UInt32) -> [UInt8] { withUnsafeBytes(of: number.bigEndian) { Array($0) } }
        let body = Array(type.utf8) + content
        return bytes(UInt32(content.count)) + body + bytes(crc32(body[...]))
    }
}
