/// The words of a page with a few large codes: all that describes the set above them, the typed copy below.
extension CodePage {
    /// As many as Letter has room for under six codes.
    static let mostTypedLines = 19

    func roomyWords(_ ruler: Ruler) -> Drawing {
        // The words keep their distance from the codes; taller paper only has wider margins.
        let headHeight = 196.0
        let headEnd = reserved.y - placeNameSize - 4
        var column = Column(paper: paper, ruler: ruler, y: headEnd - headHeight)
        column.addMasthead(
            caption: label.kind, aside: Text(wording: "*\(pageNumber)*", size: 8), title: label.heading)
        column.add(left: Text(label.origin, .sans, size: 8.5), right: codeSet.setID.text(size: 8.5), then: 8)

        let reminder = (number == 1 ? label.reminder : nil).map { Text($0, .sans, size: 8.5) }
        let explanation = Text(
            wording: (label.explanation + ["*\(codeSet.cut.promise.sentence)*"]).joined(separator: " "),
            size: 8.5
        ).wrapped(to: column.width)
        let penHeight = reminder == nil ? 0.0 : 30
        let noteRoom = headEnd - column.y - ruler.height(of: explanation) - penHeight - 10
        let note = number == 1 ? label.note(size: 10.5, in: column, height: noteRoom) : nil
        let gap = min((noteRoom - (note.map(ruler.height) ?? 0)) / 4, 12)
        column.y += gap
        if let note { column.add(note, then: 8 + gap) }
        column.add(explanation, then: 12 + gap)
        if let reminder { column.addBlank(after: reminder) }

        column.y = reserved.y + reserved.height + 4
        if !typedLines.isEmpty { addTypedCopy(to: &column) }
        return column.drawing
    }

    private func addTypedCopy(to column: inout Column) {
        column.addRule(then: 3)
        column.add(
            column.ruler.squeeze(Text(wording: TypedCopyPage.instruction, size: 7.5), to: column.width - 1),
            then: 3)
        let bottom = paper.height - 1.5 * Units.unprintable
        column.addTyped(typedLines, lineHeight: min((bottom - column.y) / Double(typedLines.count), 15))
    }
}
