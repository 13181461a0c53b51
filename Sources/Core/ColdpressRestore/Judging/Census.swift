/// The sets that were found, held against those that a binder should have.
package struct Census: Sendable {
    /// A set that was found, and that an index says is no longer the current one.
    package struct Leftover: Sendable {
        package let setID: SetID
        package let number: Int
        /// Nil if its document has left the batch.
        package let successor: BinderIndex.Entry?
    }

    /// The latest index of each batch.
    package let indexes: [BinderIndex]
    package let listedCount: Int
    package let absent: [BinderIndex.Entry]
    /// All that were found and do not belong, the superseded ones included.
    package let unlisted: [SetID]
    package let superseded: [Leftover]

    /// Nil without any index.
    package init?(_ all: [BinderIndex], found: [SetID]) {
        guard !all.isEmpty else { return nil }
        var latest: [[UInt8]: Int] = [:]
        for (position, index) in all.enumerated() {
            let rival = latest[index.edition.batch].map { all[$0].edition.number }
            if rival ?? -1 < index.edition.number { latest[index.edition.batch] = position }
        }
        indexes = latest.values.sorted().map { all[$0] }

        var leftovers: [SetID: Leftover] = [:]
        for index in indexes {
            let byNumber = Dictionary(grouping: index.sets) { $0.number }
            for old in index.superseded {
                leftovers[old.setID] = Leftover(
                    setID: old.setID, number: old.number,
                    successor: old.isReplaced ? byNumber[old.number]?.first : nil)
            }
        }
        // What one index lists, another may supersede: each printing from a vault has an index of its own.
        var listed = Set<SetID>()
        let entries = indexes.flatMap { $0.sets }.filter {
            leftovers[$0.setID] == nil && listed.insert($0.setID).inserted
        }
        let seen = Set(found)
        listedCount = entries.count
        absent = entries.filter { !seen.contains($0.setID) }
        unlisted = found.filter { !listed.contains($0) }
        superseded = unlisted.compactMap { leftovers[$0] }
    }
}
