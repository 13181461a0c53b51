/// The codes of the test sheet. They are true frames, so that they print and read exactly as a backup's do,
/// under a set ID of their own that a pile passes over.
package enum CalibrationSheet {
    /// CA11-B4A7-E000-0001.
    static let setID = SetID(bytes: [0xCA, 0x11, 0xB4, 0xA7, 0xE0, 0x00, 0x00, 0x01])

    package static func printout(paper: Paper) throws -> Printout {
        let page = try CalibrationPage(paper: paper) { try frame(at: $0).text }
        return Printout(pages: [page], paper: paper, title: "coldpress test sheet")
    }

    /// Each density's band claims to be the first of two pages, so that no reader takes it for a whole set.
    static func frame(at slot: CalibrationPage.Slot) throws -> Frame {
        let (grid, count) = (slot.grid, CalibrationPage.slots.count { $0.density == slot.density })
        let cut = try Cut(
            dataCodes: 2 * count, allCodes: 2 * count, stripes: 1, rows: count / grid.columns,
            columns: grid.columns, shardLength: grid.shardLength)
        // The shard must look like ciphertext, and be the same on every sheet.
        let blocks = (0...grid.shardLength / 32).flatMap {
            sha256(Array("\(slot.density.name) \(slot.index) \($0)".utf8))
        }
        return Frame(setID: setID, cut: cut, index: slot.index, shard: Array(blocks.prefix(grid.shardLength)))
    }
}
