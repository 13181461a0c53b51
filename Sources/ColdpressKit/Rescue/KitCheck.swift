/// What pictures show of a printed rescue kit, of this version or another.
package struct KitCheck: Sendable {
    /// The parts of one version of the script. Those of two versions do not mix.
    private struct Edition: Hashable {
        let partCount: Int
        let isCurrent: Bool
    }

    package struct Result: Sendable {
        package let partCount: Int
        /// Whether it holds the script of this version of coldpress.
        package let isCurrent: Bool
        package let missingParts: [Int]
        package let hasJoiner: Bool
        /// Nil for a kit whose pages bear no marks.
        package let unseenPages: [Int]?
        /// That of its weakest code, since it has none to spare.
        package let margin: Double

        package var verdict: SetHealth.Verdict {
            !missingParts.isEmpty || !hasJoiner
                ? .notRestorable : margin < FoundCode.weakMargin ? .reprintSoon : .good
        }
    }

    private let current: ScriptParts
    /// The best margin of each part by its number, and of each joiner by the count of parts that it expects.
    private var parts: [Edition: [Int: Double]] = [:]
    private var joiners: [Int: Double] = [:]
    /// The numbers of the pages that were seen, by the count of pages that they give.
    private var pages: [Int: Set<Int>] = [:]

    package init() throws {
        current = try ScriptParts(PackageResources.rescue_py)
    }

    package mutating func add(_ scan: PictureScan) {
        for code in scan.codes where code.frame == nil { add(code.text, margin: code.margin) }
    }

    package mutating func add(_ text: String, margin: Double) {
        if let (number, count) = ScriptParts.place(ofPart: text) {
            let edition = Edition(partCount: count, isCurrent: current.texts.contains(text))
            parts[edition, default: [:]][number] = max(parts[edition]?[number] ?? 0, margin)
        } else if let count = ScriptParts.partCount(ofJoiner: text) {
            joiners[count] = max(joiners[count] ?? 0, margin)
        } else if text.hasPrefix(kitMarkPrefix),
            let mark = text.dropFirst(kitMarkPrefix.count).wholeMatch(of: /([0-9]{1,2}) of ([1-9][0-9]?)/),
            let number = Int(mark.1), let count = Int(mark.2)
        {
            pages[count, default: []].insert(number)
        }
    }

    /// Of the most nearly whole kit. Nil if no part and no joiner was seen.
    package var result: Result? {
        let editions =
            parts.keys + joiners.keys.map { Edition(partCount: $0, isCurrent: $0 == current.texts.count) }
        let results = editions.map { edition in
            let margins = parts[edition] ?? [:]
            let unseen = pages.map { count, seen in (1...count).filter { !seen.contains($0) } }
            return Result(
                partCount: edition.partCount, isCurrent: edition.isCurrent,
                missingParts: (1...edition.partCount).filter { margins[$0] == nil },
                hasJoiner: joiners[edition.partCount] != nil,
                unseenPages: unseen.min { $0.count < $1.count },
                margin: (margins.values + [joiners[edition.partCount]].compactMap(\.self)).min() ?? 0)
        }
        return results.min {
            ($0.missingParts.count, $0.hasJoiner ? 0 : 1, -$0.partCount)
                < ($1.missingParts.count, $1.hasJoiner ? 0 : 1, -$1.partCount)
        }
    }
}
