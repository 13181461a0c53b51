import ColdpressBase

/// What a set can lose, whichever pages or codes those happen to be. It is counted stripe by stripe.
package struct Promise: Hashable, Sendable {
    private let cut: Cut
    /// Any this many sheets may be lost: pages, or with duplex, pairs of pages.
    package let spareSheets: Int
    /// Or any this many codes.
    package let spareCodes: Int

    fileprivate init(_ cut: Cut) {
        self.cut = cut
        spareSheets = (0..<cut.stripes).lazy.map(cut.spareSheets(inStripe:)).min() ?? 0
        spareCodes = (0..<cut.stripes).lazy.map(cut.parityCodes(inStripe:)).min() ?? 0
    }

    /// The promise as each page prints it.
    package var sentence: String {
        let codes = cut.allCodes.counting("code")
        guard spareCodes > 0 else { return "Nothing may be lost: all \(codes) are needed." }
        let enough =
            cut.dataCodes == 1
            ? "one of the \(codes) is enough"
            : cut.stripes == 1
                ? "\(cut.dataCodes) of the \(codes) are enough" : "\(spareCodes) of the \(codes) may be lost"
        let sheets = cut.sheetCount.counting(cut.isDuplex ? "two-sided sheet" : "page")
        guard spareSheets > 0 else {
            return cut.sheetCount == 1 ? "Any \(enough)." : "Keep all \(sheets). Any \(enough)."
        }
        let lost = "Any \(spareSheets == 1 ? "one" : spareSheets.grouped) of the \(sheets) may be lost"
        return cut.stripes == 1
            ? "\(lost): any \(enough)." : "\(lost), or any \(spareCodes.counting("code"))."
    }
}

extension Cut {
    package var promise: Promise { Promise(self) }

    /// How many sheets a stripe can lose, if they are the ones that hold the most of it.
    func spareSheets(inStripe stripe: Int) -> Int {
        var parity = parityCodes(inStripe: stripe)
        return tally(stripe) { $0 / (codesPerPage * pagesPerSheet) }.sorted(by: >).prefix { codes in
            parity -= codes
            return parity >= 0
        }.count
    }

    /// Whether a stripe outlives a stain through the stack, which takes the same place on every page.
    func survivesLostPlace(inStripe stripe: Int) -> Bool {
        tally(stripe) { $0 % codesPerPage }.allSatisfy { $0 <= parityCodes(inStripe: stripe) }
    }

    /// How many of a stripe's codes fall in each group.
    private func tally(_ stripe: Int, by group: (Int) -> Int) -> some Collection<Int> {
        indices(inStripe: stripe).reduce(into: [Int: Int]()) { $0[group($1), default: 0] += 1 }.values
    }
}
