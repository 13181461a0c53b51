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
    /// What any printed index says of the sets. With `--set`, none is heeded.
    private(set) var audit = Audit(of: PileState())

    /// The `sources` are the operands, unless others are given. `observe` sees what each file gave.
    init(
        _ invocation: Invocation, sources: [Path]? = nil, until goal: Goal, keepsPreviews: Bool = false,
        observe: (Finding) throws -> Void = { _ in }
    ) async throws {
        self.invocation = invocation
        wanted = try invocation.wantedSet()
        let reader = SourceReader(reader: invocation.reader, keepsPreviews: keepsPreviews)
        let isLive = { (path: Path) in path.inputStream === File.standardInput }
        let sources = sources ?? invocation.paths
        let files = sources.filter { !isLive($0) }
        for path in files + invocation.paths(.shareFile) where !isLive(path) {
            _ = try FileSystem.existing(path)
        }
        defer { Console.clearLive() }

        for path in invocation.paths(.shareFile) {
            let before = pile.shares.sightings
            try await read([isLive(path) ? .open(.standardInput) : .file(path)], with: reader) { _ in }
            if pile.shares.sightings == before {
                Console.warn(.noShareInFile(path: path, keyWords: Share.keyWords))
            }
        }
        pile.takeAsGiven()
        try await read(files.map(Source.file), with: reader, observe: observe)
        let live = LiveInput(goal: goal, wanted: wanted)
        if sources.contains(where: isLive), let source = try await live.read(into: &pile) {
            try await read([source], with: reader, live: live, observe: observe)
        }
        pile.prove(wanted)
        if wanted == nil { audit = Audit(of: pile) }
        pile.passedOverText.forEach(Console.warn)
    }

    /// Leaves only what tells of paper, and says what that leaves out.
    mutating func keepEvidence() {
        pile = pile.evidence
        pile.prove(wanted)
        Console.warn(ofOwnFiles: pile.ownFiles, besideCaptures: pile.hasCaptures)
    }

    private mutating func read(
        _ sources: [Source], with reader: SourceReader, live: LiveInput? = nil,
        observe: (Finding) throws -> Void
    ) async throws {
        var (findings, codes) = (0, 0)
        try await reader.read(sources) { finding in
            var finding = finding
            (findings, codes) = (findings + 1, codes + pile.add(&finding, runner: .plain))
            try observe(finding)
            if case .unreadable(_, let error) = finding { Console.warn(error.worded) }
            Console.showLive([
                String.readingProgress(codes: codes, pictures: findings, name: finding.name)
            ])
        } until: {
            live?.isEnough(&pile) ?? false
        }
    }

    /// The sets that the command is about: all of them, unless `--set` names one.
    var sets: [SetStatus] { pile.sets(wanted) }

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
        let hasCurrent = sets.contains { audit.counts($0.id) }
        let incomplete = sets.filter { !$0.isComplete && (audit.counts($0.id) || !hasCurrent) }
        if let refusal = pile.refusal, !sets.isEmpty { invocation.report(refusal) }
        if wanted == nil, incomplete.isEmpty, let trace = pile.traces.first { invocation.count(trace) }
        guard sets.isEmpty || !incomplete.isEmpty else { return }

        explainPictures()
        guard !sets.isEmpty else { return invocation.report(pile.reasonForNothing(of: wanted)) }
        if pile.blankCount > 0 { Console.say(.passedOverBlanks(pages: pile.blankCount)) }
        if pile.garbled > 0 {
            Console.say(.garbledDidNotCount(codes: pile.garbled))
        }
        for (set, isMapped) in incomplete.withinMapBudget {
            defer { if let problem = set.typed?.problem { Console.error(problem) } }
            let advice = isMapped && set.assembly != nil ? [nextStep(for: set)] : []
            Console.say(((isMapped ? set.map : [set.headline]) + advice).joined(separator: "\n"))
        }
        invocation.count(incomplete[0].shortage)
    }

    /// Says why pictures gave nothing and, unless `blanksOnly`, why others gave little.
    func explainPictures(blanksOnly: Bool = false) {
        for problem in pile.problems where problem.gaveNothing || !blanksOnly {
            if case .picture(let diagnosis) = problem.cause {
                Console.say("\(problem.name): \(diagnosis.description)")
            }
        }
    }

    private func nextStep(for set: SetStatus) -> String {
        let sources = invocation.paths
        return .photographNext(
            advice: set.advice, isPlural: set.pagesThatSuffice.isEmpty,
            hasFolder: sources.count == 1 && FileSystem.isFolder(sources[0]), folder: sources.first ?? ".")
    }

    /// What `restore` answers, and the other commands when codes are missing.
    func json(restored: [JSON]) -> JSON {
        ["restored": restored, "sets": sets.json, "problems": pile.problems, "absent": audit.lacking]
    }
}

extension Console {
    /// Says that the files which coldpress wrote, if there are any, tell nothing about paper.
    static func warn(ofOwnFiles names: [String], besideCaptures: Bool) {
        guard !names.isEmpty else { return }
        let shown = names.count > 4 ? names.prefix(3) + ["\(names.count - 3) more"] : names
        let fact = String.ownFiles(shown: shown.listed())
        warn(besideCaptures ? String.ownFilesBesideCaptures(fact: fact) : String.ownFilesAlone(fact: fact))
    }
}

extension Problem: JSONValue {
    package var json: JSON {
        let (kind, message, hint, side): (String, String, String?, Int?) =
            switch cause {
            case .picture(let found):
                (found.kind.rawValue, found.message.text, found.message.hint, found.neededSide)
            case .file(let error): (error.kind.description, error.message, error.programHint, nil)
            }
        return [
            "source": source, "page": page, "kind": kind, "message": message, "hint": hint,
            "needed_pixels": side,
        ]
    }
}
