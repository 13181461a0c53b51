import ColdpressKit

/// Reads a command's sources into a pile, and explains what the pile lacks.
struct Gathering {
    /// When to stop reading standard input, which a webcam or a person may never close.
    enum Goal {
        /// As soon as a set, or the one that `--set` names, can be restored.
        case oneSet
        case end
    }

    let invocation: Invocation
    /// What `--set` names.
    let wanted: SetID?
    private(set) var pile = PileState()
    /// The files that could not be read, and the pictures that gave little or nothing.
    private(set) var troubles: [Finding] = []
    /// The names of the sources that coldpress itself wrote.
    private(set) var ownFiles: [String] = []
    /// The names of the pictures that gave no code at all.
    private var blanks: Set<String> = []

    /// `observe` sees what each file gave.
    init(
        _ invocation: Invocation, until goal: Goal, keepsPreviews: Bool = false,
        observe: (Finding) throws -> Void = { _ in }
    ) async throws {
        self.invocation = invocation
        wanted = try invocation.wantedSet()
        let scanner = Scanner(reader: invocation.reader, keepsPreviews: keepsPreviews)
        let isLive = { (path: Path) in File.inherited(path, dash: .standardInput) === File.standardInput }
        let files = invocation.paths.filter { !isLive($0) }
        for path in files + invocation.paths(.shareFile) where !isLive(path) {
            _ = try FileSystem.existing(path)
        }
        defer { Console.clearLive() }

        for path in invocation.paths(.shareFile) {
            let before = pile.shares.sightings
            try await read([isLive(path) ? .open(.standardInput) : .file(path)], with: scanner) { _ in }
            if pile.shares.sightings == before {
                Console.warn("No share was found in \(path). A key sheet has \(Share.keyWords) words.")
            }
        }
        pile.takeAsGiven()
        try await read(files.map(Source.file), with: scanner, observe: observe)
        if invocation.paths.contains(where: isLive),
            let file = try await LiveInput(goal: goal, wanted: wanted).read(into: &pile)
        {
            try await read([.open(file)], with: scanner, observe: observe)
        }
        warnOfPassedOverText()
    }

    /// Leaves only what tells of paper, and says what that leaves out.
    mutating func keepEvidence() {
        pile = pile.evidence
        troubles.removeAll { if case .picture(let scan) = $0 { scan.isOwnFile } else { false } }
        Console.warn(ofOwnFiles: ownFiles, besideCaptures: pile.hasCaptures)
    }

    /// Names typing that went wrong, unless the error of a set that it leaves short will.
    private func warnOfPassedOverText() {
        if let problem = pile.typedLines.headerProblem, !pile.sets.isEmpty {
            Console.warn(problem.description)
        }
        guard !pile.shares.isEmpty, pile.locks.allSatisfy({ pile.shares.shortfall(for: $0) == 0 }) else {
            return
        }
        pile.shareComplaints.forEach(Console.warn)
    }

    private mutating func read(_ sources: [Source], with scanner: Scanner, observe: (Finding) throws -> Void)
        async throws
    {
        var (findings, codes) = (0, 0)
        var found: [Finding] = []
        var (own, blank) = ([String](), [String]())
        try await pile.add(sources, scanner: scanner) { finding, newCodes in
            try observe(finding)
            if case .unreadable(_, let error) = finding { Console.warn(error.description) }
            if let trouble = finding.trouble { found.append(trouble) }
            if case .picture(let scan) = finding {
                if scan.isOwnFile, own.last != scan.source { own.append(scan.source) }
                if scan.codes.isEmpty { blank.append(scan.name) }
            }
            (findings, codes) = (findings + 1, codes + newCodes)
            let name = SourceReport(finding, newCodes: newCodes).name
            Console.showLive([
                "Reading: \(codes.counting("code")) from \(findings.counting("picture")), up to \(name)"
            ])
        }
        troubles += found
        ownFiles += own
        blanks.formUnion(blank)
    }

    /// The sets that the command is about: all of them, unless `--set` names one.
    var sets: [SetStatus] {
        pile.sets.filter { (wanted == nil || $0.id == wanted) && ($0.codesRead > 0 || $0.typed != nil) }
    }

    /// The one complete set. If there is none, says what is missing, sets the exit status and returns nil.
    func chooseSet() throws -> SetID? {
        let complete = sets.filter(\.isComplete)
        guard complete.isEmpty else {
            if complete.count > 1 { Console.say(complete.map(\.headline).joined(separator: "\n")) }
            return try pile.choose(wanted)
        }
        explainShortage()
        try invocation.answer(json(restored: []))
        return nil
    }

