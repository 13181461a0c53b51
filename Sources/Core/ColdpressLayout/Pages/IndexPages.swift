/// The list of a batch's sets, for the front of the binder. It tells nothing that their pages do not.
package struct IndexPages: Sendable {
    package struct Entry: Sendable {
        package let number: Int
        /// Nil when it is hidden.
        package let title: String?
        package let setID: SetID
        package let pageCount: Int

        package init(number: Int, title: String?, setID: SetID, pageCount: Int) {
            self.number = number
            self.title = title
            self.setID = setID
            self.pageCount = pageCount
        }
    }

    package let pages: [Page]

    /// In points: the size of a row's text, and the widths of the columns other than the title.
    private static let size = 9.0
    private static let numberWidth = 34.0
    private static let setIDWidth = 112.0
    private static let pagesWidth = 36.0

    package init(entries: [Entry], title: String? = nil, day: String, paper: Paper, ruler: Ruler) {
        var booklet = Booklet(paper: paper, ruler: ruler, name: "Index of paper backups, \(day)")
        let total = entries.reduce(0) { $0 + $1.pageCount }
        booklet.add { column in
            column.addMasthead(
                caption: "Index", aside: Text("made on \(day)", .sans, size: 8),
                title: title?.nonBlank ?? "Paper backups")
            let wording =
                "*\(entries.count.counting("set")) on \(total.counting("page")).* Each set is one document, backed "
                + "up with the free program coldpress, and each of its pages bears its set ID. To get the documents "
                + "back, scan or photograph the pages in any order and run `coldpress restore` on the pictures. "
                + "Without coldpress, use its rescue kit."
            column.y += 4
            column.add(Text(wording: wording, size: Self.size), then: 16)
            Self.addHeadings(to: &column)
        }
        for entry in entries {
            booklet.add(heading: Self.addHeadings) { column in
                let title = entry.title?.typesettable
                Self.addRow(
                    number: Text(String(entry.number), .sans, size: Self.size),
                    title: Text(title ?? "(title hidden)", title == nil ? .sans : .serif, size: Self.size),
                    setID: Text(entry.setID.description, .mono, size: Self.size),
                    pages: Text(entry.pageCount.grouped, .sans, size: Self.size), to: &column)
            }
        }
        pages = booklet.pages
    }

    private static func addHeadings(to column: inout Column) {
        addRow(
            number: Text(caption: "Set"), title: Text(caption: "Title"), setID: Text(caption: "Set ID"),
            pages: Text(caption: "Pages"), to: &column)
    }

    private static func addRow(number: Text, title: Text, setID: Text, pages: Text, to column: inout Column) {
        let (left, y) = (column.left, column.y)
        let setIDOffset = column.width - pagesWidth - setIDWidth
        var title = title.wrapped(to: setIDOffset - numberWidth - 10)
        title.mostLines = 4
        column.drawing.add(number, x: left, y: y)
        column.drawing.add(title, x: left + numberWidth, y: y)
        column.drawing.add(setID, x: left + setIDOffset, y: y)
        column.drawing.add(pages.wrapped(to: column.width, .right), x: left, y: y)
        column.y += column.ruler.height(of: title) + 2.5
        column.addRule(then: 2.5)
    }
}
