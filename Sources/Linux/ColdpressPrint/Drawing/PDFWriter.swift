import Foundation

/// Makes one PDF of pages as they come, holding one page at a time. Each call returns the file's next bytes.
///
/// A writer is for one task. To use all cores, draw the pages on many and add the drawings in order.
package final class PDFWriter {
    private let sink = PDFSink()
    private var canvas: Canvas?
    private let isDuplex: Bool

    /// The title is the only thing about the document that goes into the file's metadata.
    package init(paper: Paper, title: String?, isDuplex: Bool = false) {
        self.isDuplex = isDuplex
        canvas = Canvas(pdf: sink, paper: paper, title: title)
    }

    deinit {
        // Cairo writes the rest of an unfinished file as it goes, so the sink must still be there.
        withExtendedLifetime(sink) { canvas = nil }
    }

    package func add(_ drawing: Drawing) throws -> [UInt8] {
        guard let canvas else { preconditionFailure("A page was added to a finished PDF.") }
        try canvas.drawTextAndRules(of: drawing)
        drawing.stencils.forEach(canvas.draw)
        try canvas.endPage()
        return sink.take()
    }

    /// The fonts and the table of contents. Without these, the file is not a PDF.
    package func finish() throws -> [UInt8] {
        defer { canvas = nil }
        try canvas?.finish()
        let end = sink.take()
        return try end + printingWishes(after: end).utf8
    }

    /// An update of the file's catalogue, which asks viewers for no scaling and the planned sides.
    ///
    /// Cairo has no call for that. Its catalogue and trailer are among the bytes that `end` the file.
    private func printingWishes(after end: [UInt8]) throws -> String {
        let text = String(decoding: end, as: UTF8.self)
        guard let catalogue = text.range(of: "<< /Type /Catalog", options: .backwards),
            let match = text[catalogue.lowerBound...].prefixMatch(of: /(?s)<<(.*?)>>\nendobj/),
            let last = text.range(of: "trailer\n", options: .backwards),
            let trailer = text[last.upperBound...].prefixMatch(
                of: /(?s)<<(.*\/Root (\d+).*)>>\nstartxref\n(\d+)/)
        else {
            throw ColdpressError(.system, .unknownCairo)
        }
        let sides = isDuplex ? "DuplexFlipLongEdge" : "Simplex"
        let object = """
            \(trailer.2) 0 obj
            <<\(match.1)/Version /1.7 /ViewerPreferences << /PrintScaling /None /Duplex /\(sides) >> >>
            endobj

            """
        return """
            \(object)xref
            \(trailer.2) 1
            \(sink.takenCount.zeroPadded(to: 10)) 00000 n\r
            trailer
            <<\(trailer.1)/Prev \(trailer.3) >>
            startxref
            \(sink.takenCount + object.utf8.count)
            %%EOF

            """
    }
}

/// Gathers cairo's many small writes, so that the file is written, and can fail, outside cairo.
final class PDFSink {
    var pending: [UInt8] = []
    private(set) var takenCount = 0

    func take() -> [UInt8] {
        takenCount += pending.count
        defer { pending = [] }
        return pending
    }
}
