/// The sets that were found, held against those that a binder should have.
package struct Census: Sendable {
    /// A set that was found, and that an index says is no longer the current one.
    package struct Leftover: Sendable {
        package let setID: SetID
        package let number: Int
        /// Nil if its document has left the batch.
        package let successor: BinderIndex.Entry?

        package var fact: String {
            guard let successor else {
                return
                    "Set \(setID) is superseded: the document that was set \(number) has left the batch, or has a new name."
            }
            let title = successor.title.map { ", \($0.quoted)," } ?? ""
            return "Set \(setID) is superseded: set \(number)\(title) is now \(successor.setID)."
        }
    }

    /// The sets that belong in the binder.
    package let listed: Set<SetID>
    package let absent: [BinderIndex.Entry]
    /// Those of them that were not to be expected, because only new pages were checked.
    package var unchecked: Set<SetID> = []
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
        let indexes = latest.values.sorted().map { all[$0] }

        let retired = Set(indexes.flatMap { $0.superseded.map { $0.setID } })
        var leftovers: [SetID: Leftover] = [:]
        for index in indexes {
            let byNumber = Dictionary(grouping: index.sets) { $0.number }
            // Of several successors, the one that is still current is named.
            for old in index.superseded
            where leftovers[old.setID]?.successor.map({ retired.contains($0.setID) }) ?? true {
                leftovers[old.setID] = Leftover(
                    setID: old.setID, number: old.number,
                    successor: old.isReplaced ? byNumber[old.number]?.first : nil)
            }
        }
        // What one index lists, another may supersede: each printing from a vault has an index of its own.
        var listed = Set<SetID>()
        let entries = indexes.flatMap { $0.sets }.filter {
            !retired.contains($0.setID) && listed.insert($0.setID).inserted
        }
        let seen = Set(found)
        self.listed = listed
        absent = entries.filter { !seen.contains($0.setID) }
        unlisted = found.filter { !listed.contains($0) }
        superseded = unlisted.compactMap { leftovers[$0] }

        // An index with just the sets that were printed with it is a printing, and not yet a binder.
        let companions = Set(indexes.flatMap { $0.companions })
        if !seen.isEmpty, seen.isSubset(of: companions) { unchecked = listed.subtracting(companions) }
    }

    /// The absent sets that should have been there.
    package var lacking: [BinderIndex.Entry] { absent.filter { !unchecked.contains($0.setID) } }

    /// The superseded sets that can go, going by the index and by the sets that were read well from paper.
    ///
    /// That takes the whole binder: an index cannot tell in which sets an old one's content lives on.
    package func spare(given sound: Set<SetID>) -> Set<SetID> {
        guard listed.isSubset(of: sound) else { return [] }
        return Set(
            superseded.filter { $0.successor.map { listed.contains($0.setID) } ?? true }.map { $0.setID })
    }
}
