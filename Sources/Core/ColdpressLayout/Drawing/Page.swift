/// One side of a sheet. A page is cheap to hold: its codes are encoded only when it is drawn.
package struct Page: Sendable {
    /// Encodes the codes and lays out the text. Many threads may draw at once.
    package let draw: @Sendable (Ruler) throws(ColdpressError) -> Drawing

    /// The empty back of a sheet, so that what follows starts on a fresh one.
    package static func blank(_ paper: Paper) -> Page { Drawing(paper: paper).page }
}
