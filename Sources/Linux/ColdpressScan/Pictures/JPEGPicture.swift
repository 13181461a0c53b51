import CTurboJPEG

/// A JPEG file, decoded by libjpeg-turbo straight to grey. This type alone touches that library.
final class JPEGPicture: Picture {

    let size: PictureSize
    let orientation: Orientation
    let workingBytes: Int

    private let name: String
    private let bytes: [UInt8]
    private let isCMYK: Bool
    private let hasEndMarker: Bool

    init(_ file: SourceBytes) throws {
        var bytes = try file.held()
        let layout = JPEGLayout(bytes, limit: bytes.count)
        guard let frame = layout.frame, let height = layout.mendHeight(in: &bytes) else {
            throw ColdpressError.damaged(file.name, format: "JPEG", reason: .endsBeforePicture)
        }
        guard frame.isOrdinary else { throw UnreadKind.unusualJPEG.refusal(of: file.name) }
        layout.dropColour(in: &bytes)
        (name, self.bytes) = (file.name, bytes)
        size = try PictureSize(width: frame.width, height: height, name: name)
        (orientation, hasEndMarker) = (layout.orientation, layout.isClosed)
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
        let isCutShort = !hasEndMarker || warning.contains("remature end")
        // A fatal error after a warning is reported as that warning, and leaves the picture blank.
        guard output.allSatisfy({ $0 == .max }) else {
            // Some cameras pad a sound picture before its end marker.
            let isCorrupt = warning.hasPrefix("Corrupt JPEG data") && !warning.hasSuffix("before marker 0xd9")
            return isCutShort ? String.endsTooEarly : isCorrupt ? .dataCorrupt : nil
        }
        // A progressive file that ends amid a table or a scan's header is whole up to that segment.
        let segment = bytes.indices.dropLast().last {
            bytes[$0] == 0xFF && [0xC4, 0xDA].contains(bytes[$0 + 1])
        }
        if let segment { _ = try? decompress(Array(bytes[..<segment]), as: format, into: output) }
        return isCutShort ? String.endsTooEarly : .dataCorrupt
    }

    /// Returns the library's first warning. It never writes more than `size` pixels.
    private func decompress(_ bytes: [UInt8], as format: TJPF, into output: UnsafeMutableBufferPointer<UInt8>)
        throws -> String?
    {
        guard let handle = tjInitDecompress() else {
            throw ColdpressError.damaged(name, format: "JPEG", reason: .memoryRanOut)
        }
        defer { tjDestroy(handle) }
        let status = tjDecompress2(
            handle, bytes, UInt(bytes.count), output.baseAddress, Int32(size.width), 0, Int32(size.height),
            format.rawValue, TJFLAG_LIMITSCANS)
        guard status != 0 else { return nil }
        let complaint = String(cString: tjGetErrorStr2(handle))
        guard tjGetErrorCode(handle) == TJERR_WARNING.rawValue else {
            throw ColdpressError.damaged(name, format: "JPEG", reason: .damagedOrShort)
        }
        return complaint
    }
}
