extension SheetOptions {
    /// How many typed lines go with a payload of that length, in that layout: all of them, or none.
    func typedLineCount(payloadLength: Int, grid: CodeGrid, cut: Cut) throws(ColdpressError) -> Int {
        let count = TypedCopy.lineCount(payloadLength: payloadLength)
        guard let typedCopy else {
            return cut.pageCount == 1 && SetPages.fitsTypedCopy(lineCount: count, grid: grid) ? count : 0
        }
        guard !typedCopy || payloadLength <= TypedCopy.mostBytes else {
            throw ColdpressError(
                .overLimit,
                "The typed copy would hold up to \(payloadLength.counting("byte")), after compression and "
                    + "padding; the limit is \(TypedCopy.mostBytes.grouped).",
                hint: "Do without the typed copy, or back up the most important part on its own.",
                remedy: .noTypedCopy)
        }
        return typedCopy ? count : 0
    }
}
