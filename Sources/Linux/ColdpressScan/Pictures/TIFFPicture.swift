import CTIFF

/// One page of a TIFF file.
struct TIFFPicture: Picture {
    let size: PictureSize
    let orientation: Orientation
    let workingBytes: Int

    private let file: SourceBytes
    private let tiff: TIFFHandle
    /// Set for what scanners write, which is read by rows or tiles. The rest goes through RGBA, in bands.
    private let format: RowFormat?
    private let bandHeight: Int

    /// Where each page's directory starts. Thumbnails are not pages. A last nil is a page that is announced and
    /// cannot be found, as in a file that ends early.
    static func pageOffsets(in file: SourceBytes) throws -> [UInt64?] {
        let first = try TIFFDirectory.first(in: file)
        guard try first?.isRawPhoto() != true else { throw UnreadKind.rawPhoto.refusal(of: file.name) }
        let tiff = try TIFFHandle(file)
        let start = TIFFCurrentDirOffset(tiff.pointer)
        // A file that begins with a thumbnail may keep the picture itself under that.
        let under = first?.isThumbnail == true ? try first?.children() ?? [] : []
        var offsets: [UInt64?] = under.filter { !$0.isThumbnail }.map { UInt64($0.offset) }
        for _ in 0..<ScanLimits.pages {
            let isThumbnail = tiff.field(TIFFTAG_SUBFILETYPE, UInt32.self) & Int(FILETYPE_REDUCEDIMAGE) != 0
            if !isThumbnail { offsets.append(TIFFCurrentDirOffset(tiff.pointer)) }
            let isLast = TIFFLastDirectory(tiff.pointer) != 0
            guard !isLast, TIFFReadDirectory(tiff.pointer) != 0 else {
                return (offsets.isEmpty ? [start] : offsets) + (isLast ? [] : [nil])
            }
        }
        throw ColdpressError.tooManyPages(file.name)
    }

    init(_ file: SourceBytes, pageOffset: UInt64?) throws {
        guard let pageOffset else {
            throw ColdpressError.damaged(file.name, format: "TIFF", reason: .lastPagesLost)
        }
        (self.file, tiff) = (file, try TIFFHandle(file))
        guard TIFFSetSubDirectory(tiff.pointer, pageOffset) != 0 else { throw tiff.failure }
        size = try PictureSize(
            width: tiff.field(TIFFTAG_IMAGEWIDTH, UInt32.self),
            height: tiff.field(TIFFTAG_IMAGELENGTH, UInt32.self),
            name: file.name)
        orientation = Orientation(tiff.field(TIFFTAG_ORIENTATION, UInt16.self))
        let isTiled = TIFFIsTiled(tiff.pointer) != 0
        format = Self.rowFormat(of: tiff)
        let rows = tiff.field(isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, UInt32.self)
        bandHeight = max(1, min(rows, size.height))
        // libtiff holds a whole compressed strip; through RGBA, the decoded strip and its colours too.
        let strip = file.count / size.height * bandHeight
        workingBytes = strip + (format == nil ? 8 * size.width * bandHeight : 0)
    }

    private static func rowFormat(of tiff: TIFFHandle) -> RowFormat? {
        let bits = tiff.field(TIFFTAG_BITSPERSAMPLE, UInt16.self)
        let samples = tiff.field(TIFFTAG_SAMPLESPERPIXEL, UInt16.self)
        guard samples == 1 || tiff.field(TIFFTAG_PLANARCONFIG, UInt16.self) == PLANARCONFIG_CONTIG,
            // These decode whole strips only.
            ![COMPRESSION_JBIG, COMPRESSION_OJPEG].contains(
                Int32(tiff.field(TIFFTAG_COMPRESSION, UInt16.self)))
        else { return nil }
        // Wide samples come in the processor's byte order.
        let (width, top) = (bits / 8, bits == 16 && 1.littleEndian == 1 ? 1 : 0)
        let stride = width * samples
        switch (Int32(tiff.field(TIFFTAG_PHOTOMETRIC, UInt16.self)), samples, bits) {
        case (PHOTOMETRIC_MINISWHITE, 1, 1), (PHOTOMETRIC_MINISWHITE, 1, 8):
            return .gray(bits: bits, zeroIsWhite: true)
        case (PHOTOMETRIC_MINISBLACK, 1, 1), (PHOTOMETRIC_MINISBLACK, 1, 8): return .gray(bits: bits)
        case (PHOTOMETRIC_MINISBLACK, 1, 16):
            return .channels(stride: stride, red: top, green: top, blue: top)
        case (PHOTOMETRIC_MINISBLACK, 2, 8):
            return .channels(stride: 2, red: 0, green: 0, blue: 0, alpha: .straight(offset: 1))
        case (PHOTOMETRIC_RGB, 3, 8), (PHOTOMETRIC_RGB, 3, 16):
            return .channels(stride: stride, red: top, green: width + top, blue: 2 * width + top)
        default: return nil
        }
    }

