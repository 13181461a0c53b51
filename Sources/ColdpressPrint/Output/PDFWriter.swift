import ColdpressBase

/// Writes pages to one PDF as they come, holding one page at a time.
///
/// A writer is for one task. To use all cores, call ``Page/draw()`` on many and add the drawings in order.
package final class PDFWriter {
    private let sink: PDFSink
    private var canvas: Canvas?

    /// The title is the only thing about the document that goes into the file's metadata.
    package init(file: File, paper: Paper, title: String?) {
        sink = PDFSink(file: file)
        canvas = Canvas(pdf: sink, paper: paper, title: title)
    }

    deinit {
        // Cairo writes the rest of an unfinished file as it goes, so the sink must still be there.
        withExtendedLifetime(sink) { canvas = nil }
    }

    package func add(_ page: any Page) throws {
        guard let canvas else { preconditionFailure("A page was added to a finished PDF.") }
        let drawing = try page.draw()
        try canvas.drawTextAndRules(of: drawing)
        drawing.codes.forEach(canvas.draw)
        try canvas.endPage()
        try sink.flush()
    }

    /// Writes the fonts and the table of contents. Without this, the file is not a PDF.
    package func finish() throws {
        defer { canvas = nil }
        try canvas?.finish()
        try sink.flush()
    }
}

/// Gathers cairo's many small writes, so that the file is written, and can fail, outside cairo.
final class PDFSink {
    private let file: File
    private var pending: [UInt8] = []

    init(file: File) {
        self.file = file
    }

    func append(_ bytes: UnsafeBufferPointer<UInt8>) {
        pending += bytes
    }

    func flush() throws {
        try file.write(pending)
        pending.removeAll(keepingCapacity: true)
    }
}
