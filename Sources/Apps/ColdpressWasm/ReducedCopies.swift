// Making a reduced copy. The host decodes each page, and encodes each JPEG.

nonisolated(unsafe) private var shrinking: Shrinking?

extension Core {
    static func canShrink(head: Bytes) -> Bool {
        Shrinking.original(head: Array(head.prefix(FileKind.headBytes))) != nil
    }

    static func beginShrinking() throws(ColdpressError) -> Wire.BeginShrinkingAnswer {
        shrinking = try Shrinking(takeChosenDocument().bytes)
        return .init(isPDF: shrinking?.original == .pdf, side: Shrinking.finestSide)
    }

    static func checkScans(pageCount: Int, text: String, hasExtras: Bool) throws(ColdpressError) {
        try shrinking?.check(pageCount: pageCount, text: text, hasExtras: hasExtras)
    }

    static func shrinkPage(pixels: Bytes, width: Int, height: Int, points: Double?) -> Wire.ToEncode? {
        shrinking?.add(Plate(width: width, height: height, bytes: pixels), points: points).map { .init($0) }
    }

    static func takeJPEG(jpeg: Bytes) -> Wire.ToEncode? { shrinking?.take(jpeg: jpeg).map { .init($0) } }

    static func finishShrinking(path: String) throws(ColdpressError) -> Wire.FinishShrinkingAnswer {
        guard let copy = try shrinking.take()?.copy() else { throw nothingChosen }
        return .init(
            path: String(decoding: ReducedCopy.path(of: copy, from: Path(path)).bytes, as: UTF8.self),
            content: copy)
    }

    static func judgeCost(files: [Wire.JudgeCostFiles], pages: Int) -> Wire.Words? {
        Cost.advice(forPages: pages) { files.map { Cost(Path($0.path), pages: $0.pages) } }.map { .init($0) }
    }
}

extension Wire.ToEncode {
    fileprivate init(_ request: Shrinking.Request) {
        let plate = request.plate
        self.init(pixels: plate.bytes, width: plate.width, height: plate.height, quality: request.quality)
    }
}
