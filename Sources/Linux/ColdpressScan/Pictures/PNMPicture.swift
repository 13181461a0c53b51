/// A Netpbm file (PBM, PGM or PPM, raw or plain), as `scanimage` and `pdftoppm` write them.
struct PNMPicture: Picture {
    let size: PictureSize
    private let file: SourceBytes
    private let header: Header

    private struct Header {
        let isPlain: Bool
        let isBilevel: Bool
        let channels: Int
        let width: Int
        let height: Int
        let maximum: Int
        /// The offset of the first pixel.
        let start: Int

        init?(_ head: [UInt8]) {
            guard head.count > 2, head[0] == UInt8(ascii: "P"), (0x31...0x36).contains(head[1]),
                head[2] <= 0x20
            else { return nil }
            let kind = Int(head[1] - 0x30)
            (isPlain, isBilevel, channels) = (kind <= 3, kind % 3 == 1, kind % 3 == 0 ? 3 : 1)
            var numbers = Numbers(chunk: head, position: 2)
            guard let width = numbers.next(), let height = numbers.next(),
                let maximum = isBilevel ? 1 : numbers.next(), (1...0xFFFF).contains(maximum)
            else { return nil }
            (self.width, self.height, self.maximum, start) = (width, height, maximum, numbers.position)
        }
    }

    /// Decimal numbers between white space and comments. Each takes the byte after it too.
    private struct Numbers {
        var chunk: [UInt8] = []
        var position = 0
        var refill: () -> [UInt8] = { [] }

        /// Nil at the end, or at anything else. Plain PBM needs no space between its `singleDigits`.
        mutating func next(singleDigits: Bool = false) -> Int? {
            var value: Int?
            var isInComment = false
            while let byte = nextByte() {
                if isInComment || (byte == UInt8(ascii: "#") && value == nil) {
                    isInComment = byte != 0x0A && byte != 0x0D
                } else if (0x30...0x39).contains(byte) {
                    value = min(1 << 40, (value ?? 0) * 10 + Int(byte - 0x30))
                    if singleDigits { break }
                } else if byte > 0x20 {
                    return nil
                } else if value != nil {
                    break
                }
            }
            return value
        }

        private mutating func nextByte() -> UInt8? {
            if position == chunk.count { (chunk, position) = (refill(), 0) }
            guard position < chunk.count else { return nil }
            position += 1
            return chunk[position - 1]
        }
    }

    static func recognises(_ head: [UInt8]) -> Bool { Header(head) != nil }

    /// The bytes of the picture that begins with `head`. Nil for a plain one, whose length is not known.
    static func length(head: [UInt8]) -> Int? {
        guard let header = Header(head), !header.isPlain,
            let size = try? PictureSize(width: header.width, height: header.height, name: "")
        else { return nil }
        let samples = header.isBilevel ? size.width.dividedRoundingUp(by: 8) : size.width * header.channels
        return header.start + size.height * samples * (header.maximum > 255 ? 2 : 1)
    }

    init(_ file: SourceBytes) throws {
        guard let header = Header(try file.read(at: 0, count: Content.headBytes)) else {
            throw ColdpressError.damaged(file.name, format: "PNM", reason: "its header is damaged")
        }
        size = try PictureSize(width: header.width, height: header.height, name: file.name)
        (self.file, self.header) = (file, header)
    }

    func decode() throws -> Pixels {
        var isWhole = true
        let image = try size.image { pixels in
            if header.isPlain {
                isWhole = readPlain(into: pixels)
            } else if header.channels == 1, header.maximum == 255 {
                isWhole = try file.read(at: header.start, into: .init(pixels)) == pixels.count
            } else {
                isWhole = try readRaw(into: pixels)
            }
        }
        return Pixels(image: image, flaw: isWhole ? nil : Pixels.cutShort)
    }

    private func readRaw(into pixels: UnsafeMutableBufferPointer<UInt8>) throws -> Bool {
        let format =
            header.isBilevel
            ? RowFormat.gray(bits: 1, zeroIsWhite: true) : header.channels == 3 ? .rgb : .gray(bits: 8)
        let sampleBytes = header.maximum > 255 ? 2 : 1
        let length = format.byteCount(width: size.width) * sampleBytes
        let levels = (0..<(1 << (8 * sampleBytes))).map(level)
        for y in 0..<size.height {
            var row = try file.read(at: header.start + y * length, count: length)
            guard row.count == length else { return false }
            if !header.isBilevel, header.maximum != 255 {
                for index in 0..<(length / sampleBytes) {
                    let sample =
                        sampleBytes == 1
                        ? Int(row[index]) : Int(row[2 * index]) << 8 | Int(row[2 * index + 1])
                    row[index] = levels[sample]
                }
            }
            row.withUnsafeBytes { format.convert($0, to: size.row(y, of: pixels)) }
        }
        return true
    }

    private func readPlain(into pixels: UnsafeMutableBufferPointer<UInt8>) -> Bool {
        var offset = header.start
        var numbers = Numbers(refill: {
            let chunk = (try? file.read(at: offset, count: 1 << 16)) ?? []
            offset += chunk.count
            return chunk
        })
        for index in pixels.indices {
            guard let first = numbers.next(singleDigits: header.isBilevel).map(level) else { return false }
            if header.channels == 3 {
                guard let green = numbers.next(), let blue = numbers.next() else { return false }
                pixels[index] = RowFormat.luma(first, level(green), level(blue))
            } else {
                pixels[index] = header.isBilevel ? 255 - first : first
            }
        }
        return true
    }

    private func level(_ sample: Int) -> UInt8 { UInt8(clamping: sample * 255 / header.maximum) }
}
