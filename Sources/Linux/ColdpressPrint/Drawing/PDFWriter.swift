/// Makes one PDF of pages as they come, holding one page at a time. Each call returns the file's next bytes.
///
/// A writer is for one task. To use all cores, draw the pages on many and add the drawings in order.
package final class PDFWriter {
    private let sink = PDFSink()
    private var canvas: Canvas?

    /// The title is the only thing about the document that goes into the file's metadata.
    package init(paper: Paper, title: String?) {
        canvas = Canvas(pdf: sink, paper: paper, title: title)
    }

    deinit {
        // Cairo writes the rest of an unfinished file as it goes, so the sink must still be there.
        withExtendedLifetime(sink) { canvas = nil }
    }

    package func add(_ drawing: Drawing) throws -> [UInt8] {
        guard let canvas else { preconditionFailure("A page was added to a finished PDF.") }
        try canvas.drawTextAndRules(of: drawing)
        drawing.codes.forEach(canvas.draw)
        try canvas.endPage()
        return sink.take()
    }

    /// The fonts and the table of contents. Without these, the file is not a PDF.
    package func finish() throws -> [UInt8] {
        defer { canvas = nil }
        try canvas?.finish()
        return sink.take()
    }
}

/// Gathers cairo's many small writes, so that the file is written, and can fail, outside cairo.
final class PDFSink {
    var pending: [UInt8] = []

    func take() -> [UInt8] {
        defer { pending = [] }
        return pending
    }
}
