import Foundation

/// What the options for sheets ask for, for every command that prints.
extension Invocation {
    var sheetOptions: SheetOptions {
        var options = SheetOptions()
        options.paper = paper
        options.language = language
        options.holderLanguages = strings(.holderLanguage).compactMap(Language.init(tag:))
        options.density = string(.density).flatMap(Density.init(name:)) ?? .auto
        options.ink = string(.ink).flatMap(Ink.init(name:))
        options.qrVersion = number(.qrVersion)
        options.correctionLevel = string(.ecc).flatMap(CorrectionLevel.init(name:))
        options.parityPercent = number(.parity)
        options.sparePages = number(.sparePages)
        options.isDuplex = has(.duplex)
        options.hidesTitle = has(.hideTitle)
        options.printsNames = has(.printNames)
        options.note = string(.note)
        options.appURL = string(.appURL)
        options.publishersAppURL = publishersAppURL()
        options.typedCopy = has(.typedCopy) ? true : has(.noTypedCopy) ? false : nil
        options.selfCheck = !has(.noSelfCheck)
        return options
    }

    /// `--paper`, or what the locale's country uses.
    var paper: Paper {
        if let paper = string(.paper).flatMap(Paper.init(name:)) { return paper }
        return Paper(usualIn: String(Self.locale(for: "LC_PAPER").drop { $0 != "_" }.dropFirst().prefix(2)))
    }

    var language: Language { string(.language).flatMap(Language.init(tag:)) ?? Self.localLanguage }

    /// That of the locale, if coldpress has it and there are fonts for it.
    private static let localLanguage: Language = {
        let language = Language(tag: locale(for: "LC_MESSAGES")) ?? .english
        guard language.lacksFonts else { return language }
        Console.warn(.pagesStayEnglish(tag: language.tag, fontPackage: language.fontPackage))
        return .english
    }()

    private static func locale(for category: String) -> String {
        ["LC_ALL", category, "LANG"].compactMap { ProcessInfo.processInfo.environment[$0] }.first {
            !$0.isEmpty
        } ?? ""
    }

    /// Where `-o` and `--format` send pages. Without `-o`, it is `stem` and an ending, in the current folder,
    /// unless they are to be printed.
    func sheetOutput(defaultStem stem: Path? = nil) throws -> SheetOutput {
        let wantsPNG = string(.format) == "png"
        if let printer, !has(.output) {
            guard !wantsPNG else { throw outputForms(.pngNeedsFolder) }
            return SheetOutput(.nowhere, replacing: has(.force), printer: printer)
        }
        guard let path = path(.output) ?? stem?.adding(suffix: wantsPNG ? ".sheets/" : ".sheets.pdf") else {
            throw outputForms(.noOutput)
        }
        let isFolder = path.endsInSlash || FileSystem.isFolder(path)
        let isPDF = !isFolder && path.namesPDF
        guard isPDF ? !wantsPNG : string(.format) != "pdf" else {
            throw outputForms(isPDF ? String.pngNamesPDF(path: path) : String.pdfNeedsEnding(path: path))
        }
        guard isPDF || isFolder || wantsPNG, !path.bytes.isEmpty else {
            throw outputForms(.unclearOutput(path: path))
        }
        let output = SheetOutput(
            path.outputStream.map { .stream($0) } ?? (isPDF ? .pdf(path) : .pages(path)),
            replacing: has(.force),
            printer: printer)
        let doomed = try output.existingFiles()
        for file in doomed.isEmpty ? [] : [path] + doomed { try refuseOverwritingInput(file) }
        return output
    }

    /// Even `--force` does not let a command destroy a file that it reads.
    func refuseOverwritingInput(_ output: Path) throws {
        guard let target = try? FileSystem.status(output, followingLinks: false) else { return }
        let inputs = paths + route.options.filter(\.namesInput).flatMap(paths)
        guard inputs.contains(where: { (try? FileSystem.status($0))?.identity == target.identity }) else {
            return
        }
        throw ColdpressError(has(.force) ? .usage : .exists, .outputIsInput(output: output))
    }

    private func outputForms(_ message: String) -> ColdpressError {
        ColdpressError(.usage, saying: message, hint: .outputForms)
    }
}

extension SheetOutput {
    /// Writes with a progress bar for each stage.
    func writeShowingProgress(_ printout: Printout) async throws {
        try await stageShowingProgress(printout).commit()
    }

    func stageShowingProgress(_ printout: Printout) async throws -> Staged {
        let bar = ProgressBar(.drawingPages)
        defer { bar.finish() }
        if printer != nil, printout.keySheets != nil { Console.say(KeySheets.printerNotice) }
        return try await stage(printout) { bar.update($0.done, of: $0.total, label: $0.stage.description) }
    }
}

extension Printer? {
    /// The line of a summary that says how to print the pages or, with a printer, what has become of them.
    func advice(sides: String?) -> String {
        guard let jobs = self?.jobs else {
            return "  " + String.printAtActualSize(sides: sides.map { ", \($0)" } ?? "")
        }
        return "  " + String.inPrintQueue(lacksJobs: jobs.isEmpty, jobs: jobs.listed())
    }
}
