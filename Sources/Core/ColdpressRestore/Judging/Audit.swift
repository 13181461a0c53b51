/// What the indexes of a pile, or one that is given in their place, say of its sets.
package struct Audit: Sendable {
    /// Nil if there is no index to go by.
    package var census: Census?
    /// The printed indexes that were read, and the editions of those that photos or scans gave.
    package let printed: [BinderIndex]
    package let editionsOnPaper: [BinderIndex.Edition]
    /// Those, printed or given, that a later edition replaces.
    package let outdated: [BinderIndex]
    /// Why other printed indexes could not be read.
    package let failures: [ColdpressError]

    /// `given` is trusted over whatever is printed.
    package init(of pile: PileState, given: BinderIndex? = nil) {
        let readings = pile.indexes.read()
        printed = readings.compactMap { $0.index }
        editionsOnPaper = readings.filter { $0.isOnPaper }.compactMap { $0.index?.edition }
        let found = pile.sets(nil).map { $0.id }
        // One file of coldpress's own is something to print, which need not hold the whole binder.
        let isPrintout = pile.isFileOnly && pile.ownFiles.count == 1 && !found.isEmpty
        census = Census(given.map { [$0] } ?? (isPrintout ? [] : printed), found: found)

        let all = printed + (given.map { [$0] } ?? [])
        let latest = Dictionary(grouping: all) { $0.edition.batch }.mapValues {
            $0.reduce(0) { max($0, $1.edition.number) }
        }
        outdated = all.filter { $0.edition.number < latest[$0.edition.batch] ?? 0 }
        failures = readings.compactMap { if case .failure(let error) = $0.outcome { error } else { nil } }
    }
}
