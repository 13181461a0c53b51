/// One sheet with codes of every density, to learn which a printer and a camera can manage together.
package struct CalibrationPage: Sendable {
    /// The place of one code. It is the same on every paper, apart from the margins.
    package struct Slot: Hashable, Sendable {
        package let density: Density
        /// From 0, among the codes of this density, row by row.
        package let index: Int
        /// The code's top left corner in dots, from that of the area that the codes share.
        package let x: Int
        package let y: Int

        /// The version, level, module size and shard length of a real page at this density.
        package var grid: CodeGrid { CodeGrid(density) }
    }

    /// A full-width band for each density, so that each is tried at the edges of the lens too.
    package static let slots: [Slot] = {
        var slots: [Slot] = []
        var y = 0
        for density in Density.fixed {
            let grid = CodeGrid(density)
            let rows = density == .max ? 2 : 1
            let left = (CodeGrid.mostWidthDots - grid.widthDots) / 4 * 2
            y += captionDots
            for index in 0..<rows * grid.columns {
                slots.append(
                    Slot(
                        density: density, index: index, x: left + index % grid.columns * grid.pitchDots,
                        y: y + index / grid.columns * grid.pitchDots))
            }
            y += rows * grid.pitchDots
        }
        return slots
    }()

    /// The room above each band, for its name.
    private static let captionDots = 200
    /// From the top of the page's words to the area of the codes.
    private static let headDots = 900
    private static let pageHeight = 720.0

    private let paper: Paper
    private let texts: [String]

    /// `text` gives each code's text: at most as long as a frame of the slot's grid.
    package init(paper: Paper, text: (Slot) throws(ColdpressError) -> String) throws(ColdpressError) {
        self.paper = paper
        texts = try Self.slots.map(text)
    }

    package func draw(_ ruler: Ruler) throws(ColdpressError) -> Drawing {
        let width = CodeGrid.mostWidthDots.dotsInPoints
        var column = Column(paper: paper, ruler: ruler, width: width, y: (paper.height - Self.pageHeight) / 2)
        let origin = (x: column.left.pointsInDots, y: column.y.pointsInDots + Self.headDots)
        column.addMasthead(
            caption: "coldpress", aside: Text("holds no data of yours", .sans, size: 8), title: "Test sheet")
        let wording =
            "Print this at its actual size, on the printer and paper that you will use for backups. Photograph or "
            + "scan the whole sheet as you would a backup, and run `coldpress calibrate` on the picture. It tells "
            + "you the finest density that is safe with this printer and this camera."
        column.y += 3
        column.add(Text(wording: wording, size: 9))

        for (slot, text) in zip(Self.slots, texts) {
            let grid = slot.grid
            column.drawing.add(
                try QRCode(text, version: grid.version, level: grid.level), x: origin.x + slot.x,
                y: origin.y + slot.y, moduleDots: grid.moduleDots)
            guard slot.index == 0 else { continue }
            column.y = (origin.y + slot.y).dotsInPoints - 18
            let capacity = (grid.codeCount * grid.shardLength).grouped
            column.add(
                left: Text(caption: slot.density.name, size: 8),
                right: Text("\(capacity) bytes a page, parity included", .sans, size: 7.5))
        }
        column.y = (paper.height + Self.pageHeight) / 2
        column.addBlank(after: Text("Printer, paper and date:", .sans, size: 8.5))
        return column.drawing
    }
}
