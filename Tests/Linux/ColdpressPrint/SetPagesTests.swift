import ColdpressPrint
import Foundation
import TestSupport
import Testing

struct SetPagesTests {
    /// The longest note, of words that all differ.
    static let note = (100..<160).map { "w\($0)." }.joined()
    static let crowded = SetLabel(
        title: "家族" + String(repeating: "ÅgW", count: 66), note: note, madeOn: "2031-04-09",
        reprintedOn: "2032-05-10",
        position: (9999, 9999),
        key: .shares(identifier: 0, needed: 16, total: 16), directions: longestDirections)

    func pages(
        _ label: SetLabel, length: Int = 400, density: Density = .auto, paper: Paper = .a4,
        typed: Bool = false
    )
        throws -> (set: CodeSet, pages: SetPages)
    {
        let grid = try CodeGrid(density: density, payloadLength: length)
        let set = try codeSet(length: length, on: grid)
        let lines = typed ? TypedCopy.lines(for: set.payload) : []
        let pages = SetPages(codeSet: set, grid: grid, label: label, paper: paper, typedLines: lines)
        #expect(
            pages.pages.count == SetPages.pageCount(cut: set.cut, grid: grid, typedLineCount: lines.count))
        return (set, pages)
    }

    @Test(arguments: [(Density.auto, 540), (.auto, 2000)] + Density.fixed.map { ($0, 5000) }, Paper.all)
    func theMostCrowdedPageKeepsItsMarginsAndItsWholeNote(layout: (Density, Int), paper: Paper) throws {
        let made = try pages(
            Self.crowded, length: layout.1, density: layout.0, paper: paper, typed: layout.1 == 540)
        let drawing = try made.pages.pages[0].draw(.pango)
        try expectClearMargins(drawing.page)
        let text = try PDF([drawing.page], paper: paper).text
        #expect(text.filter { !$0.isWhitespace }.contains(Self.note))
        #expect(["reprinted on", "set 9999 of 9999"].filter { !text.contains($0) } == [])
    }

    @Test(arguments: ["家", "W", "a\n", "\u{FDFD}"])
    func aNoteOfAnyShapeFitsTheNarrowestBand(piece: String) throws {
        let note = String(String(repeating: piece, count: 300).prefix(Limits.noteCharacters))
        let label = SetLabel(title: nil, note: note, key: anyPassword)
        try expectClearMargins(pages(label, density: .max, paper: .letter).pages.pages[0])
    }

    @Test(arguments: [Density.auto, .safe])
    func aLongTitleShrinksAndThenLosesItsEnd(density: Density) throws {
        let grid = try CodeGrid(density: density, payloadLength: 400)
        let set = try codeSet(length: 400, on: grid)
        func picture(_ title: String) throws -> [UInt8] {
            let label = SetLabel(title: title, key: anyPassword)
            return try Raster(SetPages(codeSet: set, grid: grid, label: label, paper: .a4).pages[0], dpi: 100)
                .png()
        }
        let (long, tooLong) = (String(repeating: "word ", count: 20), String(repeating: "W", count: 199))
        #expect(try picture(long + "a") != picture(long + "b"))
        #expect(try picture(tooLong + "a") == picture(tooLong + "b"))
    }

    @Test func aLongerNoteIsRefused() throws {
        var options = SheetOptions()
        options.note = Self.note + "x"
        let proof = Proof(try payload(length: 400))
        #expect(
            failure { try Backup(reprinting: proof, title: nil, today: "", options: options) } == .overLimit)
    }

    @Test func everyPageExplainsItselfAndBearsTheNote() throws {
        let label = SetLabel(
            title: "Office <b>files</b> & *more*", note: "Ask Mum", madeOn: "2031-04-09", key: anyPassword)
        let (set, made) = try pages(label, length: 30_000)
        let pdf = try PDF(made.pages)
        #expect(try pdf.size < 100_000 * made.pages.count)
        let texts = try pdf.text.split(separator: "\u{C}")
        try #require(texts.count == 3)
        for (position, text) in texts.enumerated() {
            let wanted = [
                "Office <b>files</b> & *more*", "made on 2031-04-09", set.setID.description,
                "page \(position + 1) of 3",
                set.cut.promise.sentence, "coldpress.html", "the password", "coldpress restore", "rescue kit",
                "Ask Mum",
            ]
            #expect(wanted.filter { !text.replacing("\n", with: " ").contains($0) } == [])
            #expect(text.contains("Where the password is kept") == (position == 0))
        }
    }

    @Test(arguments: [(540, 1), (541, 2), (4500, 5)], Paper.all)
    func typedLinesComeOutOfThePDFWhole(size: (length: Int, pages: Int), paper: Paper) throws {
        let (set, made) = try pages(Self.crowded, length: size.length, paper: paper, typed: true)
        #expect(made.pages.count == size.pages)
        let lines = Set(
            try PDF(made.pages, paper: paper).text.split(whereSeparator: \.isNewline).map(String.init))
        #expect(TypedCopy.lines(for: set.payload).filter { !lines.contains($0) } == [])
        if size.pages > 1 { try expectClearMargins(made.pages[1]) }
    }

    @Test func zbarReadsTheSameCodesFromPNGAndPDF() throws {
        let (set, made) = try pages(
            SetLabel(title: "Codes", key: .unencrypted), density: .standard, paper: .letter)
        let drawing = try made.pages[0].draw(.pango)
        let wanted = (0..<set.cut.allCodes).map(set.text)
        #expect(drawing.codes.map(\.symbol.text) == wanted)
        let png = try File.inMemory(name: "a PNG")
        try png.write(Raster(drawing.page, dpi: 300).png())
        #expect(try codes(inPicture: png) == wanted.sorted())
        #expect(try PDF([drawing.page], paper: .letter).codesOnFirstPage() == wanted.sorted())
    }

    @Test(arguments: [Density.standard, .max, .scanner])
    func lightInkTakesOneDotOffTheRightAndBottomOfEveryDarkArea(density: Density) throws {
        let grid = CodeGrid(density)
        let set = try codeSet(length: 400, on: grid)
        let drawings = try Ink.all.map {
            try SetPages(codeSet: set, grid: grid, label: Self.crowded, paper: .a4, ink: $0).pages[0].draw(
                .pango)
        }
        let (full, light) = (try Raster(drawings[0].page), try Raster(drawings[1].page))
        let code = try #require(drawings[1].codes.last)
        let dots = (0..<code.sideDots * code.sideDots).map {
            (code.y + $0 / code.sideDots) * full.width + code.x + $0 % code.sideDots
        }
        let wanted = dots.map { dot in
            [0, 1, full.width, full.width + 1].map { full.grayPixels[dot + $0] }.max()
        }
        #expect(zip(dots, wanted).count { light.grayPixels[$0] != $1 } == 0)
    }

    @Test func missingGlyphsAreReportedOnce() throws {
        var options = SheetOptions()
        options.note = "one\ntwo \u{10FFF1}"
        let backup = try Backup(
            reprinting: Proof(payload(length: 400)), title: "Ωж وصية \u{10FFF0}\u{10FFF0}", today: "",
            options: options)
        #expect(backup.warnings.map { $0.contains("\"\u{10FFF0}\u{10FFF1}\"") } == [true])
    }

    @Test(arguments: [
        "", " ", "a\0b\n\u{1B}[2J\u{202E}", "\u{FFFF}\u{1FFFE}",
        "e" + String(repeating: "\u{301}", count: 5000),
    ])
    func oddTitlesAreDrawn(title: String) throws {
        let made = try pages(SetLabel(title: title, note: title, key: anyPassword)).pages
        #expect(try PDF(made.pages, title: title).text.contains("page 1 of 1"))
    }
}
