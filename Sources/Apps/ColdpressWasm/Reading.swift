// Pictures, each read by whichever instance is free.

/// The longest side of a preview, in pixels.
private let previewSide = 1100

/// Inputs: grey pixels, and the first bytes of their file if they had one. A camera's frame has a time limit.
@_expose(wasm, "readPixels") @_cdecl("readPixels")
func readPixels(width: Int, height: Int, isOwnFile: Bool, milliseconds: Int, isCutShort: Bool) {
    Call.answer {
        let image = GrayImage(width: width, height: height, pixels: Call.bytes(0))
        let pixels = Pixels(image: image, flaw: isCutShort ? Pixels.cutShort : nil)
        let deadline = host_clock() + Double(milliseconds)
        let runner = milliseconds > 0 ? Runner(shouldStop: { host_clock() > deadline }, spread: nil) : .plain
        var scan = PictureScan(pixels, source: "", runner: runner)
        scan.isOwnFile =
            isOwnFile || OwnPNG.recognises(header: Call.bytes(1), image: pixels.image, codes: scan.codes)
        return answer(scan, of: pixels.image, orientation: .upright)
    }
}

/// Input: a JPEG file. Answers with null if the host has to decode it.
@_expose(wasm, "readJPEG") @_cdecl("readJPEG")
func readJPEG() {
    Call.answer { () throws(ColdpressError) in
        guard let (pixels, orientation) = try decode(jpeg: Call.bytes(0)) else { return .null }
        let scan = PictureScan(pixels, orientation: orientation, source: "", runner: .plain)
        return answer(scan, of: pixels.image, orientation: orientation)
    }
}

private func decode(jpeg bytes: [UInt8]) throws(ColdpressError) -> (Pixels, Orientation)? {
    var bytes = bytes
    let layout = JPEGLayout(bytes, limit: bytes.count)
    guard layout.frame?.isOrdinary != false else {
        throw ColdpressError(
            .unsupported, "It is \(UnreadKind.unusualJPEG.what).", hint: UnreadKind.unusualJPEG.hint)
    }
    layout.mendHeight(in: &bytes)
    return try bytes.withUnsafeBufferPointer { file throws(ColdpressError) in
        guard let facts = jpeg_begin(file.baseAddress, file.count) else { return nil }
        defer { jpeg_end() }
        let (width, height) = (Int(facts.pointee.width), Int(facts.pointee.height))
        guard width <= Limits.pixels / height else {
            throw ColdpressError(
                .overLimit, "It has more than \(Limits.pixels / 1_000_000) megapixels.",
                hint: "Scan at 600 dpi, or save the picture smaller.")
        }
        guard !facts.pointee.is_cmyk else { return nil }
        let exif = Array(UnsafeBufferPointer(start: facts.pointee.exif, count: facts.pointee.exif_size))
        let levels = [UInt8](unsafeUninitializedCapacity: width * height) { buffer, count in
            jpeg_read_grey(buffer.baseAddress)
            count = width * height
        }
        let flaw =
            facts.pointee.is_cut_short ? Pixels.cutShort : facts.pointee.is_corrupt ? "it is damaged" : nil
        return (
            Pixels(image: GrayImage(width: width, height: height, pixels: levels), flaw: flaw),
            Orientation(exif: exif)
        )
    }
}

/// The parts are the scan's record and a preview in grey.
private func answer(_ scan: PictureScan, of image: GrayImage, orientation: Orientation) -> JSON {
    let preview = orientation.viewed(image.shrunk(by: image.shrinkFactor(toSide: previewSide)))
    Call.output(scan.record(withUnreadCodes: true))
    Call.output(preview.pixels)
    return .object([
        "width": scan.width.json, "height": scan.height.json, "previewWidth": preview.width.json,
        "isOwnFile": scan.isOwnFile.json,
        "codes": scan.codes.map { JSON.object(["text": $0.text.json, "corners": $0.corners.json]) }.json,
        "diagnosis": scan.diagnosis.map {
            JSON.object(["kind": $0.kind.rawValue.json, "message": $0.message.json, "hint": $0.hint.json])
        }.json,
    ])
}
