extension Drawing {
    /// A code with its top left corner, in dots.
    package struct Code: Sendable {
        package let symbol: QRCode
        package let x: Int
        package let y: Int
        package let moduleDots: Int
        package let ink: Ink

        package var sideDots: Int { symbol.size * moduleDots }

        /// The side of a cell of the stencil: a module with full ink, and a dot with light ink.
        package var cellDots: Int { ink == .full ? moduleDots : 1 }

        /// What to print, as rows of cells: 1 for ink and 0 for paper. Rows that are the same share their storage.
        package var stencil: [[UInt8]] {
            let modules = (0..<symbol.size).map(symbol.row)
            guard ink == .light else { return modules }
            let below = modules.dropFirst() + [[UInt8](repeating: 0, count: symbol.size)]
            return zip(modules, below).flatMap { row, below in
                Array(repeating: trimmedDots(of: row), count: moduleDots - 1)
                    + [trimmedDots(of: zip(row, below).map { $0 & $1 })]
            }
        }

        /// A row of modules as dots, less the last dot of each dark run.
        private func trimmedDots(of row: [UInt8]) -> [UInt8] {
            var dots = [UInt8](repeating: 0, count: sideDots)
            for column in row.indices where row[column] == 1 {
                let endsRun = column + 1 == row.count || row[column + 1] == 0
                for dot in column * moduleDots..<(column + 1) * moduleDots - (endsRun ? 1 : 0) {
                    dots[dot] = 1
                }
            }
            return dots
        }
    }
}
