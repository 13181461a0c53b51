/// How much loss a set should survive, and the search for the shortest cut that does.
package struct Redundancy: Hashable, Sendable {
    package static let defaultPercent = 20
    package static let defaultSparePages = 1
    /// On top of its spare pages, a set can lose this share of its codes: photos of the rest are not perfect.
    private static let percentBeyondSparePages = 5
    package static let percents = 0...90
    package static let sparePageCounts = 0...100

    /// The least share of all codes that is parity.
    private let percent: Int
    /// Nil: the default, once the set has more than one sheet.
    private let spareSheets: Int?
    private let isDuplex: Bool

    /// A nil takes the default. A `parityPercent` of 0 alone turns spare pages off too.
    package init(parityPercent: Int? = nil, sparePages: Int? = nil, isDuplex: Bool = false)
        throws(ColdpressError)
    {
        percent = parityPercent ?? Self.defaultPercent
        spareSheets = sparePages ?? (percent == 0 ? 0 : nil)
        self.isDuplex = isDuplex
        guard Self.percents.contains(percent), Self.sparePageCounts.contains(spareSheets ?? 0) else {
            throw ColdpressError(
                .usage,
                .tooMuchParity(
                    upperBound: Self.percents.upperBound, otherUpperBound: Self.sparePageCounts.upperBound))
        }
    }

    /// The fewest full pages, and then the fewest stripes, that keep every promise.
    package func cut(payloadLength: Int, rows: Int, columns: Int, shardLength: Int) throws(ColdpressError)
        -> Cut
    {
        let codesPerPage = rows * columns
        let dataCodes = max(1, payloadLength.dividedRoundingUp(by: shardLength))
        let codesPerSheet = codesPerPage * (isDuplex ? 2 : 1)
        let fewestCodes = dataCodes.dividedRoundingUp(by: codesPerPage) * codesPerPage

        for allCodes in stride(from: fewestCodes, through: Limits.codes, by: codesPerPage) {
            let spare = spareSheets ?? (allCodes > codesPerSheet ? Self.defaultSparePages : 0)
            let parity = allCodes - dataCodes
            guard parity * 100 >= percent * allCodes,
                spare == 0
                    || (parity - spare * codesPerSheet) * 100 >= Self.percentBeyondSparePages * allCodes
            else { continue }

            let fewestStripes = allCodes.dividedRoundingUp(by: Cut.longestStripe)
            guard fewestStripes <= dataCodes else { throw Self.tooMuchParity }
            let needsParity = percent > 0 || spare > 0
            // A stain through the stack takes a code of each page, and each stripe needs parity for each lost sheet.
            guard !needsParity || codesPerPage == 1 || parity >= allCodes / codesPerPage else { continue }
            let mostStripes = spare > 0 ? min(dataCodes, parity / spare) : dataCodes
            for stripes in stride(from: fewestStripes, through: mostStripes, by: 1) {
                let cut = try Cut(
                    dataCodes: dataCodes, allCodes: allCodes, stripes: stripes, rows: rows, columns: columns,
                    shardLength: shardLength, isDuplex: isDuplex)
                if !needsParity || survives(cut, lostSheets: spare) { return cut }
            }
        }
        throw ColdpressError(
            .overLimit, .tooManyCodes(payloadLength: payloadLength.byteSize, limit: Limits.codes))
    }

    private func survives(_ cut: Cut, lostSheets: Int) -> Bool {
        func holds(_ stripe: Int) -> Bool {
            (cut.codesPerPage == 1 || cut.survivesLostPlace(inStripe: stripe))
                && cut.spareSheets(inStripe: stripe) >= lostSheets
        }
        // Stripes come in up to three sizes, which begin at these two and at 0. A poor cut fails at one of them.
        return holds(cut.dataCodes % cut.stripes) && holds(cut.allCodes % cut.stripes)
            && (0..<cut.stripes).allSatisfy(holds)
    }

    private static let tooMuchParity = ColdpressError(
        .overLimit, .tooManyParityCodes(limit: Cut.longestStripe - 1))
}
