/// Pages to write, and how to tell that they came out right.
package struct Printout: Sendable {
    /// Gets the texts of the codes that were read back from each page, and throws if they will not do.
    package typealias Check = @Sendable (_ textsByPage: [[String]]) throws(ColdpressError) -> Void

    package var pages: [Page]
    package var paper: Paper
    /// For a PDF's metadata.
    package var title: String?
    /// Whether the pages were planned for both sides of the paper.
    package var isDuplex = false
    /// Nil skips the reading back.
    package var check: Check?
    /// The sheets that hold the key to these pages, if any.
    package var keySheets: KeySheets?

    package init(pages: [Page], paper: Paper, title: String?, check: Check? = nil) {
        self.pages = pages
        self.paper = paper
        self.title = title
        self.check = check
    }

    /// These pages and then the others'. For printing on both sides, each begins on a fresh sheet.
    package func followed(by others: [Printout]) -> Printout {
        var all = self
        var checks = [(pages: pages.indices, check: check)]
        for other in others {
            if isDuplex, !all.pages.count.isMultiple(of: 2) { all.pages.append(.blank(paper)) }
            checks.append((all.pages.count..<all.pages.count + other.pages.count, other.check))
            all.pages += other.pages
        }
        guard check != nil else { return all }
        all.check = { [checks] textsByPage throws(ColdpressError) in
            for (pages, check) in checks { try check?(Array(textsByPage[pages])) }
        }
        return all
    }
}
