/// The key sheets of one set: a page for each holder.
package struct KeySheets: Sendable {
    package let split: KeySplit
    package let sheets: [Printout]
}

extension Backup {
    /// Seals under a random key, which only the key sheets hold afterwards.
    package init(_ plan: BackupPlan, split: KeySplit) throws(ColdpressError) {
        let key = Key.random()
        let shares = SLIP39.split(key, needed: split.needed, total: split.total)
        // Each share is in at least one of the groups that are combined here.
        for first in stride(from: 0, to: shares.count, by: split.needed) {
            let group = (first..<first + split.needed).map { shares[$0 % shares.count] }
            guard (try? SLIP39.combine(group)) == key.secret else {
                throw .selfCheck("the shares did not give the key back")
            }
        }
        let source = KeySource.shares(
            identifier: shares[0].identifier, needed: split.needed, total: split.total)
        try self.init(plan, key: SealingKey(source: source, key: key))
        printout.keySheets = KeySheets(
            split: split, sheets: shares.map { keySheet(of: $0, split: split, day: plan.day) })
    }

    /// It takes its title, its paper and whether it is checked from the set.
    private func keySheet(of share: Share, split: KeySplit, day: String) -> Printout {
        let page = KeySheet(
            number: share.number, threshold: split.needed, count: split.total, words: share.words,
            setID: setID,
            title: printout.title, day: day, paper: printout.paper)
        let check: Printout.Check = { texts throws(ColdpressError) in
            guard texts.joined().contains(where: { (try? Share(text: $0)) == share }) else {
                throw .selfCheck("key sheet \(share.number) did not read back")
            }
        }
        return Printout(
            pages: [Page(draw: page.draw)], paper: printout.paper, title: printout.title,
            check: printout.check == nil ? nil : check)
    }
}
