/// The codes of the test sheet. They are true frames, so that they print and read exactly as a backup's do,
/// under a set ID of their own that a pile passes over.
package enum CalibrationSheet {
    package static func printout(paper: Paper) throws(ColdpressError) -> Printout {
        let page = try CalibrationPage(paper: paper) { slot throws(ColdpressError) in try frame(at: slot).text
        }
        return Printout(pages: [Page(draw: page.draw)], paper: paper, title: "coldpress test sheet")
    }

    /// Each density's band claims to be the first of two pages, so that no reader takes it for a whole set.
    package static func frame(at slot: CalibrationPage.Slot) throws(ColdpressError) -> Frame {
        let (grid, count) = (slot.grid, CalibrationPage.slots.count { $0.density == slot.density })
        let cut = try Cut(
            dataCodes: 2 * count, allCodes: 2 * count, stripes: 1, rows: count / grid.columns,
            columns: grid.columns, shardLength: grid.shardLength)
        // The shard must look like ciphertext, and be the same on every sheet.
        let blocks = (0...grid.shardLength / 32).flatMap {
            sha256(Array("\(slot.density.name) \(slot.index) \($0)".utf8))
        }
        return Frame(
            setID: .testSheet, cut: cut, index: slot.index, shard: Array(blocks.prefix(grid.shardLength)))
    }
}