    /// If a set is incomplete, or there is none, says why and what to do, and sets the exit status.
    func explainShortage() {
        let sets = sets
        let incomplete = sets.filter { !$0.isComplete }
        if let refusal = pile.refusal, !sets.isEmpty { invocation.report(refusal) }
        guard sets.isEmpty || !incomplete.isEmpty else { return }

        explainPictures()
        guard !sets.isEmpty else { return invocation.report(hardestRefusal ?? pile.emptiness(of: wanted)) }
        if pile.garbled > 0 {
            Console.say("\(pile.garbled.counting("code")) came cut short or altered, and did not count.")
        }
        for (set, isMapped) in incomplete.withinMapBudget {
            defer { if let problem = set.typed?.problem { Console.error(problem) } }
            let advice =
                isMapped && set.assembly != nil
                ? ["Photograph \(set.advice), \(nextStep(plural: set.pagesThatSuffice.isEmpty))"]
                : []
            Console.say(((isMapped ? set.map : [set.headline]) + advice).joined(separator: "\n"))
        }
        invocation.count(incomplete[0].shortage)
    }

    /// Says why pictures gave nothing and, unless `blanksOnly`, why others gave little.
    func explainPictures(blanksOnly: Bool = false) {
        for case .picture(let scan) in troubles where !blanksOnly || blanks.contains(scan.name) {
            if let diagnosis = scan.diagnosis {
                Console.say("\(scan.name): \(diagnosis.message) \(diagnosis.hint)")
            }
        }
    }

    /// Whether coldpress's own files were read, and no picture of paper.
    var isFileOnly: Bool { !ownFiles.isEmpty && !pile.hasCaptures }

    /// `troubles`, as JSON.
    var problems: [JSON] { troubles.compactMap(\.problemJSON) }

    /// With nothing found, a file that was over a limit or could not be opened is the real reason.
    private var hardestRefusal: ColdpressError? {
        let errors = troubles.compactMap { if case .unreadable(_, let error) = $0 { error } else { nil } }
        guard pile.sets.allSatisfy({ $0.codesRead == 0 && $0.typed == nil }),
            let error = errors.first(where: { $0.kind != .unsupported })
        else {
            return nil
        }
        return ColdpressError(
            error.kind, "No codes were found, and not every file could be read.", hint: error.hint)
    }

    private func nextStep(plural: Bool) -> String {
        let place =
            invocation.paths.count == 1 && FileSystem.isFolder(invocation.paths[0])
            ? invocation.paths[0].description : "the sources"
        return "add \(plural ? "them" : "it") to \(place) and run this again."
    }

    /// What `restore` answers, and the other commands when codes are missing.
    func json(restored: [JSON]) -> JSON { ["restored": restored, "sets": sets.json, "problems": problems] }
}

extension Console {
    /// Says that the files which coldpress wrote, if there are any, tell nothing about paper.
    static func warn(ofOwnFiles names: [String], besideCaptures: Bool) {
        guard !names.isEmpty else { return }
        let shown = names.count > 4 ? names.prefix(3) + ["\(names.count - 3) more"] : names
        let fact = "coldpress itself wrote \(shown.listed())"
        warn(
            besideCaptures
                ? "\(fact), which says nothing about the paper. Only the photos and scans were judged."
                : "Only the file was checked, not the paper: \(fact). Print it, and check photos of the pages."
        )
    }
}

extension Finding {
    /// The finding without its bulk, if there is something to say about it.
    fileprivate var trouble: Finding? {
        switch self {
        case .picture(let scan): scan.diagnosis == nil ? nil : .picture(scan.withoutContent)
        case .text: nil
        case .unreadable: self
        }
    }

    fileprivate var problemJSON: JSON? {
        switch self {
        case .picture(let scan):
            scan.diagnosis.map {
                [
                    "source": scan.source, "page": scan.page ?? 1, "kind": $0.kind.rawValue,
                    "message": $0.message,
                    "hint": $0.hint, "needed_pixels": $0.neededSide,
                ]
            }
        case .text: nil
        case .unreadable(let name, let error):
            [
                "source": name, "page": nil, "kind": error.kind.description, "message": error.message,
                "hint": error.hint, "needed_pixels": nil,
            ]
        }
    }
}
