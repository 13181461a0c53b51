/// A size of paper. The codes are the same on every size; only the margins differ.
public struct Paper: Hashable, Sendable {
    /// ISO A4, 210 x 297 mm.
    public static let a4 = Paper(name: "a4", widthDots: 4960, heightDots: 7016)
    /// US Letter, 8.5 x 11 inches.
    public static let letter = Paper(name: "letter", widthDots: 5100, heightDots: 6600)
    package static let all = [a4, letter]

    /// `a4` or `letter`.
    package let name: String
    package let widthDots: Int
    package let heightDots: Int

    /// In points.
    package var width: Double { widthDots.dotsInPoints }
    package var height: Double { heightDots.dotsInPoints }
}

extension Paper {
    /// What is sold in a country, which is given by its two letters in ISO 3166.
    package init(usualIn country: String) {
        let letterCountries = ["US", "CA", "MX", "PR", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE"]
        self = letterCountries.contains(country) ? .letter : .a4
    }

    /// The paper of that name, in either case.
    package init?(name: String) {
        guard let paper = Self.all.first(where: { $0.name == name.lowercased() }) else { return nil }
        self = paper
    }
}
