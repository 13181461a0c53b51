/// All the pages of one set: its codes, and its typed copy if it has one.
package struct SetPages: Sendable {
    /// The pages of codes in order, then any pages of typed copy.
    package let pages: [Page]

    /// `typedLines` are the lines of the typed copy, its header first.
    package init(
        codeSet: CodeSet, grid: CodeGrid, label: SetLabel, paper: Paper, ink: Ink? = nil,
        typedLines: [String] = []
    ) {
        let cut = codeSet.cut
        precondition((cut.rows, cut.columns, cut.shardLength) == (grid.rows, grid.columns, grid.shardLength))
        let fits = Self.fitsTypedCopy(lineCount: typedLines.count, grid: grid)
        let codePages = (1...cut.pageCount).map { number in
            CodePage(
                codeSet: codeSet, grid: grid, label: label, paper: paper, ink: ink ?? grid.usualInk,
                number: number,
                typedLines: fits && number == 1 ? typedLines : [])
        }
        let chunks = (fits ? [] : typedLines).chunks(of: TypedCopyPage.mostLines)
        let typedPages = chunks.enumerated().map { position, lines in
            TypedCopyPage(
                setID: codeSet.setID, label: label, paper: paper, lines: Array(lines), number: position + 1,
                count: chunks.count)
        }
        pages = codePages.map { Page(draw: $0.draw) } + typedPages.map { page in Page { page.draw($0) } }
    }

    /// Whether that many lines, the header included, go under the codes of the first page.
    static func fitsTypedCopy(lineCount: Int, grid: CodeGrid) -> Bool {
        lineCount == 0 || (grid.leavesRoom && lineCount <= CodePage.mostTypedLines)
    }

    package static func pageCount(cut: Cut, grid: CodeGrid, typedLineCount: Int = 0) -> Int {
        let fits = fitsTypedCopy(lineCount: typedLineCount, grid: grid)
        return cut.pageCount + (fits ? 0 : typedLineCount.dividedRoundingUp(by: TypedCopyPage.mostLines))
    }
}
