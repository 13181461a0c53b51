import CPNGSimplified
import Glibc

/// A PNG file, decoded by libpng a row at a time. In this module, this type alone touches that library.
struct PNGPicture: Picture {
    let size: PictureSize
    private let file: SourceBytes
    /// Whether it has 16 bits a sample and is interlaced. libpng garbles those when it narrows them to 8.
    private let staysWide: Bool
    private let header: [UInt8]

    var workingBytes: Int { staysWide ? 4 * size.pixels : 0 }

    init(_ file: SourceBytes) throws {
        header = try file.read(at: 0, count: OwnPNG.headerBytes)
        guard let width = header.integer(at: 16, bytes: 4, bigEndian: true),
            let height = header.integer(at: 20, bytes: 4, bigEndian: true),
            header[12..<16].elementsEqual("IHDR".utf8)
        else { throw ColdpressError.damaged(file.name, format: "PNG", reason: .hasNoHeader) }
        size = try PictureSize(width: width, height: height, name: file.name)
        self.file = file
        staysWide = header.count >= 29 && header[24] == 16 && header[28] == 1
    }

    func isOwnFile(_ image: GrayImage, codes: [FoundCode]) -> Bool {
        OwnPNG.recognises(header: header, image: image, codes: codes)
    }

    func decode() throws -> Pixels { try file.withStream(decode) }

    private func decode(_ stream: UnsafeMutablePointer<FILE>) throws -> Pixels {
        try Self.withImage { png in
            guard png_image_begin_read_from_stdio(png, stream) != 0, png.pointee.width == size.width,
                png.pointee.height == size.height
            else {
                throw ColdpressError.damaged(file.name, format: "PNG", reason: .damagedOrShort)
            }
            png.pointee.format = png_format_gray
            png.pointee.flags |= png_flag_16bit_srgb
            var white = png_color(red: .max, green: .max, blue: .max)
            var isWhole = false
            let image = size.image {
                isWhole =
                    staysWide
                    ? Self.finishWide(png, into: $0)
                    : png_image_finish_read(png, &white, $0.baseAddress, 0, nil) != 0
            }
            return Pixels(
                image: image,
                flaw: isWhole ? nil : feof(stream) != 0 ? String.endsTooEarly : String.dataCorrupt)
        }
    }

    /// Reads linear, premultiplied grey and alpha, and puts that on white.
    private static func finishWide(_ png: png_imagep, into pixels: UnsafeMutableBufferPointer<UInt8>) -> Bool
    {
        png.pointee.format = UInt32(PNG_FORMAT_FLAG_LINEAR | PNG_FORMAT_FLAG_ALPHA)
        var samples = [UInt16](repeating: 0, count: 2 * pixels.count)
        let isWhole = png_image_finish_read(png, nil, &samples, 0, nil) != 0
        let gamma = 2.2
        let levels = (0...UInt16.max).map { UInt8((255 * pow(Double($0) / 65535, 1 / gamma)).rounded()) }
        for index in pixels.indices {
            pixels[index] = levels[min(65535, Int(samples[2 * index]) + 65535 - Int(samples[2 * index + 1]))]
        }
        return isWhole
    }

    /// A PNG file of `rgb`, which has three bytes for each pixel.
    static func encode(rgb: [UInt8], width: Int, height: Int) throws -> [UInt8] {
        precondition(rgb.count == 3 * width * height)
        return try withImage { png in
            (png.pointee.width, png.pointee.height) = (UInt32(width), UInt32(height))
            (png.pointee.format, png.pointee.flags) = (png_format_rgb, png_flag_fast)
            var count = 2 * rgb.count + 1024  // More than PNG needs even for noise.
            var bytes = [UInt8](repeating: 0, count: count)
            guard png_image_write_to_memory(png, &bytes, &count, 0, rgb, 0, nil) != 0 else {
                throw ColdpressError(.system, .pngNotMade(png: complaint(png)))
            }
            return Array(bytes.prefix(count))
        }
    }

    /// libpng keeps the structure's address between calls, so it must not move.
    private static func withImage<Result>(_ body: (png_imagep) throws -> Result) rethrows -> Result {
        var png = png_image()
        png.version = UInt32(PNG_IMAGE_VERSION)
        return try withUnsafeMutablePointer(to: &png) { png in
            defer { png_image_free(png) }
            return try body(png)
        }
    }

    private static func complaint(_ png: png_imagep) -> String {
        withUnsafeBytes(of: png.pointee.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    }
}
