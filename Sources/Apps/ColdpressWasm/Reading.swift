// Pictures, each read by whichever instance is free.

/// The longest side of a preview, in pixels.
private let previewSide = 1100

extension Core {
    static func readPixels(
        pixels: Bytes, width: Int, height: Int, head: Bytes?, isOwnFile: Bool?, isCutShort: Bool?,
        milliseconds: Int?
    ) -> Wire.Reading {
        let image = GrayImage(width: width, height: height, pixels: pixels)
        let deadline = milliseconds.map { host_clock() + Double($0) }
        let runner =
            deadline.map { deadline in Runner(shouldStop: { host_clock() > deadline }, spread: nil) }
            ?? .plain
        var scan = PictureScan(
            Pixels(image: image, flaw: isCutShort == true ? String.endsTooEarly : nil), source: "",
            runner: runner
        )
        scan.isOwnFile =
            isOwnFile == true || OwnPNG.recognises(header: head ?? [], image: image, codes: scan.codes)
        return .init(scan, of: image, orientation: .upright)
    }

    static func readJPEG(file: Bytes) throws(ColdpressError) -> Wire.Reading? {
        guard let (pixels, orientation) = try decode(jpeg: file) else { return nil }
        let scan = PictureScan(pixels, orientation: orientation, source: "", runner: .plain)
        return .init(scan, of: pixels.image, orientation: orientation)
    }
}

private func decode(jpeg bytes: [UInt8]) throws(ColdpressError) -> (Pixels, Orientation)? {
    var bytes = bytes
    let layout = JPEGLayout(bytes, limit: bytes.count)
    guard layout.frame?.isOrdinary != false else { throw UnreadKind.unusualJPEG.refusal(of: nil) }
    layout.mendHeight(in: &bytes)
    layout.dropColour(in: &bytes)
    return try bytes.withUnsafeBufferPointer { file throws(ColdpressError) in
        guard let facts = jpeg_begin(file.baseAddress, file.count) else { return nil }
        defer { jpeg_end() }
        let (width, height) = (Int(facts.pointee.width), Int(facts.pointee.height))
        guard width <= Limits.pixels / height else {
            throw ColdpressError(.overLimit, .tooManyMegapixels(limit: Limits.pixels / 1_000_000))
        }
        guard !facts.pointee.is_cmyk else { return nil }
        let levels = [UInt8](unsafeUninitializedCapacity: width * height) { buffer, count in
            jpeg_read_grey(buffer.baseAddress)
            count = width * height
        }
        let flaw =
            facts.pointee.is_cut_short
            ? String.endsTooEarly : facts.pointee.is_corrupt ? String.isDamaged : nil
        return (
            Pixels(image: GrayImage(width: width, height: height, pixels: levels), flaw: flaw),
            layout.orientation
        )
    }
}

extension Wire.Reading {
    fileprivate init(_ scan: PictureScan, of image: GrayImage, orientation: Orientation) {
        let preview = orientation.viewed(image.shrunk(by: image.shrinkFactor(toSide: previewSide)))
        self.init(
            width: scan.width, height: scan.height, record: scan.record(withUnreadCodes: true),
            preview: preview.pixels,
            previewWidth: preview.width, isOwnFile: scan.isOwnFile, codes: scan.codes.map { $0.text },
            diagnosis: scan.diagnosis.map {
                .init(kind: $0.kind.rawValue, message: $0.message.text, hint: $0.message.hint)
            })
    }
}
