/// How a payload is cut into codes and laid on pages: all of a frame's header but the set ID and the index.
package struct Cut: Hashable, Sendable {
    /// Reed-Solomon over GF(256) has no more positions than this.
    package static let longestStripe = 256

    /// Codes `0..<dataCodes` are the payload; the rest are parity.
    package let dataCodes: Int
    package let allCodes: Int
    /// Code `i` is at position `i / stripes` of stripe `i % stripes`.
    package let stripes: Int
    package let rows: Int
    package let columns: Int
    package let shardLength: Int
    /// Whether the pages are meant for both sides of the paper, so that they get lost in pairs.
    package let isDuplex: Bool

    package init(
        dataCodes: Int, allCodes: Int, stripes: Int, rows: Int, columns: Int, shardLength: Int,
        isDuplex: Bool = false
    ) throws(ColdpressError) {
        guard 1 <= stripes, stripes <= dataCodes, dataCodes <= allCodes, allCodes <= Limits.codes,
            allCodes <= stripes * Self.longestStripe, (1...255).contains(rows), (1...255).contains(columns),
            (1...65_535).contains(shardLength),
            (shardLength + Frame.overhead).isMultiple(of: Digits.groupBytes)
        else {
            throw .malformed(
                .impossibleCut(
                    dataCodes: dataCodes, allCodes: allCodes, stripes: stripes, columns: columns, rows: rows,
                    bytes: shardLength))
        }
        self.dataCodes = dataCodes
        self.allCodes = allCodes
        self.stripes = stripes
        self.rows = rows
        self.columns = columns
        self.shardLength = shardLength
        self.isDuplex = isDuplex
    }

    package var codesPerPage: Int { rows * columns }
    package var pageCount: Int { allCodes.dividedRoundingUp(by: codesPerPage) }
    package var pagesPerSheet: Int { isDuplex ? 2 : 1 }
    package var sheetCount: Int { pageCount.dividedRoundingUp(by: pagesPerSheet) }

    /// The indices of the codes on a page. Pages count from 1, as they are printed.
    package func indices(onPage page: Int) -> Range<Int> {
        (page - 1) * codesPerPage..<min(page * codesPerPage, allCodes)
    }

    package func place(of index: Int) -> Place {
        Place(page: index / codesPerPage + 1, row: index % codesPerPage / columns, column: index % columns)
    }

    /// The indices of a stripe's codes, in the order of their positions: data, then parity.
    package func indices(inStripe stripe: Int) -> StrideTo<Int> {
        stride(from: stripe, to: allCodes, by: stripes)
    }

    /// How many of a stripe's codes are data, which is how many of them restore it.
    package func dataCodes(inStripe stripe: Int) -> Int {
        (dataCodes - stripe).dividedRoundingUp(by: stripes)
    }

    func codes(inStripe stripe: Int) -> Int {
        (allCodes - stripe).dividedRoundingUp(by: stripes)
    }

    package func parityCodes(inStripe stripe: Int) -> Int {
        codes(inStripe: stripe) - dataCodes(inStripe: stripe)
    }
}

/// Where a code is printed.
package struct Place: Hashable, Sendable {
    /// From 1.
    package let page: Int
    /// From 0, at the top.
    package let row: Int
    /// From 0, at the left.
    package let column: Int

    /// The column's letter and the row's number, as in a spreadsheet: "D2".
    package var name: String { Self.letters(ofColumn: column) + String(row + 1) }

    package static func letters(ofColumn column: Int) -> String {
        (column < 26 ? "" : letters(ofColumn: column / 26 - 1))
            + String(Unicode.Scalar(UInt8(65 + column % 26)))
    }
}
