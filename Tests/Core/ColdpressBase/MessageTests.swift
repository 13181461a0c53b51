import ColdpressBase
import Testing

@Suite struct MessageTests {
    private func text(_ pattern: String, _ arguments: String...) -> String {
        Message("key\u{1F}" + pattern, arguments).text
    }

    @Test(arguments: [("0", "0 pages"), ("1", "1 page"), ("12345", "12,345 pages")])
    func aCountChoosesItsForm(count: String, expected: String) {
        #expect(text("{0one{{0#} page}other{{0#} pages}}", count) == expected)
    }

    @Test func aFlagChoosesABranchThatMayBeEmpty() {
        #expect(text("a{0true{ of {1}}other{}}.", "true", "b") == "a of b.")
        #expect(text("a{0true{ of {1}}other{}}.", "false", "b") == "a.")
    }

    @Test func whatAPersonWroteStaysText() {
        #expect(text("{0} and {1}", "{1}}\u{1F}#", "\u{301}{") == "{1}}\u{1F}# and \u{301}{")
    }

    @Test func theProgramHasItsOwnHintOnlyWhereTheCatalogueGivesOne() {
        let both = ColdpressError(.usage, Message("key\u{1F}Bad.\u{1F}Try.\u{1F}Add --{0}.", ["force"]))
        #expect(both.description == "Bad. Try." && both.saying("Worse.").programHint == "Add --force.")
        #expect(ColdpressError(.usage, Message("key\u{1F}Bad.\u{1F}Try.\u{1F}", [])).programHint == "Try.")
    }
}
