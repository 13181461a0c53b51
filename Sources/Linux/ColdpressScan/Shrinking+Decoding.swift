internal import CGdkPixbuf
import CTurboJPEG

// The program's codecs for reduced copies: Poppler for a PDF, gdk-pixbuf for a picture, and TurboJPEG.
extension Document {
    /// The document as a reduced copy, or else as it is. The remark says which, unless it is no scan or photo at all.
    package func reduced() throws -> (document: Document, remark: String?) {
        guard kind == .file, Shrinking.original(head: Array(bytes.prefix(FileKind.headBytes))) != nil else {
            return (self, nil)
        }
        do {
            let copy = try Shrinking.copy(of: bytes)
            let reduced = Document(
                bytes: copy, kind: .file, title: isTitledByName ? nil : title,
                path: ReducedCopy.path(of: copy, from: restorePath), mode: mode, modifiedAt: modifiedAt)
            return (
                reduced,
                .reducedFromTo(path: restorePath, to: copy.count.byteSize, from: bytes.count.byteSize)
            )
        } catch let error as ColdpressError where [.unsupported, .damaged].contains(error.kind) {
            return (
                self,
                .staysExactBecause(
                    path: restorePath, reason: error.kind == .damaged ? .cannotBeDecoded : error.message)
            )
        }
    }
}

extension Shrinking {
    fileprivate static func copy(of bytes: [UInt8]) throws -> [UInt8] {
        var shrinking = try Shrinking(bytes)
        guard shrinking.original == .pdf else {
            try shrinking.encode(Plate(decoding: bytes), points: nil)
            return try shrinking.copy()
        }
        let file = try SourceBytes(bytes, name: "the PDF").asFile()
        let pages = try PDFPage.all(in: file)
        let text = try PDFPage.output(of: "pdftotext", [], file, then: ["-"]).held()
        try shrinking.check(
            pageCount: pages.count, text: String(decoding: text, as: UTF8.self),
            hasExtras: PDFPage.hasAttachments(file) || PDFPage.hasAnnotations(file))
        for page in pages {
            try Task.checkCancellation()
            let options = [
                "-f", "\(page.number)", "-l", "\(page.number)", "-cropbox", "-scale-to", "\(finestSide)",
            ]
            let drawn = try PDFPage.output(of: "pdftoppm", options, file).held()
            try shrinking.encode(Plate(decoding: drawn), points: 72 * max(page.width, page.height))
        }
        return try shrinking.copy()
    }

    private mutating func encode(_ page: Plate, points: Double?) throws {
        var request = add(page, points: points)
        while let (plate, quality) = request { request = take(jpeg: try plate.jpeg(quality: quality)) }
    }
}

extension Plate {
    /// Upright, and on white where it is transparent.
    fileprivate init(decoding file: [UInt8]) throws {
        if let header = PNMHeader(Array(file.prefix(FileKind.headBytes))), !header.isPlain,
            header.channels == 3, header.maximum == 255
        {
            let bytes = Array(file.dropFirst(header.start))
            guard !bytes.isEmpty, bytes.count == 3 * header.width * header.height else {
                throw ColdpressError.staysExact(.cannotBeDecoded)
            }
            self.init(width: header.width, height: header.height, bytes: bytes)
            return
        }
        guard let loader = libpixbuf.loader_new() else { throw ColdpressError.staysExact(.cannotBeDecoded) }
        defer { libpixbuf.object_unref(loader) }
        let isTaken = libpixbuf.loader_write(loader, file, gsize(file.count), nil) != 0
        guard libpixbuf.loader_close(loader, nil) != 0, isTaken,
            let stored = libpixbuf.loader_get_pixbuf(loader),
            let picture = libpixbuf.apply_embedded_orientation(stored)
        else { throw ColdpressError.staysExact(.cannotBeDecoded) }
        defer { libpixbuf.object_unref(UnsafeMutableRawPointer(picture)) }
        let (width, height) = (Int(libpixbuf.get_width(picture)), Int(libpixbuf.get_height(picture)))
        let (step, rowBytes) = (Int(libpixbuf.get_n_channels(picture)), Int(libpixbuf.get_rowstride(picture)))
        let pixels = UnsafeBufferPointer(
            start: libpixbuf.read_pixels(picture), count: Int(libpixbuf.get_byte_length(picture)))
        var bytes: [UInt8] = []
        bytes.reserveCapacity(3 * width * height)
        for row in 0..<height {
            for at in stride(from: row * rowBytes, to: row * rowBytes + width * step, by: step) {
                let alpha = step == 4 ? Int(pixels[at + 3]) : 255
                for channel in 0..<3 {
                    bytes.append(255 - UInt8(Int(255 - pixels[at + channel]) * alpha / 255))
                }
            }
        }
        self.init(width: width, height: height, bytes: bytes)
    }

    /// Progressive, which is the smallest.
    fileprivate func jpeg(quality: Int) throws -> [UInt8] {
        let encoder = tjInitCompress()
        var (output, count): (UnsafeMutablePointer<UInt8>?, UInt) = (nil, 0)
        defer {
            tjFree(output)
            tjDestroy(encoder)
        }
        let status = tjCompress2(
            encoder, bytes, Int32(width), 0, Int32(height), TJPF_RGB.rawValue, &output, &count,
            Int32(TJSAMP_420.rawValue),
            Int32(quality), TJFLAG_PROGRESSIVE)
        guard status == 0 else { throw ColdpressError.staysExact(.cannotBeDecoded) }
        return Array(UnsafeBufferPointer(start: output, count: Int(count)))
    }
}
