/// The words of a page full of codes. At `max` on Letter, each band has half an inch that a printer can reach.
extension CodePage {
    /// The band for which the sizes below are given, in points. In a taller one they grow, up to a limit.
    private static let narrowBand = 36.0
    private static let mostGrowth = 1.25

    func compactWords(_ ruler: Ruler) -> Drawing {
        let band = min(reserved.y, paper.height - reserved.y - reserved.height) - Units.unprintable
        let scale = min(band / Self.narrowBand, Self.mostGrowth)
        var column = Column(
            paper: paper, ruler: ruler, width: max(grid.widthDots.dotsInPoints, Column.proseWidth))
        addHead(to: &column, room: band - placeNameSize, scale: scale)
        addFoot(to: &column, room: band, scale: scale)
        return column.drawing
    }

    private func addHead(to column: inout Column, room: Double, scale: Double) {
        let (titleHeight, ruleHeight, ruler) = (15 * scale, 4.0, column.ruler)
        let noteRoom = room - titleHeight - ruleHeight
        let note = number == 1 ? label.note(size: 7 * scale, in: column, height: noteRoom) : nil
        let spare = noteRoom - (note.map(ruler.height) ?? 0)
        let gap = min(spare / 4, 4)
        column.y = Units.unprintable + spare - 2 * gap

        var facts = [
            Text(wording: "\(label.origin)  ·  *\(pageNumber)*", size: 6 * scale),
            codeSet.setID.text(size: 6 * scale),
        ]
        for line in facts.indices {
            facts[line].leading = 1.2
            let y = column.y + Double(line) * facts[line].lineHeight
            column.drawing.add(facts[line].wrapped(to: column.width, .right), x: column.left, y: y)
        }
        let titleWidth = column.width - facts.reduce(0) { max($0, ruler.width(of: $1)) } - 12
        let title = ruler.fit(
            Text(label.heading.typesettable, .serif, size: 12.5 * scale, leading: 1.15).wrapped(
                to: titleWidth), height: titleHeight, least: 6.5 * scale)
        column.drawing.add(title, x: column.left, y: column.y + (titleHeight - ruler.height(of: title)) / 2)
        column.y += titleHeight + 1 + gap / 2
        column.addDoubleRule(then: 1 + gap / 2)
        if let note { column.add(note) }
    }

    private func addFoot(to column: inout Column, room: Double, scale: Double) {
        let size = 6.2 * scale
        let lines = (["*\(codeSet.cut.promise.sentence)*"] + label.explanation).map {
            Text(wording: $0, size: size, leading: 1.25)
        }
        // One size for all three, so that they read as a paragraph.
        let fitting = lines.reduce(size) { min($0, column.ruler.squeeze($1, to: column.width - 1).size) }
        let reminder = (number == 1 ? label.reminder : nil).map {
            Text($0, .sans, size: fitting, leading: 1.25)
        }
        let penHeight = reminder == nil ? 0 : size * 1.6
        let spare = room - Double(lines.count) * size * 1.25 - penHeight - 2
        let gap = min(spare / 4, 5)

        column.y = reserved.y + reserved.height + 0.5 + gap
        column.addRule(then: 1.5 + gap / 2)
        for var line in lines {
            (line.size, line.leading) = (fitting, line.lineHeight / fitting)
            column.add(line)
        }
        if let reminder {
            column.y += penHeight - reminder.lineHeight + 1.5 * gap
            column.addBlank(after: reminder)
        }
    }
}
