/// What pictures of the test sheet say about each density and ink.
package struct Calibration: Sendable {
    package struct Result: Sendable {
        /// A new print needs this much margin, well above that at which `verify` asks for a reprint, since
        /// it has years of wear ahead.
        private static let leastSafeMargin = 0.65

        package let density: Density
        package let ink: Ink
        /// One for each code of this density and ink in each picture; nil where it was not read.
        fileprivate let margins: [Double?]

        package var codeCount: Int { margins.count }
        package var codesRead: Int { margins.count { $0 != nil } }
        /// The mean, with 0 for a code that was not read.
        package var margin: Double { margins.map { $0 ?? 0 }.mean ?? 0 }
        package var bytesPerPage: Int { CodeGrid(density).codeCount * CodeGrid(density).shardLength }

        /// A set can lose a fifth of its codes; when new, it should lose no more than half of that.
        package var isSafe: Bool { margin >= Self.leastSafeMargin && 10 * codesRead >= 9 * codeCount }

        /// A few codes cannot tell margins apart that differ by less than this, so the usual ink stands.
        private static let leastGain = 0.03

        fileprivate var merit: Double {
            (isSafe ? 2 : 0) + margin + (ink == CodeGrid(density).usualInk ? Self.leastGain : 0)
        }
    }

    private let sheets: [CalibrationSheet]
    private var trials: [(slot: CalibrationSheet.Slot, margin: Double?)] = []

    package init() throws {
        sheets = try CalibrationSheet.all
    }

    /// Whether no picture has shown the sheet.
    package var isEmpty: Bool { trials.isEmpty }

    /// For each ink that the pictured sheets have at that density.
    package func results(at density: Density) -> [Result] {
        Ink.all.compactMap { ink in
            let margins = trials.filter { $0.slot.density == density && $0.slot.ink == ink }.map(\.margin)
            return margins.isEmpty ? nil : Result(density: density, ink: ink, margins: margins)
        }
    }

    /// Each density with its better ink, coarsest first.
    package var results: [Result] {
        Density.fixed.compactMap { results(at: $0).max { $0.merit < $1.merit } }
    }

    /// The finest safe density, if no coarser one has been found wanting.
    package var recommended: Result? { results.prefix(while: \.isSafe).last }

    /// Counts a picture in. Returns whether it showed the sheet, with none of it cut off.
    package mutating func add(_ scan: PictureScan) -> Bool {
        let shown = sheets.map { sheet in
            sheet.slots.map { slot in (slot, scan.codes.first { $0.frame == slot.frame }?.margin) }
        }.filter { $0.contains { $0.1 != nil } }
        trials += shown.joined().map { (slot: $0.0, margin: $0.1) }
        return !shown.isEmpty && scan.diagnosis?.kind != .cutOff
    }
}
