import Foundation

// A batch with a family key prints all that it knows of its files, sealed, so that its paper can stand in for its folder.
extension BatchState {
    /// For the sets of the newest edition. Nil for a vault's batch, whose documents are not known by their paths.
    func contents(options: SheetOptions, hasRecipients: Bool) -> BinderContents? {
        guard records.values.allSatisfy({ $0.key == $0.path }) else { return nil }
        var contents = BinderContents()
        contents.items = listed.map { record in
            .init(
                path: Path(bytes: record.path), digest: record.contentDigest.map(Array.init) ?? sha256([]),
                isBlank: record.isBlank ?? false, created: record.created ?? contents.latest,
                isReduced: record.isReduced ?? false)
        }
        contents.latest = .latest(of: [latestRetired] + records.values.map(\.created)) ?? contents.latest
        contents.printsNames = options.printsNames && !options.hidesTitle
        contents.hasRecipients = hasRecipients
        return contents
    }

    /// Takes the binder of a printed index for its own, unless it has done that before. `change` has its sets.
    mutating func adopt(_ index: BinderIndex, with change: Change, in folder: Path) throws {
        if !binder.isEmpty, binder.name == index.edition.batch, binder.rivals(among: [index]).isEmpty {
            return
        }
        guard binder.isEmpty, Set(records.keys).isSubset(of: change.sets.map(\.setID)) else {
            throw ColdpressError(.conflict, .folderHasOtherBinder(folder: folder))
        }
        // The log must have the sets before the record of the paper lists them.
        try save()
        try append(change)
        binder = Binder(continuing: index)
        try save()
    }
}

extension Batch {
    /// The sets that a printed index lists, as if this batch had made them with the options that it has now.
    func sets(of index: BinderIndex, under key: BatchKey) throws -> BatchState.Change {
        guard let family = key.family?.key else { throw ColdpressError(.usage, .continuingNeedsKey) }
        let contents = try index.contents(under: family)
        guard !contents.hasRecipients || key.sheets.source.ageFile != nil else {
            throw ColdpressError(.usage, .continuingNeedsRecipients)
        }
        try checkPaths(against: contents.items)
        var names = OutputNames(around: [])
        let total = index.sets.map(\.number).max() ?? 1
        let records = try zip(index.sets, contents.items).map { set, item in
            let (path, document) = (Data(item.path.bytes), Document(bytes: [], kind: .file, path: item.path))
            let output = names.assign(
                options.sheets.hidesTitle ? nil : item.path, number: set.number, isPNG: options.makesPNGs,
                earlier: nil)
            return BatchState.Record(
                key: path, path: path, title: document.title, isTitleChosen: false, label: path,
                number: set.number,
                total: total, id: set.setID.description, pageCount: set.pageCount,
                fingerprint: try options.fingerprint(
                    of: document, digest: item.digest, isReduced: item.isReduced),
                contentDigest: Data(item.digest), isBlank: item.isBlank, output: Data(output.bytes),
                isPNG: options.makesPNGs, created: item.created, isFromPaper: true,
                isReduced: item.isReduced ? true : nil)
        }
        return BatchState.Change(sets: records, latestRetired: contents.latest, heading: index.title)
    }

    /// Throws if the inputs are the binder's files, given from another folder: all would be printed again.
    private func checkPaths(against items: [BinderContents.Item]) throws {
        guard !items.contains(where: { keys.contains($0.path.bytes) }) else { return }
        let byContent = Dictionary(items.map { (Data($0.digest), $0.path) }) { first, _ in first }
        for new in planned {
            guard let stored = byContent[new.contentDigest] else { continue }
            throw ColdpressError(.usage, .pathsDifferFromBinder(stored: stored, given: new.item.path))
        }
    }
}
