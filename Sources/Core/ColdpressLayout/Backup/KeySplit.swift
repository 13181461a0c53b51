/// The wish to lock a set with key sheets: how many, how many of them open it, and where they go.
package struct KeySplit: Sendable {
    package let needed: Int
    package let total: Int
    /// Nil if the key sheets are never to touch a disk.
    package let folder: Path?

    package init(needed: Int, total: Int, folder: Path?) throws(ColdpressError) {
        try SplitKey.check(needed: needed, total: total)
        (self.needed, self.total, self.folder) = (needed, total, folder)
    }
}
