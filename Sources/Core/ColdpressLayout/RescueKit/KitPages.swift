/// The rescue kit: the way back with the app, and then without it: the rescue script as codes and as text, and the format in brief.
package struct KitPages: Sendable {
    package let pages: [Page]

    /// 0.6 mm, for the camera app of any phone.
    private static let moduleDots = 14
    /// Two across and far apart, so that a phone sees one at a time.
    private static let codesInRow = 2

    /// Points for the mark of a page. It stands above the foot, so that A4 printed on Letter keeps it.
    private static let markRoom = 24.0

    /// `parts` are the texts of the codes that the little program `joiner` turns into `script`.
    package init(
        script: String, parts: [String], joiner: String, directions: Directions, paper: Paper, ruler: Ruler
    )
        throws(ColdpressError)
    {
        let language = directions.language
        var booklet = Booklet(
            paper: paper, ruler: ruler, language: language, name: .kitFoot, english: .englishOnKit,
            footRoom: Self.markRoom)
        booklet.add {
            $0.addMasthead(
                english: .englishOnKit, aside: language.text(.kitAside, size: 8), title: language(.kitHeading)
            )
        }
        Self.addGuide(HeirsGuide(directions), to: &booklet)
        Self.startChapter(.scriptChapter, aside: .scriptChapterAside, in: &booklet)
        booklet.add([KitWording.introduction] + KitWording.steps(partCount: parts.count), size: 9.5)
        try Self.addCodes(parts: parts, joiner: joiner, to: &booklet)
        Self.startChapter(.formatChapter, aside: .formatChapterAside, in: &booklet)
        booklet.add(KitWording.format, size: 8.5, in: .english)
        Self.addListing(of: script, ruler: ruler, to: &booklet)
        let plain = booklet.pages
        pages = plain.enumerated().map {
            Self.marking($1, number: $0 + 1, of: plain.count, below: booklet.footRoomTop)
        }
    }

    /// The mark lets a reader tell a page of words from a picture that failed.
    private static func marking(_ page: Page, number: Int, of count: Int, below top: Double) -> Page {
        Page { ruler throws(ColdpressError) in
            var drawing = try page.draw(ruler)
            let (code, dots) = (try QRCode("\(kitMarkPrefix)\(number) of \(count)", level: .medium), 8)
            drawing.add(
                code, x: (drawing.paper.width / 2).pointsInDots - code.size * dots / 2,
                y: top.pointsInDots + QRCode.quietModules * dots, moduleDots: dots)
            return drawing
        }
    }

    private static func addGuide(_ guide: HeirsGuide, to booklet: inout Booklet) {
        let size = 10.5
        booklet.add(guide.sections, size: size)
        let language = booklet.language
        booklet.add { column in
            column.y += size * 0.7
            column.add(language.text(.guideOtherWaysHeading, .serif, size: size * 1.25), then: size * 0.2)
            column.add(
                language.text(guide.otherWays(script: .guideScriptInKit), size: size), with: guide.directions)
        }
    }

    private static func startChapter(_ title: Message, aside: Message, in booklet: inout Booklet) {
        booklet.startPage()
        booklet.add { addHeading(title, aside: aside, to: &$0) }
    }

    private static func addHeading(_ title: Message, aside: Message, to column: inout Column) {
        column.add(
            left: column.language.text(title, .serif, size: 15), right: column.language.text(aside, size: 8),
            then: 2)
        column.addDoubleRule(then: 8)
    }

    private static func addCodes(parts: [String], joiner: String, to booklet: inout Booklet)
        throws(ColdpressError)
    {
        let joinerCode = try QRCode(joiner, level: .medium)
        booklet.add { column in
            column.y += 8
            addHeading(.joinerHeading, aside: .joinerAside, to: &column)
            column.y += 4
            let side = (joinerCode.size * moduleDots).dotsInPoints
            column.drawing.add(
                joinerCode, x: (column.left + column.width - side).pointsInDots, y: column.y.pointsInDots,
                moduleDots: moduleDots)
            let text = column.ruler.squeeze(
                Text(joiner, .mono, size: 8, leading: 1.6), to: column.width - side - 14)
            column.drawing.add(text, x: column.left, y: column.y)
            column.y += max(side, column.ruler.height(of: text)) + 20
        }

        // All of one size, though the last may hold a little less.
        let version = try parts.map { part throws(ColdpressError) in try QRCode(part, level: .medium).version
        }.max()
        let codes = try parts.map { part throws(ColdpressError) in
            try QRCode(part, version: version, level: .medium)
        }
        for row in Array(codes.enumerated()).chunks(of: codesInRow) {
            booklet.add { column in
                if row.startIndex == 0 { addHeading(.partsHeading, aside: .partsAside, to: &column) }
                let cell = column.width / Double(codesInRow)
                var side = 0.0
                for (position, code) in row {
                    side = (code.size * moduleDots).dotsInPoints
                    let x = column.left + Double(position % codesInRow) * cell + (cell - side) / 2
                    column.drawing.add(
                        column.language.caption(.partOf(position: position + 1, codes: codes.count)), x: x,
                        y: column.y + 2)
                    column.drawing.add(
                        code, x: x.pointsInDots, y: (column.y + 20).pointsInDots, moduleDots: moduleDots)
                }
                column.y += side + 28
            }
        }
    }

    private static func addListing(of script: String, ruler: Ruler, to booklet: inout Booklet) {
        let (numberWidth, lineHeight) = (20.0, 8.8)
        let lines = script.split(separator: "\n", omittingEmptySubsequences: false).dropLast().map(
            String.init)
        let longest = Text(lines.max { $0.count < $1.count } ?? "", .mono, size: 7.5)
        let size = ruler.squeeze(longest, to: Column.proseWidth - numberWidth).size
        startChapter(.listingChapter, aside: .listingChapterAside, in: &booklet)
        for (position, line) in lines.enumerated() {
            booklet.add { column in
                let number = Text(String(position + 1), .sans, size: 5).wrapped(to: numberWidth / 2, .right)
                let text = Text(line, .mono, size: size, leading: lineHeight / size)
                column.drawing.add(number, x: column.left, y: column.y + text.baseline - number.baseline)
                column.drawing.add(text, x: column.left + numberWidth, y: column.y)
                column.y += lineHeight
            }
        }
    }
}
