// Text in columns, for a terminal's fixed-width letters.

extension CustomStringConvertible {
    func leftAligned(in width: Int) -> String { description + spaces(toFill: width) }
    func rightAligned(in width: Int) -> String { spaces(toFill: width) + description }

    private func spaces(toFill width: Int) -> String {
        String(repeating: " ", count: Swift.max(0, width - description.count))
    }
}

extension String {
    /// "[###-------]".
    static func bar(filling filled: Int, of cells: Int) -> String {
        "[" + String(repeating: "#", count: filled) + String(repeating: "-", count: cells - filled) + "]"
    }
}

extension Double {
    /// A share from 0 to 1 as a whole percentage.
    var percent: Int { isNaN ? 0 : Int((min(max(self, 0), 1) * 100).rounded()) }

    /// That share as a bar, and then in figures.
    var gauge: String { .bar(filling: (percent + 5) / 10, of: 10) + " \(percent.rightAligned(in: 3))%" }
}
