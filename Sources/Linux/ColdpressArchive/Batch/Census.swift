/// The sets that were found, held against those that a batch should have.
package struct Census {
    package let absent: [BatchIndex.Entry]
    package let unlisted: [SetID]
    package let listedCount: Int

    package init(_ index: BatchIndex, found: [SetID]) {
        let (listed, seen) = (Set(index.sets.map(\.setID)), Set(found))
        absent = index.sets.filter { !seen.contains($0.setID) }
        unlisted = found.filter { !listed.contains($0) }
        listedCount = index.sets.count
    }
}
