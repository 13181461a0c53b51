/// One sheet with codes of every density and ink, to learn which a printer and a camera can manage together.
package struct CalibrationPage: Sendable {
    /// From the top of the page's words to the first band, and above each band for its name.
    private static let (headDots, captionDots) = (720, 130)
    /// In points. It fits Letter.
    private static let pageHeight = 750.0

    private let paper: Paper

    package static func printout(paper: Paper) -> Printout {
        Printout(pages: [Page(draw: Self(paper: paper).draw)], paper: paper, title: .testSheetName)
    }

    private func draw(_ ruler: Ruler) throws(ColdpressError) -> Drawing {
        let width = CodeGrid.mostWidthDots.dotsInPoints
        var column = Column(paper: paper, ruler: ruler, width: width, y: (paper.height - Self.pageHeight) / 2)
        var y = column.y.pointsInDots + Self.headDots
        column.addMasthead(
            caption: "coldpress", aside: Text(.testSheetAside, .sans, size: 8), title: .testSheetTitle)
        let wording =
            String.testSheetHowTo
        column.add(ruler.fit(Text(wording: wording, size: 8.5).wrapped(to: width), height: 26))

        let slots = try CalibrationSheet.current.slots
        for density in Density.fixed {
            let (grid, band) = (CodeGrid(density), slots.filter { $0.density == density })
            y += Self.captionDots
            let (name, capacity) = (Text(caption: density.name), (grid.codeCount * grid.shardLength).grouped)
            column.y = (y - grid.quietDots).dotsInPoints - name.lineHeight
            column.add(left: name, right: Text(.bytesAPage(capacity: capacity), .sans, size: 7))
            for (index, slot) in band.enumerated() {
                column.drawing.add(
                    try QRCode(slot.frame.text, version: grid.version, level: grid.level),
                    x: grid.origin(on: paper).x + index % grid.columns * grid.pitchDots,
                    y: y + index / grid.columns * grid.pitchDots, moduleDots: grid.moduleDots, ink: slot.ink)
            }
            y += band.count / grid.columns * grid.pitchDots
        }
        column.y = y.dotsInPoints + 8
        column.addBlank(after: Text(.testSheetBlank, .sans, size: 8.5))
        return column.drawing
    }
}
