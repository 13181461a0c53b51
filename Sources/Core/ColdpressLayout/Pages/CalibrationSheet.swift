/// The codes of a test sheet. They are true frames, so that they print and read exactly as a backup's do,
/// under a set ID of their own that a pile passes over.
package struct CalibrationSheet: Sendable {
    /// One code.
    package struct Slot: Sendable {
        package let density: Density
        package let ink: Ink
        /// Its index counts the codes of this density, row by row.
        package let frame: Frame

        /// The version, level, module size and shard length of a real page at this density.
        package var grid: CodeGrid { CodeGrid(density) }
    }

    /// A full-width band for each density, so that each is tried at the edges of the lens too.
    package let slots: [Slot]

    /// The sheet that is printed: every density, with the inks by turns.
    package static var current: CalibrationSheet {
        get throws(ColdpressError) { try Self(densities: Density.fixed, inks: Ink.all, seed: "inks ") }
    }

    /// Every sheet that may be on paper. No two have a code in common.
    package static var all: [CalibrationSheet] {
        get throws(ColdpressError) {
            try [current, Self(densities: [.safe, .standard, .dense, .max], inks: [.full], seed: "")]
        }
    }

    private init(densities: [Density], inks: [Ink], seed: String) throws(ColdpressError) {
        var slots: [Slot] = []
        for density in densities {
            let (grid, rows) = (CodeGrid(density), density == .max ? 2 : 1)
            let count = rows * grid.columns
            // Each band claims to be the first of two pages, so that no reader takes it for a whole set.
            let cut = try Cut(
                dataCodes: 2 * count, allCodes: 2 * count, stripes: 1, rows: rows, columns: grid.columns,
                shardLength: grid.shardLength)
            for index in 0..<count {
                // The shard must look like ciphertext, and be the same on every copy.
                let blocks = (0...grid.shardLength / 32).flatMap {
                    sha256(Array("\(seed)\(density.name) \(index) \($0)".utf8))
                }
                let frame = Frame(
                    setID: .testSheet, cut: cut, index: index, shard: Array(blocks.prefix(grid.shardLength)))
                slots.append(Slot(density: density, ink: inks[index % inks.count], frame: frame))
            }
        }
        self.slots = slots
    }
}
