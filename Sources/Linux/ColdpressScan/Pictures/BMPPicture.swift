internal import CGdkPixbuf

let libpixbuf = load_pixbuf_functions()

/// A Windows or OS/2 bitmap.
struct BMPPicture: Picture {
    let size: PictureSize
    private let file: SourceBytes
    /// The length that it must have, unless its rows are run-length coded. The library does not tell of one that is cut short.
    private let length: Int?

    var workingBytes: Int { file.count + 4 * size.pixels }

    /// The size is read here, because the library sets memory aside for the pixels as soon as it knows it.
    init(_ file: SourceBytes) throws {
        let head = try file.read(at: 0, count: 34)
        func field(_ offset: Int, _ bytes: Int) -> Int {
            Int(Int32(truncatingIfNeeded: head.integer(at: offset, bytes: bytes, bigEndian: false) ?? 0))
        }
        let width = field(14, 4) == 12 ? 2 : 4
        size = try PictureSize(
            width: field(18, width), height: abs(field(18 + width, width)), name: file.name)
        self.file = file
        let isCoded = width == 4 && [1, 2].contains(field(30, 4))
        length =
            isCoded
            ? nil
            : field(10, 4) + (size.width * field(20 + 2 * width, 2)).dividedRoundingUp(by: 32) * 4
                * size.height
    }

    func decode() throws -> Pixels {
        let bytes = try file.held()
        let damaged = ColdpressError.damaged(file.name, format: "BMP", reason: .damagedOrUnusual)
        guard let loader = libpixbuf.loader_new_with_type("bmp", nil) else { throw damaged }
        defer { libpixbuf.object_unref(loader) }
        let isTaken = libpixbuf.loader_write(loader, bytes, gsize(bytes.count), nil) != 0
        let isWhole = libpixbuf.loader_close(loader, nil) != 0 && isTaken
        guard let picture = libpixbuf.loader_get_pixbuf(loader), libpixbuf.get_width(picture) == size.width,
            libpixbuf.get_height(picture) == size.height
        else { throw damaged }

        let rows = UnsafeRawBufferPointer(
            start: libpixbuf.read_pixels(picture), count: Int(libpixbuf.get_byte_length(picture)))
        let format = libpixbuf.get_has_alpha(picture) != 0 ? RowFormat.rgba : .rgb
        let image = size.image {
            format.convert(rows, rowBytes: Int(libpixbuf.get_rowstride(picture)), size: size, to: $0)
        }
        let hasEnd = length.map { bytes.count >= $0 } ?? (bytes.suffix(4).contains([0, 1]))
        return Pixels(image: image, flaw: isWhole && hasEnd ? nil : String.endsTooEarly)
    }
}