    func decode() throws -> Pixels {
        var isWhole = false
        let image = try size.image { pixels in
            let read = TIFFIsTiled(tiff.pointer) != 0 ? readTiles : readRows
            isWhole = try format.map { try read($0, pixels) } ?? readBands(into: pixels)
        }
        if !isWhole, let pixels = try? wrappedJPEG()?.decode() { return pixels }
        return Pixels(image: image, flaw: isWhole ? nil : String.damagedOrShort)
    }

    /// Some copiers put a whole JPEG in one strip, under tags that contradict it and make libtiff give up.
    private func wrappedJPEG() throws -> JPEGPicture? {
        let (start, count) = (TIFFGetStrileOffset(tiff.pointer, 0), TIFFGetStrileByteCount(tiff.pointer, 0))
        guard start < file.count, case .jpeg = FileKind(head: try file.read(at: Int(start), count: 3)) else {
            return nil
        }
        let bytes = try file.read(
            at: Int(start), count: min(Int(clamping: count), file.count, ScanLimits.heldBytes))
        let jpeg = try JPEGPicture(SourceBytes(bytes, name: file.name))
        return jpeg.size == size ? jpeg : nil
    }

    private func readRows(_ format: RowFormat, into pixels: UnsafeMutableBufferPointer<UInt8>) throws -> Bool
    {
        let length = format.byteCount(width: size.width)
        guard TIFFScanlineSize(tiff.pointer) == length else { throw tiff.failure }
        var row = [UInt8](repeating: 0, count: length)
        var isWhole = true
        // Each strip is coded on its own, so damage costs only the rest of one.
        for top in stride(from: 0, to: size.height, by: bandHeight) {
            for y in top..<min(top + bandHeight, size.height) {
                guard TIFFReadScanline(tiff.pointer, &row, UInt32(y), 0) > 0 else {
                    isWhole = false
                    break
                }
                row.withUnsafeBytes { format.convert($0, to: size.row(y, of: pixels)) }
            }
        }
        return isWhole
    }

    /// libtiff's way through RGBA garbles the last column of 16-bit tiles, and refuses some uncompressed ones.
    private func readTiles(_ format: RowFormat, into pixels: UnsafeMutableBufferPointer<UInt8>) throws -> Bool
    {
        let (width, height) = (
            tiff.field(TIFFTAG_TILEWIDTH, UInt32.self), tiff.field(TIFFTAG_TILELENGTH, UInt32.self)
        )
        // A tile may reach past a small picture, but is no reason to take more memory than this.
        let mostPixels = max(4 * size.pixels, 1 << 22)
        guard width > 0, height > 0, width <= mostPixels / height else { throw tiff.failure }
        let rowBytes = format.byteCount(width: width)
        guard TIFFTileSize(tiff.pointer) == rowBytes * height else { throw tiff.failure }
        var tile = [UInt8](repeating: 0, count: rowBytes * height)
        for top in stride(from: 0, to: size.height, by: height) {
            for left in stride(from: 0, to: size.width, by: width) {
                guard TIFFReadTile(tiff.pointer, &tile, UInt32(left), UInt32(top), 0, 0) >= 0 else {
                    return false
                }
                for y in 0..<min(height, size.height - top) {
                    let part = size.row(top + y, of: pixels).dropFirst(left).prefix(width)
                    tile[(y * rowBytes)...].withUnsafeBytes { format.convert($0, to: .init(rebasing: part)) }
                }
            }
        }
        return true
    }

    private func readBands(into pixels: UnsafeMutableBufferPointer<UInt8>) throws -> Bool {
        var reader = TIFFRGBAImage()
        var message = [CChar](repeating: 0, count: 1024)
        guard TIFFRGBAImageBegin(&reader, tiff.pointer, 1, &message) != 0 else { throw tiff.failure }
        defer { TIFFRGBAImageEnd(&reader) }
        reader.req_orientation = reader.orientation  // Leaves the rows as they are stored.
        let format = RowFormat.channels(
            stride: 4, red: 0, green: 1, blue: 2, alpha: .premultiplied(offset: 3))
        var band = [UInt32](repeating: .max, count: size.width * bandHeight)
        for top in stride(from: 0, to: size.height, by: bandHeight) {
            let height = min(bandHeight, size.height - top)
            reader.row_offset = Int32(top)
            guard TIFFRGBAImageGet(&reader, &band, UInt32(size.width), UInt32(height)) != 0 else {
                return false
            }
            for y in 0..<height {
                band[(y * size.width)...].withUnsafeBytes {
                    format.convert($0, to: size.row(top + y, of: pixels))
                }
            }
        }
        return true
    }
}
