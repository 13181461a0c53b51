import ColdpressBase

/// One side of a sheet. A page is cheap to hold: its codes are encoded only when it is drawn.
package protocol Page: Sendable {
    /// Encodes the codes and lays out the text. Many threads may draw at once.
    func draw() throws -> Drawing
}

/// The empty back of a sheet, so that what follows starts on a fresh one.
package struct BlankPage: Page {
    private let paper: Paper

    package init(paper: Paper) {
        self.paper = paper
    }

    package func draw() -> Drawing { Drawing(paper: paper) }
}
