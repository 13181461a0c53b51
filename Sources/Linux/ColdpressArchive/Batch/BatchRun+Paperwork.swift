// The index and the PDFs of several sets, which follow from the sets.
extension BatchRun {
    struct Paperwork {
        var combinedPageCount: Int?
        var delivered: (setCount: Int, pageCount: Int)?
    }

    func writePaperwork(deliver: Batch.Delivery?, progress: (ProgressReport) -> Void) async throws
        -> Paperwork
    {
        let sheets = batch.options.sheets
        for record in state.listed where sheets.hidesTitle && !record.isAnonymous {
            warnings.append(.stillShowsName(number: record.number))
        }
        let index = BatchIndex(state, options: batch.options)
        let hasChanged = index != (try? BatchIndex(reading: File(folder.index)))
        let isStale = hasChanged || !isIntact(folder.printedIndex)
        var paperwork = Paperwork()
        guard isStale || batch.options.combines || deliver != nil else { return paperwork }

        var listing = index.listing
        for position in listing.sets.indices where !sheets.printsNames {
            listing.sets[position].title = state.records[listing.sets[position].setID]?.printedTitle(sheets)
        }
        let printed = try frontPages(listing)
        if isStale { try await write(printed, to: folder.printedIndex) { _ in } }

        let advice = state.binder.advice()
        let hasNews = advice.isIndexPending || !advice.toPrint.isEmpty
        if batch.options.combines, hasNews || !isIntact(folder.combined) {
            let (combined, sets) = combine(
                printed,
                with: hasNews ? advice.toPrint : state.listed.filter { $0.isFromPaper != true }.map(\.setID))
            try handOut(sets, asOffer: false)
            try await write(combined, to: folder.combined, progress: progress)
            paperwork.combinedPageCount = combined.pages.count
        } else if hasChanged, ownsCombined {
            // It would offer an old index, and perhaps replaced sets, for printing.
            try FileSystem.remove(folder.combined)
        }
        // After the other two, because it marks them as up to date.
        if hasChanged { try FileSystem.writeAtomically(index.encoded(), to: folder.index, replacing: true) }

        guard let deliver else { return paperwork }
        let (pending, sets) = combine(printed, with: advice.toPrint)
        try await deliver(pending, hasNews) {
            try handOut(sets, asOffer: true)
            paperwork.delivered = (sets.count, pending.pages.count)
        }
        return paperwork
    }

    /// The index. With a family key that is sealed and, until the binder is on paper, followed by the owner's page.
    private func frontPages(_ listing: BinderIndex) throws -> Printout {
        let sheets = batch.options.sheets
        guard let family = key.family,
            let contents = state.contents(options: sheets, hasRecipients: key.sheets.source.ageFile != nil)
        else { return try Printout(index: listing, options: sheets) }
        var sealed = listing
        sealed.seal(contents, under: family.key)
        let page =
            state.binder.isUnprinted
            ? [try family.page.printout(paper: sheets.paper, ruler: .pango, language: sheets.language)] : []
        return try Printout(index: sealed, options: sheets).followed(by: page)
    }

    func handOut(_ sets: [SetID], asOffer isOffer: Bool) throws {
        state.binder.handOut(sets, asOffer: isOffer)
        try state.save()
    }

    private func isIntact(_ file: Path) -> Bool {
        state.digests[file.name.string].map { $0 == (try? BatchFolder.digest(ofFile: file)) } ?? false
    }

    private func write(_ printout: Printout, to file: Path, progress: (ProgressReport) -> Void) async throws {
        try await SheetOutput(.pdf(file), replacing: true).write(printout, progress: progress)
        try state.append(.init(digests: [file.name.string: BatchFolder.digest(ofFile: file)]))
    }

    private func combine(_ index: Printout, with sets: [SetID]) -> (printout: Printout, added: [SetID]) {
        var added: [(setID: SetID, printout: Printout)] = []
        for record in sets.compactMap({ state.records[$0] }) {
            if let backup = folder.backup(of: record, options: batch.options.sheets) {
                added.append((record.setID, backup.printout))
            } else if folder.isIntact(record) {
                warnings.append(.printByItself(number: record.number, path: folder.path / record.outputPath))
            } else {
                warnings.append(.cannotBeDrawnAgain(number: record.number))
            }
        }
        return (index.followed(by: added.map(\.printout)), added.map(\.setID))
    }
}

extension Printout {
    /// The pages of an index, dated today.
    init(index: BinderIndex, options: SheetOptions) throws {
        self = try IndexPages(
            index, day: Timestamp.now.date.isoDay, paper: options.paper, directions: options.directions,
            note: options.note, ruler: .pango
        ).printout
        if !options.selfCheck { check = nil }
        isDuplex = options.isDuplex
    }
}
