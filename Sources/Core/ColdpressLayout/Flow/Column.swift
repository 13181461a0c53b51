/// Sets blocks one under another, between a left edge and a width.
struct Column {
    var drawing: Drawing
    let ruler: Ruler
    let left: Double
    var width: Double
    /// Where the next block goes.
    var y: Double

    /// The measure of pages that are mostly words: 163 mm, as wide as three large codes.
    static let proseWidth = CodeGrid.six.widthDots.dotsInPoints
    /// Above and below such pages, in points.
    static let proseMargin = 50.0

    init(paper: Paper, ruler: Ruler, width: Double = proseWidth, y: Double = proseMargin) {
        drawing = Drawing(paper: paper)
        left = (paper.width - width) / 2
        (self.ruler, self.width, self.y) = (ruler, width, y)
    }

    mutating func add(_ text: Text, indent: Double = 0, then gap: Double = 0) {
        let text = text.wrapped(to: width - indent, text.alignment)
        drawing.add(text, x: left + indent, y: y)
        y += ruler.height(of: text) + gap
    }

    /// A line with a text at each end, on one baseline.
    mutating func add(left first: Text, right second: Text, then gap: Double = 0) {
        drawing.add(second.wrapped(to: width, .right), x: left, y: y + first.baseline - second.baseline)
        add(first, then: gap)
    }

    /// A paragraph with a number or a name hanging to its left.
    mutating func add(item label: Text, _ text: Text, indent: Double, then gap: Double = 0) {
        drawing.add(label, x: left, y: y + text.baseline - label.baseline)
        add(text, indent: indent, then: gap)
    }

    /// Numbered paragraphs, in the markup of `Text(wording:)`.
    mutating func add(steps: [String], size: Double) {
        for (position, step) in steps.enumerated() {
            add(
                item: Text("\(position + 1)", .bold, size: size), Text(wording: step, size: size),
                indent: 1.5 * size,
                then: size / 4)
        }
    }

    /// A label and, after it, a line to fill in by pen.
    mutating func addBlank(after label: Text, then gap: Double = 0) {
        let indent = ruler.width(of: label) + label.size / 2
        drawing.add(label, x: left, y: y)
        drawing.addRule(x: left + indent, y: y + label.baseline + 1, width: width - indent)
        y += label.lineHeight + gap
    }

    mutating func addRule(then gap: Double = 0) {
        drawing.addRule(x: left, y: y, width: width)
        y += gap
    }

    /// The thick and thin rule under every heading.
    mutating func addDoubleRule(then gap: Double = 0) {
        y = y.pointsInDots.dotsInPoints
        drawing.addRule(x: left, y: y, width: width, thickness: Drawing.heavyLine)
        y += 2 * Drawing.heavyLine
        addRule(then: gap)
    }

    /// The head of a page with room to spare: what kind of page it is, a title, and a rule.
    mutating func addMasthead(caption: String, aside: Text, title: String) {
        let titleHeight = 32.0
        add(left: Text(caption: caption), right: aside, then: 3)
        let title = ruler.fit(
            Text(title.typesettable, .serif, size: 23, leading: 1.25).wrapped(to: width), height: titleHeight,
            least: 10)
        drawing.add(title, x: left, y: y + (titleHeight - ruler.height(of: title)) / 2)
        y += titleHeight + 4
        addDoubleRule(then: 6)
    }
}
