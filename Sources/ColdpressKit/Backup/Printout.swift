/// Pages to write, and how to tell that they came out right. A few are in memory at a time, on all cores.
package struct Printout: Sendable {
    /// Gets the texts of the codes that were read back from each page, and throws if they will not do.
    package typealias Check = @Sendable (_ textsByPage: [[String]]) throws -> Void

    package var pages: [any Page]
    package var paper: Paper
    /// For a PDF's metadata.
    package var title: String?
    /// Nil skips the reading back.
    package var check: Check?
    /// The files that hold the key to these pages, if any.
    package var keySheets: KeySheets?

    package init(pages: [any Page], paper: Paper, title: String?, check: Check? = nil) {
        self.pages = pages
        self.paper = paper
        self.title = title
        self.check = check
    }

    /// `file` must be empty, and open for reading too.
    func writePDF(to file: File, progress: (ProgressReport) -> Void) async throws {
        let writer = PDFWriter(file: file, paper: paper, title: title)
        var done = 0
        try await Parallel.stream(pages) {
            try $0.draw()
        } consume: { drawing in
            try writer.add(drawing)
            done += 1
            progress(ProgressReport(stage: .drawing, done: done, total: pages.count))
        }
        try writer.finish()
        if let check { try check(await readBack(pdf: file, progress: progress)) }
    }

    /// Errors name each file as if it were in `folder` already.
    func writePNGs(to paths: [Path], shownIn folder: Path, progress: (ProgressReport) -> Void) async throws {
        var done = 0
        try await Parallel.stream(zip(pages, paths)) { page, path in
            let file = try File.create(path, name: (folder / path.name).description)
            try file.write(Raster(page).png())
            try file.sync()
        } consume: {
            done += 1
            progress(ProgressReport(stage: .drawing, done: done, total: pages.count))
        }
        if let check { try check(await readBack(paths.map(Source.file), progress: progress)) }
    }
}
