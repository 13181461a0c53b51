import CWebP

/// A WebP file. This type alone touches libwebp.
struct WebPPicture: Picture {
    let size: PictureSize
    private let name: String
    private let bytes: [UInt8]
    private let hasAlpha: Bool

    /// Four bytes a pixel of colour, and as many again inside the lossless decoder.
    var workingBytes: Int { bytes.count + 8 * size.pixels }

    init(_ file: SourceBytes) throws {
        (name, bytes) = (file.name, try file.held())
        var features = WebPBitstreamFeatures()
        guard WebPGetFeatures(bytes, bytes.count, &features) == VP8_STATUS_OK else {
            throw ColdpressError.damaged(name, format: "WebP", reason: .headerDamaged)
        }
        guard features.has_animation == 0 else {
            throw ColdpressError(.unsupported, .animatedWebP(name: name))
        }
        size = try PictureSize(width: features.width, height: features.height, name: name)
        hasAlpha = features.has_alpha != 0
    }

    func decode() throws -> Pixels {
        let format = hasAlpha ? RowFormat.rgba : .rgb
        let rowBytes = format.byteCount(width: size.width)
        var colours = [UInt8](repeating: .max, count: rowBytes * size.height)
        // Only the incremental decoder gives the rows of a file that ends early.
        let isWhole = colours.withUnsafeMutableBufferPointer { colours in
            let mode = hasAlpha ? MODE_RGBA : MODE_RGB
            guard let decoder = WebPINewRGB(mode, colours.baseAddress, colours.count, Int32(rowBytes)) else {
                return false
            }
            defer { WebPIDelete(decoder) }
            return WebPIUpdate(decoder, bytes, bytes.count) == VP8_STATUS_OK
        }
        let image = size.image { pixels in
            colours.withUnsafeBytes { format.convert($0, rowBytes: rowBytes, size: size, to: pixels) }
        }
        return Pixels(image: image, flaw: isWhole ? nil : String.damagedOrShort)
    }
}
