extension Command {
    static let calibrate = Command(
        name: "calibrate",
        summary: "Find the finest density that your printer and camera can manage",
        usage: ["-o OUT", "SOURCE..."],
        details: """
            With -o, makes a test sheet that has codes of every density, in full and in light ink. Print it at \
            its actual size, and photograph or scan it as you would a backup.

            With that picture, measures each density's margin and recommends the finest that leaves room for \
            the paper to age, with the better ink. Several pictures are judged together.
            """,
        operands: .inputs("SOURCE", 0...Int.max),
        options: [.output, .paper, .language, .format, .print, .printer],
        examples: [
            Example("coldpress calibrate -o test-sheet.pdf", "Make the sheet"),
            Example("coldpress calibrate IMG_0042.jpg", "Judge a photo of it"),
        ],
        run: runCalibrate)
}

private func runCalibrate(_ invocation: Invocation) async throws {
    guard (invocation.has(.output) || invocation.has(.print)) == invocation.operands.isEmpty else {
        throw invocation.usageError(.calibrateForms)
    }
    try await invocation.operands.isEmpty ? makeSheet(invocation) : judgePictures(invocation)
}

private func makeSheet(_ invocation: Invocation) async throws {
    let output = try invocation.sheetOutput()
    try await output.writeShowingProgress(
        CalibrationPage.printout(paper: invocation.paper, language: invocation.language))
    try invocation.answer(["pages": 1, "files": output.files(pageCount: 1)])
    Console.note(.wroteTestSheet(hasPrinter: output.printer != nil, output: output.name))
}

private func judgePictures(_ invocation: Invocation) async throws {
    var (ofPaper, ofFiles) = try (Calibration(), Calibration())
    var (hasFailed, hasCaptures, ownFiles) = (false, false, [String]())
    try await SourceReader(reader: .own).readTogether(invocation.sources()) { finding in
        hasCaptures = hasCaptures || finding.isCapture
        switch finding {
        case .picture(let scan) where scan.isOwnFile:
            _ = ofFiles.add(scan)
            if ownFiles.last != scan.source { ownFiles.append(scan.source) }
        case .picture(let scan):
            guard !ofPaper.add(scan), let diagnosis = scan.diagnosis else { break }
            Console.warn("\(scan.name): \(diagnosis.description)")
        case .text(let name, _):
            Console.warn(.textIsNoPicture(name: name))
        case .unreadable(_, let error):
            Console.warn(error.worded)
            hasFailed = hasFailed || error.kind != .unsupported
        }
    }
    Console.warn(ofOwnFiles: ownFiles, besideCaptures: hasCaptures)
    let calibration = hasCaptures ? ofPaper : ofFiles
    guard !calibration.isEmpty else {
        throw ColdpressError(hasFailed ? .system : .incomplete, .noTestSheet)
    }
    guard invocation.has(.json) else { return try Console.output(calibration.lines.joined(separator: "\n")) }
    let densities = calibration.results.map { best -> JSON in
        let inks = calibration.results(at: best.density).map { result -> JSON in
            [
                "ink": result.ink.name, "codes_read": result.codesRead, "codes": result.codeCount,
                "margin": result.margin, "enough": result.isSafe,
            ]
        }
        return [
            "density": best.density.name, "ink": best.ink.name, "codes_read": best.codesRead,
            "codes": best.codeCount, "margin": best.margin, "enough": best.isSafe,
            "shard_bytes_per_page": best.bytesPerPage, "inks": inks,
        ]
    }
    try invocation.answer([
        "recommended": calibration.recommended?.density.name,
        "recommended_ink": calibration.recommended?.ink.name, "densities": densities, "own_files": ownFiles,
        "file_only": !hasCaptures,
    ])
}

extension Calibration {
    fileprivate var lines: [String] {
        let rows = Density.fixed.flatMap(results(at:)).map { result in
            let judgement = String.densityJudged(isSafe: result.isSafe, isRead: result.codesRead > 0)
            let count = "\(result.codesRead) of \(result.codeCount)"
            return "  \(result.density.name.leftAligned(in: 9))\(result.ink.name.rightAligned(in: 5)) ink"
                + "\(count.rightAligned(in: 10)) read  margin \(result.margin.gauge)  "
                + Console.styled(judgement, result.isSafe ? .green : .red, for: .standardOutput)
        }
        guard let best = recommended else {
            return rows + [
                String.noDensityHasMargin,
                String.useSafeDensity,
            ]
        }
        let advice =
            String.recommendedDensity(
                density: best.density.name, ink: best.ink.name, bytesPerPage: best.bytesPerPage)
        let caution = String.restoringNeedsScanner
        return rows + [advice] + (CodeGrid(best.density).needsScanner ? [caution] : [])
    }
}
