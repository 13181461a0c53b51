extension String {
    /// The candidate of which this is most likely a slip or an abbreviation.
    func closest(among candidates: [String]) -> String? {
        let typed = lowercased()
        let letters = typed.count { $0 != "-" }
        let ranked = candidates.map { (name: $0, slips: typed.editDistance(to: $0.lowercased())) }
            .sorted { $0.slips < $1.slips }
        let slip = ranked.first { $0.slips <= Swift.max(1, letters / 3) && $0.slips < letters }
        return (slip ?? ranked.first { letters >= 3 && $0.name.hasPrefix(typed) })?.name
    }

    /// How many insertions, deletions, replacements and swaps of neighbours turn one text into the other.
    private func editDistance(to other: String) -> Int {
        let (left, right) = (Array(utf8), Array(other.utf8))
        var twoBack: [Int] = []
        var previous = Array(0...right.count)
        for row in left.indices {
            var current = [row + 1]
            for column in right.indices {
                let replaced = previous[column] + (left[row] == right[column] ? 0 : 1)
                var best = Swift.min(replaced, previous[column + 1] + 1, current[column] + 1)
                if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
                    best = Swift.min(best, twoBack[column - 1] + 1)
                }
                current.append(best)
            }
            (twoBack, previous) = (previous, current)
        }
        return previous[right.count]
    }
}
