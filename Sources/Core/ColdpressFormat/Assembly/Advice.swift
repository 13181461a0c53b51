/// Which pages to photograph next.
extension Assembly {
    /// How many pages the search for a shorter list may try. Enough to be exact for sets of a dozen pages.
    private static let searchSteps = 20_000

    /// The pages that would each complete the set alone, if read whole.
    package var pagesThatSuffice: [Int] {
        let shortfalls = shortfalls
        return isComplete ? [] : offers.filter { $0.gain(against: shortfalls) == needed }.map { $0.page }
    }

    /// As few pages as will complete the set, if read whole.
    ///
    /// With one stripe, taking the most useful page each time gives the fewest. With several it may not, so
    /// a bounded search follows.
    package var fewestPages: [Int] {
        let offers = offers
        var pages = Self.greedyChoice(from: offers, shortfalls: shortfalls)
        var steps = cut.stripes == 1 || offers.count > 64 ? 0 : Self.searchSteps
        while let fewer = Self.choice(
            of: pages.count - 1, from: offers[...], shortfalls: shortfalls, steps: &steps)
        {
            pages = fewer
        }
        return pages.sorted()
    }

    /// A page's unread codes, counted by stripe.
    private struct Offer {
        let page: Int
        let codes: [Int: Int]

        func gain(against shortfalls: [Int]) -> Int {
            codes.reduce(0) { $0 + min($1.value, shortfalls[$1.key]) }
        }

        func apply(to shortfalls: inout [Int]) {
            for (stripe, count) in codes { shortfalls[stripe] = max(0, shortfalls[stripe] - count) }
        }
    }

    private var shortfalls: [Int] { (0..<cut.stripes).map { max(0, shortfall(inStripe: $0)) } }

    private var offers: [Offer] {
        (1...cut.pageCount).compactMap { page in
            let stripes = cut.indices(onPage: page).filter { !has($0) }.map { $0 % cut.stripes }
            return stripes.isEmpty
                ? nil : Offer(page: page, codes: stripes.reduce(into: [:]) { $0[$1, default: 0] += 1 })
        }
    }

    private static func greedyChoice(from offers: [Offer], shortfalls: [Int]) -> [Int] {
        var (offers, shortfalls) = (offers, shortfalls)
        var pages: [Int] = []
        // Gains only ever fall, so one pass takes every page that still offers the best.
        while let best = offers.map({ $0.gain(against: shortfalls) }).max(), best > 0 {
            offers = offers.filter { offer in
                guard offer.gain(against: shortfalls) == best else { return true }
                offer.apply(to: &shortfalls)
                pages.append(offer.page)
                return false
            }
        }
        return pages
    }

    /// At most `count` pages that leave no shortfall, if they are found before the `steps` run out.
    private static func choice(
        of count: Int, from offers: ArraySlice<Offer>, shortfalls: [Int], steps: inout Int
    ) -> [Int]? {
        guard count >= 0, steps > 0 else { return nil }
        let needed = shortfalls.reduce(0, +)
        guard needed > 0 else { return [] }
        guard offers.map({ $0.gain(against: shortfalls) }).sorted(by: >).prefix(count).reduce(0, +) >= needed
        else { return nil }
        for position in offers.indices where steps > 0 {
            steps -= 1
            var rest = shortfalls
            offers[position].apply(to: &rest)
            if let pages = choice(
                of: count - 1, from: offers[(position + 1)...], shortfalls: rest, steps: &steps)
            {
                return pages + [offers[position].page]
            }
        }
        return nil
    }
}
