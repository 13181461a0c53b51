/// The page that one holder keeps: a share of a set's key, as words and as a code.
package struct KeySheet: Sendable {
    let (number, threshold, count): (Int, Int, Int)
    let words: [String]
    let setID: SetID
    let title: String?
    let day: String
    let paper: Paper

    /// 0.85 mm a module, which any camera reads.
    private static let moduleDots = 20
    private static let wordColumns = 3
    private static let wordLineHeight = 19.0

    /// Share `number`, from 1, of `count`; any `threshold` of them open the set.
    package init(
        number: Int, threshold: Int, count: Int, words: [String], setID: SetID, title: String?, day: String,
        paper: Paper
    ) {
        (self.number, self.threshold, self.count, self.words) = (number, threshold, count, words)
        (self.setID, self.title, self.day, self.paper) = (setID, title, day, paper)
    }

    package func draw(_ ruler: Ruler) throws(ColdpressError) -> Drawing {
        var column = Column(paper: paper, ruler: ruler)
        column.addMasthead(
            caption: "Key sheet: keep it secret",
            aside: Text(wording: "*share \(number) of \(count)*", size: 8),
            title: title?.nonBlank ?? "Key to a paper backup")
        column.add(
            left: Text("made on \(day)", .sans, size: 8.5), right: setID.text(size: 8.5), then: 18)
        let purpose =
            "You hold one share of the key to an encrypted paper backup. *Any \(threshold) of the \(count) key sheets "
            + "open it*; fewer reveal nothing. This sheet does not hold the document itself: that is on pages of "
            + "square codes, which bear the same set ID."
        column.add(Text(wording: purpose, size: 10.5), then: 18)
        column.addRule(then: 16)
        try addShare(to: &column)
        column.addRule(then: 16)
        for (heading, steps) in instructions {
            column.add(Text(caption: heading), then: 4)
            for (position, step) in steps.enumerated() {
                let marker = Text("\(position + 1)", .bold, size: 9.5)
                column.add(item: marker, Text(wording: step, size: 9.5), indent: 14, then: 3)
            }
            column.y += 10
        }
        column.y += 8
        for label in ["Held by:", "The backup's pages are kept:"] {
            column.addBlank(after: Text(label, .sans, size: 9.5), then: 14)
        }
        return column.drawing
    }

    private func addShare(to column: inout Column) throws(ColdpressError) {
        let code = try QRCode(words.joined(separator: " "), level: .medium)
        let side = (code.size * Self.moduleDots).dotsInPoints
        let rows = words.count.dividedRoundingUp(by: Self.wordColumns)
        let height = max(side, Double(rows) * Self.wordLineHeight)
        let wordWidth = (column.width - side - 10) / Double(Self.wordColumns)
        for (position, word) in words.enumerated() {
            let text = Text(
                "\((position + 1).zeroPadded(to: 2)) \(word)", .mono, size: 11.5,
                leading: Self.wordLineHeight / 11.5)
            column.drawing.add(
                text, x: column.left + Double(position / rows) * wordWidth,
                y: column.y + Double(position % rows) * Self.wordLineHeight)
        }
        column.drawing.add(
            code, x: (column.left + column.width - side).pointsInDots,
            y: (column.y + (height - side) / 2).pointsInDots, moduleDots: Self.moduleDots)
        column.y += height + 16
    }

    private var instructions: [(heading: String, steps: [String])] {
        [
            (
                "Until it is needed",
                [
                    "Keep this sheet somewhere safe and dry, away from the other key sheets.",
                    "Do not photograph it, copy it or send its words to anyone.",
                ]
            ),
            (
                "To open the backup",
                [
                    "Bring together the backup's pages and \(threshold) different key sheets.",
                    "Photograph them all, and run `coldpress restore` on the photos. Or type each sheet's words "
                        + "into a text file, and put that with the photos.",
                    "Delete the photos and the typed words afterwards, also from any cloud copy.",
                    "Without coldpress, use its rescue kit. The words are a standard SLIP-39 share with no "
                        + "passphrase, which other programs can combine too.",
                ]
            ),
        ]
    }
}
