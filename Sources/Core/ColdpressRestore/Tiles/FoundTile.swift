/// A tile that was read from a picture.
package struct FoundTile: Sendable {
    /// With about this many cells wrong, a tile is lost as often as it is read.
    private static let mostWrongCells = 80.0
    /// The cells within two steps of one, by their distance from it in a row-by-row list.
    private static let around =
        [0] + [1, Tile.side, Tile.side - 1, Tile.side + 1, 2, 2 * Tile.side].flatMap { [$0, -$0] }

    package let tile: Tile
    /// From 1, as printed, to 0, unreadable.
    package let margin: Double
}

extension FoundTile {
    /// From the light in each cell, as `Web/src/loader/equaliser.ts` reads it. What is not likely to be a tile
    /// gets only a plain try.
    init?(cells: [Float], isLikely: Bool) {
        let mean = cells.reduce(0, +) / Float(cells.count)
        let offsets = cells.map { $0 / mean - 1 }
        func offset(_ cell: Int) -> Float { offsets.indices.contains(cell) ? offsets[cell] : 0 }
        // A first guess takes from each cell what its neighbours have blurred into it.
        var levels = cells.indices.map { cell in
            offset(cell) - 0.17
                * (offset(cell - 1) + offset(cell + 1) + offset(cell - Tile.side) + offset(cell + Tile.side))
        }
        let plain = Tile(levels: levels)
        guard isLikely || plain != nil else { return nil }
        let terms = cells.indices.map { cell in
            Self.around.map { offset(cell + $0) }
                + [
                    1, Float(cell % Tile.side) / Float(Tile.side), Float(cell) / Float(cells.count),
                    offset(cell) * offset(cell),
                ]
        }
        for _ in 0..<2 { levels = Self.equalised(terms, towards: levels) }
        guard let tile = plain ?? Tile(levels: levels) else { return nil }
        let wrong = zip(tile.cells, levels).count { ($0 == 1) != ($1 < 0) }
        self.init(tile: tile, margin: max(0, 1 - Double(wrong) / Self.mostWrongCells))
    }

    /// The sum of each cell's terms that best gives the signs of the `guesses`.
    private static func equalised(_ terms: [[Float]], towards guesses: [Float]) -> [Float] {
        let count = terms[0].count
        func sum(_ product: (Int) -> Float) -> Double { Double(terms.indices.reduce(0) { $0 + product($1) }) }
        guard
            let system = LinearSystem(
                size: count, entry: { row, column in sum { terms[$0][row] * terms[$0][column] } })
        else { return guesses }
        let weights = system.solve(
            (0..<count).map { row in sum { guesses[$0] < 0 ? -terms[$0][row] : terms[$0][row] } })
        return terms.map { zip($0, weights).reduce(0) { $0 + $1.0 * Float($1.1) } }
    }
}
