/// The key sheets of one set, a file for each holder. They are written with the set or not at all.
package struct KeySheets: Sendable {
    package let split: KeySplit
    private let key: Key
    private let shares: [Share]
    private let sheets: [Printout]

    /// The sheets take their title, their paper and whether they are checked from the set's `printout`.
    init(_ shares: [Share], of key: Key, split: KeySplit, setID: SetID, like printout: Printout) {
        self.split = split
        self.key = key
        self.shares = shares
        sheets = shares.map { share in
            let page = KeySheet(
                number: share.number, threshold: split.needed, count: split.total, words: share.words,
                setID: setID, title: printout.title, paper: printout.paper)
            let check: Printout.Check = { texts in
                guard texts.joined().contains(where: { (try? Share(text: $0)) == share }) else {
                    throw ColdpressError.selfCheck("key sheet \(share.number) did not read back")
                }
            }
            return Printout(
                pages: [page], paper: printout.paper, title: printout.title,
                check: printout.check == nil ? nil : check)
        }
    }

    /// The files that go with a set which is written to `output`.
    package func files(beside output: SheetOutput) -> [Path] {
        names(beside: output).map { split.folder / $0 }
    }

    /// Writes and checks the key sheets under temporary names, and ties them to the staged `set`.
    func stage(with set: SheetOutput.Staged, for output: SheetOutput) async throws -> SheetOutput.Staged {
        try checkShares()
        let folder = PageFolder(path: split.folder, replacing: output.replacing, holds: .keySheets)
        try folder.check()
        let staging = try folder.makeStaging()
        let names = names(beside: output)
        for (sheet, name) in zip(sheets, names) {
            if case .pages = output.destination {
                try await sheet.writePNGs(to: [staging.path / name], shownIn: split.folder) { _ in }
            } else {
                let file = try File.create(staging.path / name, name: (split.folder / name).description)
                try await sheet.writePDF(to: file) { _ in }
                try file.sync()
            }
        }
        // The key comes first: key sheets without their set are waste paper, but a set without them is a trap.
        let commit: @Sendable () throws -> Void = {
            let undo = try folder.commit(names, from: staging)
            do {
                try set.commit()
            } catch {
                try? undo()
                throw error
            }
        }
        // A pipe may stall for ever, so Ctrl-C has to work meanwhile.
        if case .stream = output.destination { return SheetOutput.Staged(commit: commit) }
        return SheetOutput.Staged { try Staging.uninterrupted(commit) }
    }

    /// Each share is in at least one of the groups that are combined here.
    private func checkShares() throws {
        for first in stride(from: 0, to: shares.count, by: split.needed) {
            let group = (first..<first + split.needed).map { shares[$0 % shares.count] }
            guard (try? SLIP39.combine(group)) == key.secret else {
                throw ColdpressError.selfCheck("the shares did not give the key back")
            }
        }
    }

    private func names(beside output: SheetOutput) -> [Path] {
        let ending = if case .pages = output.destination { "png" } else { "pdf" }
        return shares.map { Path("share-\($0.number).\(ending)") }
    }
}

extension Backup {
    /// Seals under a random key, which only the key sheets hold afterwards.
    package init(_ plan: BackupPlan, split: KeySplit) throws {
        let key = Key.random()
        let shares = SLIP39.split(key, needed: split.needed, total: split.total)
        let source = KeySource.shares(
            identifier: shares[0].identifier, needed: split.needed, total: split.total)
        try self.init(plan, key: SealingKey(source: source, key: key))
        printout.keySheets = KeySheets(shares, of: key, split: split, setID: setID, like: printout)
        warnings.append(
            "Until it is deleted, \(split.folder) holds the whole key, and so may the printer's memory. Print the "
                + "key sheets on a printer that you control, hand them out, then delete the files.")
        if let warning = Disk.exposure(of: split.folder) { warnings.append(warning) }
    }
}
