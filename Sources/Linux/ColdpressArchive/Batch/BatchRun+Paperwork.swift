// The index and the combined PDF, which follow from the sets.
extension BatchRun {
    struct Paperwork {
        var combinedPageCount: Int?
        var warnings: [String] = []
    }

    func writePaperwork(progress: (ProgressReport) -> Void) async throws -> Paperwork {
        let (sets, sheets) = (state.setsByNumber, batch.options.sheets)
        let index = BatchIndex(sets, options: batch.options)
        let json = try index.encoded()
        let entries = index.sets.map {
            IndexPages.Entry(number: $0.number, title: $0.title, setID: $0.setID, pageCount: $0.pages)
        }
        let printed = Printout(
            pages: IndexPages(
                entries: entries, title: index.title, day: Timestamp.now.date.isoDay, paper: sheets.paper,
                ruler: .pango
            ).pages,
            paper: sheets.paper,
            title: index.title)
        var paperwork = Paperwork()
        let hasIndexChanged = (try? File(folder.index).readAll(limit: json.count)) != json
        if hasIndexChanged { try state.append(.init(isIndexDue: true)) }
        for record in sets where sheets.hidesTitle && !record.isAnonymous {
            paperwork.warnings.append(
                "Set \(record.number) could not be made again, so it still shows its name.")
        }
        if sheets.hidesTitle, state.removed.contains(where: { !$0.isAnonymous }) {
            paperwork.warnings.append("The sets in \(folder.removed) still show their names.")
        }
        let due = sets.filter { !$0.isAnnounced }
        let hasNews = state.isIndexDue || !due.isEmpty

        if hasIndexChanged || !isIntact(folder.printedIndex) {
            try await write(printed, to: folder.printedIndex) { _ in }
        }
        if batch.options.combines, hasNews || !isIntact(folder.combined) {
            let combined = combine(printed, with: hasNews ? due : sets, warnings: &paperwork.warnings)
            try await write(combined, to: folder.combined, progress: progress)
            paperwork.combinedPageCount = combined.pages.count
        } else if hasIndexChanged, ownsCombined {
            // It would offer an old index, and perhaps replaced sets, for printing.
            try FileSystem.remove(folder.combined)
        }
        // Last, because it marks the other two as up to date.
        if hasIndexChanged { try FileSystem.writeAtomically(json, to: folder.index, replacing: true) }
        return paperwork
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
        -> Printout
    {
        let sheets = batch.options.sheets
        var combined = index
        var checks: [(pages: Range<Int>, check: Printout.Check)] = []
        for record in records {
            guard let printout = folder.backup(of: record, options: sheets)?.printout else {
                warnings.append(
                    "Set \(record.number) could not be added to \(folder.combined). "
                        + "Print \(folder.path / record.outputPath) by itself.")
                continue
            }
            if sheets.isDuplex, !combined.pages.count.isMultiple(of: 2) {
                combined.pages.append(.blank(sheets.paper))
            }
            let start = combined.pages.count
            combined.pages += printout.pages
            if let check = printout.check { checks.append((start..<combined.pages.count, check)) }
        }
        guard !checks.isEmpty else { return combined }
        combined.check = { [checks] textsByPage throws(ColdpressError) in
            for (pages, check) in checks { try check(Array(textsByPage[pages])) }
        }
        return combined
    }
}
