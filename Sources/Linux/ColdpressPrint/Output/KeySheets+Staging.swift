/// Key sheets that were given a folder are written with their set or not at all.
extension KeySheets {
    /// The files that go with a set which is written to `output`.
    package func files(beside output: SheetOutput?) -> [Path] {
        split.folder.map { folder in names(beside: output).map { folder / $0 } } ?? []
    }

    /// Writes and checks the key sheets under temporary names, and ties them to the staged `set`.
    package func stage(with set: SheetOutput.Staged, for output: SheetOutput?, replacing: Bool = false)
        async throws -> SheetOutput.Staged
    {
        guard let path = split.folder else { return set }
        let folder = PageFolder(path: path, replacing: output?.replacing ?? replacing, holds: .keySheets)
        try folder.check()
        let staging = try folder.makeStaging()
        let names = names(beside: output)
        for (sheet, name) in zip(sheets, names) {
            if case .pages = output?.destination {
                try await sheet.writePNGs(to: [staging.path / name], shownIn: path) { _ in }
            } else {
                let file = try File.create(staging.path / name, name: (path / name).description)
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
        if case .stream = output?.destination { return SheetOutput.Staged(commit: commit) }
        return SheetOutput.Staged { try Staging.uninterrupted(commit) }
    }

    private func names(beside output: SheetOutput?) -> [Path] {
        let ending = if case .pages = output?.destination { "png" } else { "pdf" }
        return (1...split.total).map { Path("share-\($0).\(ending)") }
    }
}

extension KeySplit {
    /// What the person must know of the files.
    package var warnings: [String] {
        guard let folder else { return [] }
        let key = String.folderHoldsKey(folder: folder)
        return [key, Disk.exposure(of: folder)].compactMap(\.self)
    }

    /// Throws now what writing the key sheets would throw later.
    package func check(replacing: Bool) throws {
        if let folder { try Self.check(folder, replacing: replacing) }
    }

    package static func check(_ folder: Path, replacing: Bool) throws {
        try PageFolder(path: folder, replacing: replacing, holds: .keySheets).check()
    }
}
