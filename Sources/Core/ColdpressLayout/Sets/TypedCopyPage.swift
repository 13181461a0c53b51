/// Lines of a typed copy that found no room under the codes.
struct TypedCopyPage: Sendable {
    let setID: SetID
    let label: SetLabel
    let paper: Paper
    let lines: [String]
    /// From 1, among the pages of typed copy.
    let number: Int
    let count: Int

    /// The longest typed copy then takes four pages.
    static let mostLines = 40
    static let instruction =
        "*No camera?* You can type these lines instead, each with its number. A line with a slip in it will be named."

    func draw(_ ruler: Ruler) -> Drawing {
        var column = Column(paper: paper, ruler: ruler, y: 40)
        column.addMasthead(
            caption: label.kind, aside: Text(wording: "*typed copy, part \(number) of \(count)*", size: 8),
            title: label.heading)
        column.add(left: Text(label.origin, .sans, size: 8.5), right: setID.text(size: 8.5), then: 10)
        if let note = label.note(size: 10.5, in: column, height: 30) { column.add(note, then: 6) }
        let wording =
            "These lines hold the same document as the set's pages of square codes. If those cannot be photographed, "
            + "\(label.directions.firstStep(askingFor: "photos")) Choose to type instead, and type the "
            + "lines\(count > 1 ? " of all \(count) parts" : ""). Capitals and spaces do not matter, and a line with a "
            + "slip in it will be named. \(label.directions.fallbacks)"
        column.add(Text(wording: wording, size: 8.5), with: label.directions, then: 12)
        let room = paper.height - Column.proseMargin - column.y
        column.addTyped(lines, lineHeight: room / Double(Self.mostLines))
        return column.drawing
    }
}

extension Column {
    /// Each line is one run of text, so that it comes out of the PDF as one line.
    mutating func addTyped(_ lines: [String], lineHeight: Double) {
        let longest = lines.max { $0.count < $1.count } ?? ""
        let size = ruler.squeeze(Text(longest, .mono, size: min(lineHeight * 0.92, 11)), to: width - 1).size
        for line in lines { add(Text(line, .mono, size: size, leading: lineHeight / size)) }
    }
}
