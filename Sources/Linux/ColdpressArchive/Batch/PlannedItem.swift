import Foundation

/// An item that has been read, and found to be within every limit.
struct PlannedItem: Sendable {
    /// How much content may wait in memory for its turn. The rest is read and compressed again.
    static let keptBytes = 32 << 20

    let item: Batch.Item
    /// Changes with the content, the title, the path and the look of the sheets, but not with times or modes.
    let fingerprint: Data
    let contentDigest: Data
    let pageCount: Int
    private(set) var plan: BackupPlan?

    init(_ item: Batch.Item, options: Batch.Options) throws {
        var document = try item.load()
        document.path = item.path
        let plan = options.onlyLooks ? nil : try BackupPlan(document, options: options.sheets)
        contentDigest = Data(sha256(document.bytes))
        let described = Document(
            bytes: Array(contentDigest) + options.look, kind: document.kind, title: document.title,
            path: item.path)
        self.item = item
        self.plan = plan
        fingerprint = Data(sha256(try described.body()))
        pageCount = plan?.pageCount ?? 0
    }

    /// Whether that set can stay, so that no new one need be made.
    func isHeld(by record: BatchState.Record) -> Bool {
        record.fingerprint == fingerprint && !item.overtaken.contains(record.setID)
    }

    /// The item, without its content unless there is room for that.
    func fitted(into room: inout Int) -> PlannedItem {
        var fitted = self
        if let size = plan?.document.bytes.count, size <= room { room -= size } else { fitted.plan = nil }
        return fitted
    }
}

extension Batch.Options {
    /// All that shows on a set's pages. Defaults are left out, so that a new option makes no old set stale.
    fileprivate var look: [UInt8] {
        let choices: KeyValuePairs<String, (any CustomStringConvertible)?> = [
            "paper": sheets.paper.name, "density": sheets.density.name, "version": sheets.qrVersion,
            "ecc": sheets.correctionLevel.map { "\($0)" }, "parity": sheets.parityPercent,
            "spare": sheets.sparePages,
            "duplex": sheets.isDuplex ? true : nil, "hidden": sheets.hidesTitle ? true : nil,
            "png": makesPNGs ? true : nil, "typed": sheets.typedCopy, "note": sheets.note,
            "unnamed": sheets.hidesTitle || sheets.printsNames ? nil : true, "ink": sheets.ink?.name,
            "app": sheets.appURL,
        ]
        return choices.flatMap { name, value in value.map { Array("\(name)=\($0)\0".utf8) } ?? [] }
    }
}
