/// The parts of a picture that are full of fine detail, as codes are.
struct Detail {
    /// The side, in tiles, of a patch that fits inside the smallest dense code, however it is turned.
    private static let patchTiles = 4

    private let tiles: Tiles
    /// A tile's side in the picture's pixels.
    private let tileSide: Double

    init(_ pyramid: Pyramid) {
        let level = min(1, pyramid.levels.count - 1)
        tiles = Tiles(pyramid.levels[level])
        tileSide = Double(Tiles.side << level)
    }

    /// Whether there is such a patch outside the codes that have been read.
    func isUnexplained(by coverage: Coverage) -> Bool {
        // For each column, the side of the largest patch that ends there, in the last row and in this.
        var above = [Int](repeating: 0, count: tiles.columns + 1)
        var here = above
        for row in 0..<tiles.rows {
            for column in 0..<tiles.columns {
                let centre = Point(Double(column) + 0.5, Double(row) + 0.5) * tileSide
                // A code is half ink; text has far less.
                let greys = tiles[column, row]
                let isInky = 3 * (Int(greys.lightest) - Int(greys.mean)) >= greys.range
                let isBusy = !greys.isBlank && isInky && !coverage.contains(centre)
                here[column + 1] = isBusy ? 1 + min(here[column], above[column], above[column + 1]) : 0
                if here[column + 1] >= Self.patchTiles { return true }
            }
            swap(&above, &here)
        }
        return false
    }
}
