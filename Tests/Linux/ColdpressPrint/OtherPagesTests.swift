import ColdpressPrint
import Foundation
import Testing

struct OtherPagesTests {
    let setID = SetID(bytes: 1...8)

    @Test(arguments: Paper.all)
    func aKeySheetHasItsWordsAsTextAndAsACode(paper: Paper) throws {
        // No SLIP-39 word is longer than eight letters.
        let words = (11...43).map { "mmmmmm\($0)" }
        let sheet = try KeySheet(
            number: 2, threshold: 3, count: 5, words: words,
            subject: .set(setID, .shares(identifier: 1, needed: 3, total: 5)), title: "Will",
            day: "2031-04-09",
            paper: paper, directions: longestDirections
        ).draw(.pango).page
        try expectClearMargins(sheet)
        let pdf = try PDF([sheet], paper: paper)
        #expect(try pdf.codesOnFirstPage() == [longestAddress, words.joined(separator: " ")])
        let text = try pdf.text
        let numbered = words.enumerated().map { "\(($0 + 1).zeroPadded(to: 2)) \($1)" }
        let wanted =
            numbered + ["share 2 of 5", "Any 3 of the 5", setID.description, "Will", "down each column"]
        #expect(wanted.filter { !text.contains($0) } == [])
    }

    @Test func theMostCrowdedKeySheetKeepsItsMargins() throws {
        let holders = (1...16).map { "\($0)" + String(repeating: "W", count: Limits.holderCharacters - 2) }
        let sheet = KeySheet(
            number: 16, threshold: 16, count: 16, words: (11...43).map { "mmmmmm\($0)" },
            subject: .family(name: "3F2A", holders: holders), title: nil, day: "2031-04-09", paper: .letter,
            directions: longestDirections)
        let drawing = try sheet.draw(.pango)
        try expectClearMargins(drawing.page)
        #expect(drawing.texts.allSatisfy { $0.text.size >= 4 && $0.text.mostLines == nil })
    }

    @Test(arguments: Paper.all)
    func anIndexListsEverySetOnce(paper: Paper) throws {
        let entries = (1...120).map { number in
            IndexPages.Entry(
                number: number,
                title: number == 7 ? nil : "<\(number)>" + String(repeating: "long ", count: number % 40),
                setID: SetID(of: [UInt8(number)]), pageCount: 2)
        }
        let pages = IndexPages(entries: entries, day: "2031-04-09", paper: paper, ruler: .pango).pages
        try expectClearMargins(pages[1])
        let text = try PDF(pages, paper: paper).text
        #expect(entries.allSatisfy { text.components(separatedBy: $0.setID.description).count == 2 })
        let wanted = [
            "120 sets on 240 pages", "(title hidden)", "<120>", "page \(pages.count) of \(pages.count)",
        ]
        #expect(wanted.filter { !text.contains($0) } == [])
    }

    @Test(arguments: Paper.all)
    func theTestSheetHasEveryDensityInBothInks(paper: Paper) throws {
        let page = CalibrationPage.printout(paper: paper).pages[0]
        try expectClearMargins(page)
        let (slots, codes) = (try CalibrationSheet.current.slots, try page.draw(.pango).codes)
        #expect(codes.map(\.symbol.text) == slots.map(\.frame.text))
        #expect(
            codes.map(\.ink) == slots.map(\.ink) && codes.map(\.moduleDots) == slots.map(\.grid.moduleDots))
        for (ink, counts) in zip(Ink.all, [[2, 3, 3, 7, 4], [2, 2, 2, 7, 4]]) {
            #expect(
                Density.fixed.map { density in slots.count { $0.density == density && $0.ink == ink } }
                    == counts)
        }
    }
}
