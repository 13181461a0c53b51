/// The words of a page with a few large codes: all that describes the set above them, the typed copy below.
extension CodePage {
    /// As many as Letter has room for under six codes.
    static let mostTypedLines = 19

    func roomyWords(_ ruler: Ruler) -> Drawing {
        // The words keep their distance from the codes; taller paper only has wider margins.
        let headHeight = 196.0
        let headEnd = reserved.y - placeNameSize - 4
        var column = Column(paper: paper, ruler: ruler, language: language, y: headEnd - headHeight)
        column.addMasthead(
            caption: label.kind, english: .englishOnSet,
            aside: language.text(wording: "*\(pageNumber)*", size: 8), title: label.heading)
        column.addOrigin(label, of: codeSet.setID, then: 8)

        let reminder = (number == 1 ? label.reminder : nil).map { language.text($0, size: 8.5) }
        let bottom = headEnd - (reminder == nil ? 4 : 22)
        if let note = label.note(size: 10.5, in: column, height: (bottom - column.y) / 3) {
            column.add(note, then: 5)
        }
        // With a note above them, the sentences run on rather than shrink.
        let sentences = label.explanation(of: codeSet.cut, on: grid)
        let explanation = language.text(
            wording: sentences.joined(separator: label.note == nil ? "\n" : " "), size: 8.5, leading: 1.35)
        column.add(explanation, with: label.directions, height: bottom - column.y)
        column.y = min(column.y + 12, headEnd - 12)
        if let reminder { column.addBlank(after: reminder) }

        column.y = reserved.y + reserved.height + 4
        if !typedLines.isEmpty { addTypedCopy(to: &column) }
        return column.drawing
    }

    private func addTypedCopy(to column: inout Column) {
        column.addRule(then: 3)
        column.add(column.ruler.squeeze(language.text(.noCamera, size: 7.5), to: column.width - 1), then: 3)
        let bottom = paper.height - 1.5 * Units.unprintable
        column.addTyped(typedLines, lineHeight: min((bottom - column.y) / Double(typedLines.count), 15))
    }
}
