/// The page that one holder keeps: a share of a set's key, as words and as a code.
package struct KeySheet: Sendable {
    /// What the key opens.
    package enum Subject: Sendable {
        case set(SetID, KeySource)
        /// Every set that names this key. There is a holder for each share, or none.
        case family(name: String, holders: [String])
    }

    let (number, threshold, count): (Int, Int, Int)
    let words: [String]
    let subject: Subject
    let title: String?
    let day: String
    let paper: Paper
    let directions: Directions

    /// 0.85 mm a module, which any camera reads.
    private static let moduleDots = 20
    private static let wordColumns = 3
    private static let wordLineHeight = 18.0

    /// Share `number`, from 1, of `count`; any `threshold` of them open the set.
    package init(
        number: Int, threshold: Int, count: Int, words: [String], subject: Subject, title: String?,
        day: String,
        paper: Paper, directions: Directions = Directions()
    ) {
        self.directions = directions
        (self.number, self.threshold, self.count, self.words) = (number, threshold, count, words)
        (self.subject, self.title, self.day, self.paper) = (subject, title, day, paper)
    }

    package func draw(_ ruler: Ruler) throws(ColdpressError) -> Drawing {
        var column = Column(paper: paper, ruler: ruler)
        column.addMasthead(
            caption: "Key sheet: keep it secret",
            aside: Text(wording: "*share \(number) of \(count)*", size: 8),
            title: title?.nonBlank ?? (isFamily ? "Key to paper backups" : "Key to a paper backup"))
        column.add(
            left: Text("made on \(day)", .sans, size: 8.5), right: Text(wording: reference, size: 8.5),
            then: 12)
        column.add(Text(wording: purpose, size: 10.5, leading: 1.35), then: 12)
        column.addRule(then: 8)
        column.add(
            Text(
                "The words go in the order of their numbers: down each column, then on to the next.", .sans,
                size: 8.5),
            then: 6)
        try addShare(to: &column)
        column.addRule(then: 10)
        let keeping =
            "*Until it is needed,* keep this sheet safe, dry and away from the other key sheets. Do not copy it or "
            + "send its words to anyone, and photograph it only to open a backup."
        column.add(Text(wording: keeping, size: 9.5), then: 8)
        column.add(Text(caption: isFamily ? "To open a backup" : "To open the backup"), then: 3)
        column.add(steps: steps, size: 9.5)
        column.y += 5
        let standard = "For an expert: the words are a standard SLIP-39 share, with no passphrase."
        column.add(Text(wording: "\(directions.fallbacks) \(standard)", size: 8.5), with: directions, then: 8)
        addHolders(to: &column)
        return column.drawing
    }

    private var isFamily: Bool { if case .family = subject { true } else { false } }

    /// What the pages that go with this sheet bear too.
    private var reference: String {
        switch subject {
        case .family(let name, _):
            return "key `\(name)`"
        case .set(let setID, let source):
            guard source.hasLocks, case .shares(let identifier, _, _) = source.sharesSource else {
                return "set ID `\(setID)`"
            }
            return "key `\(KeySource.keyName(identifier))`  ·  set ID `\(setID)`"
        }
    }

    private var purpose: String {
        switch subject {
        case .family(let name, _):
            return
                "You hold one share of a key to locked (encrypted) paper backups, present and future. *Any \(threshold) of the "
                + "\(count) key sheets open each backup whose pages name key \(name)*; fewer reveal nothing. The owner's "
                + "password opens them too. The documents themselves are on those pages of square codes."
        case .set(_, let source):
            let others = [
                source.passwordSource.map { _ in "its password" },
                source.ageFile.map { _ in KeySource.ageWay },
            ].compactMap { $0 }
            return
                "You hold one share of the key to a locked (encrypted) paper backup. *Any \(threshold) of the \(count) key sheets "
                + "open it*; fewer reveal nothing. This sheet does not hold the document itself: that is on pages of "
                + "square codes, which bear the same set ID."
                + (others.isEmpty ? "" : " It also opens with \(others.listed(with: "or")).")
        }
    }

    /// Who has which sheet, as large as the rest of the page allows, or else a line to fill in.
    private func addHolders(to column: inout Column) {
        let place = Text(
            isFamily ? "The backups are kept:" : "The backup's pages are kept:", .sans, size: 9.5)
        if case .family(_, let holders) = subject, !holders.isEmpty {
            column.add(Text(caption: "Who holds the key sheets"), then: 3)
            var list = Text("", .sans, size: 9.5, leading: 1.3).wrapped(to: column.width)
            list.spans = holders.enumerated().map { position, name in
                // The isolates keep a name that is written from the right beside its own number.
                Text.Span(
                    string: "\(position + 1).\u{A0}\u{2068}\(name.typesettable)\u{2069}    ",
                    face: position + 1 == number ? .bold : .sans)
            }
            let room = paper.height - 1.5 * Units.unprintable - column.y - place.lineHeight - 10
            column.add(column.ruler.fit(list, height: room), then: 10)
        } else {
            column.y += 8
            for label in ["Given by:", "Held by:", "Other holders:"] {
                column.addBlank(after: Text(label, .sans, size: 9.5), then: 9)
            }
        }
        column.addBlank(after: place)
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
        column.y += height + 12
    }

    private var steps: [String] {
        [
            "Bring together the backup's pages of square codes and *\(threshold) different key sheets*.",
            "Now \(directions.firstStep(askingFor: "photos"))",
            "Give it a photo of each page and of each key sheet. You may type a sheet's words instead.",
            "Delete the photos of key sheets afterwards, also from any cloud copy.",
        ]
    }
}
