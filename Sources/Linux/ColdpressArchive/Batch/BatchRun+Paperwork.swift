// The index and the PDFs of several sets, which follow from the sets.
extension BatchRun {
    struct Paperwork {
        var combinedPageCount: Int?
        var delivered: (setCount: Int, pageCount: Int)?
        var warnings: [String] = []
    }

    func writePaperwork(progress: (ProgressReport) -> Void) async throws -> Paperwork {
        let (sets, sheets) = (state.setsByNumber, batch.options.sheets)
        let written = try? BatchIndex(reading: File(folder.index))
        let hasIndexChanged = written?.listsTheSame(as: BatchIndex(state, of: batch)) != true
        if hasIndexChanged { try state.beginEdition() }
        var paperwork = Paperwork()
        for record in sets where sheets.hidesTitle && !record.isAnonymous {
            paperwork.warnings.append(
                "Set \(record.number) could not be made again, so it still shows its name.")
        }
        if sheets.hidesTitle, state.removed.contains(where: { !$0.isAnonymous }) {
            paperwork.warnings.append("The sets in \(folder.removed) still show their names.")
        }
        let due = sets.filter { !$0.isAnnounced }
        let hasNews = state.isIndexDue || !due.isEmpty

        let combines = batch.options.combines && (hasNews || !isIntact(folder.combined))
        let index = BatchIndex(state, of: batch)
        let isIndexStale =
            hasIndexChanged || !isIntact(folder.printedIndex)
            || index != written && written?.hasEdition == true
        guard isIndexStale || combines || deliver != nil else { return paperwork }

        // Whatever is printed of the index agrees with index.json, which version 1.0 wrote without an edition.
        let printed = try printout(of: index, before: due)
        if isIndexStale || index != written { try await write(printed, to: folder.printedIndex) { _ in } }
        if combines {
            let (combined, _) = combine(printed, with: hasNews ? due : sets, warnings: &paperwork.warnings)
            try await write(combined, to: folder.combined, progress: progress)
            paperwork.combinedPageCount = combined.pages.count
        } else if hasIndexChanged, ownsCombined {
            // It would offer an old index, and perhaps replaced sets, for printing.
            try FileSystem.remove(folder.combined)
        }
        // After the other two, because it marks them as up to date.
        if index != written {
            try FileSystem.writeAtomically(index.encoded(), to: folder.index, replacing: true)
        }

        if let deliver {
            let (pending, records) = combine(
                try printout(of: index, before: state.pending), with: state.pending,
                warnings: &paperwork.warnings)
            try await deliver(pending, !records.isEmpty || state.isIndexPending) {
                try state.offer(records)
                paperwork.delivered = (records.count, pending.pages.count)
            }
        }
        return paperwork
    }

    private func printout(of index: BatchIndex, before companions: [BatchState.Record]) throws -> Printout {
        let sheets = batch.options.sheets
        var listing = index.listing
        if !sheets.printsNames {
            listing.sets = zip(listing.sets, state.setsByNumber).map { entry, record in
                BinderIndex.Entry(
                    number: entry.number, setID: entry.setID, pageCount: entry.pageCount,
                    title: record.printedTitle(sheets))
            }
        }
        if companions.count < listing.sets.count { listing.companions = companions.map(\.setID) }
        let drawn = try IndexPages(
            listing, day: Timestamp.now.date.isoDay, paper: sheets.paper, directions: sheets.directions,
            note: sheets.note, ruler: .pango)
        return Printout(
            pages: drawn.pages, paper: sheets.paper, title: index.title,
            check: sheets.selfCheck ? drawn.check : nil)
    }

    private func isIntact(_ file: Path) -> Bool {
        state.digests[file.name.string].map { $0 == (try? BatchFolder.digest(ofFile: file)) } ?? false
    }

    private func write(_ printout: Printout, to file: Path, progress: (ProgressReport) -> Void) async throws {
        try await SheetOutput(.pdf(file), replacing: true).write(printout, progress: progress)
        try state.append(.init(digests: [file.name.string: BatchFolder.digest(ofFile: file)]))
    }

    /// The index and then the sets. For printing on both sides, each begins on a fresh sheet.
    private func combine(_ index: Printout, with records: [BatchState.Record], warnings: inout [String])
        -> (printout: Printout, added: [BatchState.Record])
    {
        let sheets = batch.options.sheets
        var combined = index
        combined.isDuplex = sheets.isDuplex
        var added: [BatchState.Record] = []
        var checks = index.check.map { [(pages: index.pages.indices, check: $0)] } ?? []
        for record in records {
            guard let printout = folder.backup(of: record, options: sheets)?.printout else {
                warnings.append(
                    "Set \(record.number) could not be put with the others. "
                        + "Print \(folder.path / record.outputPath) by itself.")
                continue
            }
            if sheets.isDuplex, !combined.pages.count.isMultiple(of: 2) {
                combined.pages.append(.blank(sheets.paper))
            }
            let start = combined.pages.count
            combined.pages += printout.pages
            added.append(record)
            if let check = printout.check { checks.append((start..<combined.pages.count, check)) }
        }
        guard !checks.isEmpty else { return (combined, added) }
        combined.check = { [checks] textsByPage throws(ColdpressError) in
            for (pages, check) in checks { try check(Array(textsByPage[pages])) }
        }
        return (combined, added)
    }
}
