/// What pictures of the test sheet say about each density.
package struct Calibration: Sendable {
    package struct Result: Sendable {
        /// A new print needs this much margin, well above that at which `verify` asks for a reprint, since
        /// it has years of wear ahead.
        private static let leastSafeMargin = 0.65

        package let density: Density
        /// One for each code of this density in each picture; nil where it was not read.
        fileprivate var margins: [Double?] = []

        package var codeCount: Int { margins.count }
        package var codesRead: Int { margins.count { $0 != nil } }
        /// The mean, with 0 for a code that was not read.
        package var margin: Double { margins.map { $0 ?? 0 }.mean ?? 0 }
        package var bytesPerPage: Int { CodeGrid(density).codeCount * CodeGrid(density).shardLength }

        /// A set can lose a fifth of its codes; when new, it should lose no more than half of that.
        package var isSafe: Bool { margin >= Self.leastSafeMargin && 10 * codesRead >= 9 * codeCount }
    }

    /// Coarsest first.
    package private(set) var results = Density.fixed.map { Result(density: $0) }

    package init() {}

    /// Whether no picture has shown the sheet.
    package var isEmpty: Bool { results.allSatisfy { $0.codeCount == 0 } }

    /// The finest safe density, if no coarser one has been found wanting.
    package var recommended: Density? { results.prefix(while: \.isSafe).last?.density }

    /// Counts a picture in. Returns whether it showed the sheet, with none of it cut off.
    package mutating func add(_ scan: PictureScan) -> Bool {
        let views = PageView.all(in: scan).filter { $0.setID == .testSheet }
        guard !views.isEmpty else { return false }
        for position in results.indices {
            let slots = CalibrationPage.slots.filter { $0.density == results[position].density }
            results[position].margins += slots.map { slot in
                let expected = try? CalibrationSheet.frame(at: slot)
                return scan.codes.first { $0.frame != nil && $0.frame == expected }?.margin
            }
        }
        return scan.diagnosis?.kind != .cutOff
    }
}
