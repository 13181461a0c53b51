extension String {
    /// The candidate of which this is most likely a slip or an abbreviation.
    func closest(among candidates: [String]) -> String? {
        let typed = lowercased()
        let letters = typed.count { $0 != "-" }
        let ranked = candidates.map { (name: $0, slips: typed.slips(from: $0.lowercased())) }
            .sorted { $0.slips < $1.slips }
        let slip = ranked.first { $0.slips <= Swift.max(1, letters / 3) && $0.slips < letters }
        return (slip ?? ranked.first { letters >= 3 && $0.name.hasPrefix(typed) })?.name
    }

    /// A wrong letter, or two that are swapped, count as one slip.
    private func slips(from other: String) -> Int {
        let difference = utf8.difference(from: other.utf8)
        return Swift.max(difference.insertions.count, difference.removals.count)
    }
}
