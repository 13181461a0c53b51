/// The wish to lock a set with key sheets: how many, how many of them open it, and where they go.
package struct KeySplit: Sendable {
    package let needed: Int
    package let total: Int
    /// Nil if the key sheets are never to touch a disk.
    package let folder: Path?

    package init(needed: Int, total: Int, folder: Path?) throws(ColdpressError) {
        guard 2 <= needed, needed <= total, total <= SLIP39.mostShares else {
            throw ColdpressError(
                .usage, "A key cannot be split so that \(needed) of \(total) shares open it.",
                hint: "Use from 2 to \(SLIP39.mostShares) shares, of which at least 2 are needed, as in 3/5.")
        }
        (self.needed, self.total, self.folder) = (needed, total, folder)
    }
}
