import ColdpressLayout
import ColdpressRestore
import TestSupport
import Testing

@Suite struct OutlookTests {
    private let codes: CodeSet

    init() throws {
        codes = try codeSet(length: 40_000, on: CodeGrid(.standard))
    }

    private func outlook(pages: [Int], besides text: String = "", hasUnread: Bool = false) -> Outlook {
        var pile = PileState()
        for index in pages.flatMap(codes.cut.indices(onPage:)) { pile.add(codes.frame(at: index)) }
        _ = pile.add(text: text, of: "typed")
        pile.prove(runner: .plain)
        return Outlook(of: pile, hasUnread: hasUnread)
    }

    private var allPages: [Int] { Array(1...codes.cut.pageCount) }

    @Test func nothingHasNoNextStepAndNoGoodHeadline() {
        #expect(outlook(pages: []).nextStep.isEmpty && outlook(pages: []).headline.tone == .bad)
    }

    @Test func aShortSetNamesThePagesThatWouldDo() {
        #expect(outlook(pages: [1]).nextStep == "Next, photograph page 2 or page 3.")
        #expect(outlook(pages: [1]).headline.tone == .bad)
    }

    @Test func aLostPageIsEnoughToOpenAndTooLittleToKeep() {
        #expect(outlook(pages: [1, 3]).nextStep == .enoughPhotos)
        #expect(outlook(pages: [1, 3]).headline == (.warning, .littleToSpare))
    }

    @Test func codesThatCameAsTextSayNothingOfPaper() {
        #expect(outlook(pages: allPages).headline == (.warning, .restoresFromText))
        #expect(outlook(pages: allPages).checks.map(\.tone) == [.warning])
    }

    @Test func whatServedNoSetKeepsEnoughFromMeaningAll() throws {
        #expect(outlook(pages: allPages, hasUnread: true).looseEnd == .notAllRead)
        let other = try codeSet(length: 900, on: CodeGrid(.safe))
        let garbled = outlook(pages: allPages, besides: String(other.text(at: 0).dropLast(40)))
        #expect(garbled.looseEnd == .someCodesUnused && garbled.nextStep == .enoughButMore)
    }
}
