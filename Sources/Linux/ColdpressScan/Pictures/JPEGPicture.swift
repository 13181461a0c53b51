import CTurboJPEG

/// A JPEG file, decoded by libjpeg-turbo straight to grey. This type alone touches that library.
final class JPEGPicture: Picture {
    let size: PictureSize
    let orientation: Orientation
    let workingBytes: Int

    private let name: String
    private let bytes: [UInt8]
    private let isCMYK: Bool

    init(_ file: SourceBytes) throws {
        (name, bytes) = (file.name, try file.held())
        let header = Header(bytes)
        guard let frame = header.frame else {
            throw ColdpressError.damaged(name, format: "JPEG", reason: "it ends before the picture begins")
        }
        size = try PictureSize(width: frame.width, height: frame.height, name: name)
        orientation = header.orientation
        isCMYK = frame.components == 4
        // A progressive file keeps two bytes for every sample until its last scan.
        let coefficients = frame.isProgressive ? 2 * frame.components : 0
        workingBytes = bytes.count + size.pixels * (coefficients + (isCMYK ? 4 : 0))
    }

    func decode() throws -> Pixels {
        var flaw: String?
        let image = try size.image { pixels in
            guard isCMYK else {
                flaw = try decompress(as: TJPF_GRAY, into: pixels)
                return
            }
            // The inks are stored inverted, so the first three are as red, green and blue before black.
            var inks = [UInt8](repeating: .max, count: 4 * size.pixels)
            flaw = try inks.withUnsafeMutableBufferPointer { try decompress(as: TJPF_CMYK, into: $0) }
            for index in pixels.indices {
                let level = RowFormat.luma(inks[4 * index], inks[4 * index + 1], inks[4 * index + 2])
                pixels[index] = UInt8(Int(level) * Int(inks[4 * index + 3]) / 255)
            }
        }
        return Pixels(image: image, flaw: flaw)
    }

    /// Returns what was wrong if pixels were lost.
    private func decompress(as format: TJPF, into output: UnsafeMutableBufferPointer<UInt8>) throws -> String?
    {
        guard let warning = try decompress(bytes, as: format, into: output) else { return nil }
        let isCutShort = warning.contains("remature end")
        // A fatal error after a warning is reported as that warning, and leaves the picture blank.
        guard output.allSatisfy({ $0 == .max }) else {
            // Some cameras pad a sound picture before its end marker.
            let isCorrupt = warning.hasPrefix("Corrupt JPEG data") && !warning.hasSuffix("before marker 0xd9")
            return isCutShort ? Pixels.cutShort : isCorrupt ? warning : nil
        }
        // A progressive file that ends amid a table or a scan's header is whole up to that segment.
        let segment = bytes.indices.dropLast().last {
            bytes[$0] == 0xFF && [0xC4, 0xDA].contains(bytes[$0 + 1])
        }
        if let segment { _ = try? decompress(Array(bytes[..<segment]), as: format, into: output) }
        return isCutShort ? Pixels.cutShort : warning
    }

    /// Returns the library's first warning. It never writes more than `size` pixels.
    private func decompress(_ bytes: [UInt8], as format: TJPF, into output: UnsafeMutableBufferPointer<UInt8>)
        throws -> String?
    {
        guard let handle = tjInitDecompress() else {
            throw ColdpressError.damaged(name, format: "JPEG", reason: "memory ran out")
        }
        defer { tjDestroy(handle) }
        let status = tjDecompress2(
            handle, bytes, UInt(bytes.count), output.baseAddress, Int32(size.width), 0, Int32(size.height),
            format.rawValue, TJFLAG_LIMITSCANS)
        guard status != 0 else { return nil }
        let complaint = String(cString: tjGetErrorStr2(handle))
        guard tjGetErrorCode(handle) == TJERR_WARNING.rawValue else {
            throw ColdpressError.damaged(name, format: "JPEG", reason: complaint)
        }
        return complaint
    }

    /// What the segments before the first scan say.
    private struct Header {
        var frame: (width: Int, height: Int, components: Int, isProgressive: Bool)?
        var orientation = Orientation.upright

        init(_ bytes: [UInt8]) {
            let exif = Array("Exif\0\0".utf8)
            var offset = 2
            while frame == nil, let length = bytes.integer(at: offset + 2, bytes: 2, bigEndian: true) {
                let marker = bytes[offset + 1]
                guard bytes[offset] == 0xFF, (0xC0...0xFE).contains(marker), !(0xD0...0xD9).contains(marker)
                else {
                    offset += 1
                    continue
                }
                let body = bytes.dropFirst(offset + 4).prefix(max(0, length - 2))
                if marker == 0xE1, body.starts(with: exif) {
                    orientation = Orientation(exif: Array(body.dropFirst(exif.count)))
                } else if marker <= 0xCF, ![0xC4, 0xC8, 0xCC].contains(marker), body.count >= 6 {
                    let field = body.prefix(6).map(Int.init)
                    frame = (field[3] << 8 | field[4], field[1] << 8 | field[2], field[5], marker & 3 == 2)
                }
                offset += 2 + length
            }
        }
    }
}
