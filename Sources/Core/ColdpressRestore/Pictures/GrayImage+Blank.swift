extension GrayImage {
    /// Cells along the longer side. On A4 one is 1.5 mm, which averages away grain and dust, but not a line of text.
    private static let cellsAlong = 200
    /// Tiles each way, each with its own white, since light is seldom even.
    private static let tilesAcross = 5
    /// The share of each side that is left out, for punched holes and the shadow of the sheet's edge.
    private static let rim = 0.1
    /// Paper is no darker than this level.
    private static let darkestPaper = 128
    /// A cell below this share of its tile's white is ink. What shows through from the front stays above it.
    private static let inkShare = 0.85
    /// The share of the cells that may be ink all the same: specks, or a word in pencil.
    private static let mostInk = 0.002

    /// Whether the picture shows empty paper, as the back of a sheet does.
    var isBlankPaper: Bool {
        let cells = shrunk(by: shrinkFactor(toSide: Self.cellsAlong))
        func tiles(along length: Int) -> [Range<Int>] {
            let start = Int(Double(length) * Self.rim)
            let edges = (0...Self.tilesAcross).map { start + (length - 2 * start) * $0 / Self.tilesAcross }
            return zip(edges, edges.dropFirst()).map { $0..<$1 }
        }
        var (ink, count) = (0, 0)
        for rows in tiles(along: cells.height) {
            for columns in tiles(along: cells.width) {
                let levels = rows.flatMap { y in columns.map { cells.pixels[y * cells.width + $0] } }.sorted()
                guard !levels.isEmpty else { return false }
                let white = Int(levels[levels.count * 9 / 10])
                guard white >= Self.darkestPaper else { return false }
                ink += levels.count { Double($0) < Self.inkShare * Double(white) }
                count += levels.count
            }
        }
        return Double(ink) <= Self.mostInk * Double(count)
    }
}
