/// A Netpbm file (PBM, PGM or PPM, raw or plain), as `scanimage` and `pdftoppm` write them.
struct PNMPicture: Picture {
    let size: PictureSize
    private let file: SourceBytes
    private let header: PNMHeader

    /// The bytes of the picture that begins with `head`. Nil for a plain one, whose length is not known.
    static func length(head: [UInt8]) -> Int? {
        guard let header = PNMHeader(head), !header.isPlain,
            let size = try? PictureSize(width: header.width, height: header.height, name: "")
        else { return nil }
        let samples = header.isBilevel ? size.width.dividedRoundingUp(by: 8) : size.width * header.channels
        return header.start + size.height * samples * (header.maximum > 255 ? 2 : 1)
    }

    init(_ file: SourceBytes) throws {
        guard let header = PNMHeader(try file.read(at: 0, count: FileKind.headBytes)) else {
            throw ColdpressError.damaged(file.name, format: "PNM", reason: .headerDamaged)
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
        return Pixels(image: image, flaw: isWhole ? nil : String.endsTooEarly)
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
        var numbers = PNMNumbers(refill: {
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
