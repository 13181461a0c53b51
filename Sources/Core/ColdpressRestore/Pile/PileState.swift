/// What a ``Pile`` holds at one moment: codes sorted into their sets, typed lines and shares.
package struct PileState: Sendable {
    private var shelf = Shelf()
    /// How many codes were someone else's.
    package private(set) var strangers = 0
    /// How many began like ours and were not whole.
    package private(set) var garbled = 0
    /// The sets that those name.
    private var claimedByGarbled: Set<SetID> = []
    package private(set) var hasSeenTestSheet = false
    var hasSeenKit = false
    /// What photos and scans showed of the app on paper, and what coldpress's own files did.
    package internal(set) var kit = FoundKit()
    var kitOfOwnFiles = FoundKit()
    /// Why a code of a later version was refused, if one was.
    package private(set) var refusal: ColdpressError?

    /// What the pictures so far showed of codes that none of them gave.
    var unreadCodes = UnreadCodes()
    /// Each source that gave little or nothing, blank pages included.
    var setbacks: [Problem] = []
    /// How many pictures show empty paper.
    package internal(set) var blankCount = 0
    /// The names of the sources that coldpress itself wrote.
    package internal(set) var ownFiles: [String] = []
    /// What came of putting each set together, until more of it arrives.
    var proofs: [SetID: Result<Proof, ColdpressError>] = [:]
    /// How well photos and scans showed each code, and how well coldpress's own files did.
    var (wear, wearOfOwnFiles) = (Wear(), Wear())
    /// Whether a photo or a scan has come, readable or not.
    package internal(set) var hasCaptures = false
    /// The codes that only coldpress's own files have given.
    private var unprinted: Set<Frame> = []
    /// Text that is being fed a line at a time.
    var codeText = CodeTextScanner()
    /// That text so far, less its codes, since a share may span many lines.
    var pendingLines: [String] = []
    package internal(set) var typedLines = TypedLines()
    package internal(set) var shares = FoundShares()
    package internal(set) var indexes = FoundPages()
    package internal(set) var ownersPages = FoundPages()

    package init() {}

    /// Beside any page of ours, a blank one is only the back of a sheet.
    package var takesBlanksForBacks: Bool {
        !(shelf.isEmpty && indexes.isEmpty && ownersPages.isEmpty && shares.isEmpty)
    }

    /// What gave little or nothing.
    package var problems: [Problem] { takesBlanksForBacks ? setbacks.filter { !$0.isBlank } : setbacks }

    /// Adds the text of exactly one code, and tells whether it was a new one of ours.
    @discardableResult
    package mutating func add(code text: String) -> Bool {
        if let isNew = add(sideCode: text, showsPaper: false) { return isNew }
        do {
            return add(try Frame(text: text))
        } catch {
            if error.kind == .unsupported {
                refusal = error
            } else if text.hasPrefix(Frame.prefix) || SideCode(startOf: text.utf8) != nil {
                garbled += 1
                if let id = Frame.claimedSetID(of: text) { claimedByGarbled.insert(id) }
            } else if text != coverMark {
                strangers += 1
                hasSeenKit = hasSeenKit || text.hasPrefix(kitMarkPrefix)
            }
            return false
        }
    }

    /// Whether it was new. Nil for any other text than a whole side code.
    mutating func add(sideCode text: String, showsPaper: Bool) -> Bool? {
        guard let (kind, frame) = SideCode.read(text) else { return nil }
        return kind == .index
            ? indexes.add(frame, showsPaper: showsPaper) : ownersPages.add(frame, showsPaper: showsPaper)
    }

    @discardableResult
    package mutating func add(_ frame: Frame, fromOwnFile: Bool = false) -> Bool {
        hasSeenTestSheet = hasSeenTestSheet || frame.setID == .testSheet
        let isNew = frame.setID != .testSheet && shelf.add(frame)
        if isNew { proofs[frame.setID] = nil }
        if !fromOwnFile { unprinted.remove(frame) } else if isNew { unprinted.insert(frame) }
        return isNew
    }

    /// The pile as far as it tells of paper. Beside any photo or scan, coldpress's own files do not count.
    package var evidence: PileState {
        var pile = self
        pile.setbacks.removeAll { $0.isOwnFile }
        if hasCaptures {
            if !unprinted.isEmpty {
                pile.shelf.remove(unprinted)
                pile.proofs = [:]
            }
            pile.shares.dropThoseOfOwnFiles()
        } else {
            pile.wear = wearOfOwnFiles
            pile.kit = kitOfOwnFiles
        }
        return pile
    }

    /// The same, with its complete sets put together.
    package var provenEvidence: PileState {
        var pile = evidence
        pile.prove(runner: .plain)
        return pile
    }

    /// Whether coldpress's own files were read, and no picture of paper.
    package var isFileOnly: Bool { !ownFiles.isEmpty && !hasCaptures }

    /// Each set of which any code has come, in the order of their first codes; then those that were only typed.
    package var sets: [SetStatus] {
        var best: [SetID: Assembly] = [:]
        var order: [SetID] = []
        for assembly in shelf.assemblies {
            guard let other = best[assembly.setID] else {
                best[assembly.setID] = assembly
                order.append(assembly.setID)
                continue
            }
            if assembly.isFurther(than: other) { best[assembly.setID] = assembly }
        }
        let copies = typedLines.copies
        let typed = Dictionary(uniqueKeysWithValues: copies.map { ($0.setID, $0) })
        return (order + copies.map { $0.setID }.filter { best[$0] == nil }).map {
            SetStatus(id: $0, assembly: best[$0], typed: typed[$0])
        }
    }

    /// The sets of which anything counts: all of them, or the one that is `wanted`.
    package func sets(_ wanted: SetID?) -> [SetStatus] {
        sets.filter { (wanted == nil || $0.id == wanted) && ($0.codesRead > 0 || $0.typed != nil) }
    }

    /// What there is, beside the `sets`, of others that are too garbled to be listed with them.
    package var traces: [ColdpressError] {
        let known = sets.map { $0.id }
        return known.isEmpty
            ? [] : [typedLines.headerProblem(besides: known), garbledCodeProblem].compactMap { $0 }
    }

    /// The error for a set of which there are only garbled codes.
    package var garbledCodeProblem: ColdpressError? {
        guard !claimedByGarbled.isEmpty else { return nil }
        // A slip in the digits of a known ID leaves either end of it whole.
        let ends = { (id: SetID) in [Array(id.bytes.dropLast(2)), Array(id.bytes.suffix(2))] }
        let known = Set(sets.flatMap { ends($0.id) })
        return claimedByGarbled.filter { known.isDisjoint(with: ends($0)) }.min().map {
            ColdpressError(.incomplete, .garbledOtherSet(set: $0))
        }
    }

    /// Each cut of a set of which a code has come, the most nearly complete first.
    func cuts(of id: SetID) -> [Assembly] {
        shelf.assemblies.filter { $0.setID == id }.sorted { $0.isFurther(than: $1) }
    }

    /// The set that is named, or else the only complete one. Throws unless that is complete.
    package func choose(_ id: SetID?) throws(ColdpressError) -> SetID {
        let sets = sets(id)
        let complete = sets.filter { $0.isComplete }.map { $0.id }
        if complete.count == 1 { return complete[0] }
        guard complete.isEmpty else {
            throw ColdpressError(
                .usage, .severalSets(count: complete.count, sets: complete.map { $0.description }.listed()))
        }
        if let set = sets.max(by: { $0.codesRead < $1.codesRead }) { throw set.shortage }
        throw emptiness(of: id)
    }

    /// Why no set was found. With nothing else, a file that was over a limit or could not be opened is the reason.
    package func reasonForNothing(of id: SetID?) -> ColdpressError {
        for problem in sets(nil).isEmpty ? problems : [] {
            guard case .file(let error) = problem.cause, error.kind != .unsupported else { continue }
            return error.saying(.noCodesNotAllRead)
        }
        return emptiness(of: id)
    }

    /// The error for a pile that has nothing at all, or nothing of the set `id`.
    func emptiness(of id: SetID?) -> ColdpressError {
        if let problem = refusal ?? typedLines.headerProblem { return problem }
        if let id, !shelf.isEmpty {
            return ColdpressError(.incomplete, .noCodeOfSet(set: id))
        }
        if hasSeenTestSheet {
            return ColdpressError(.incomplete, .onlyTestSheet)
        }
        if !indexes.isEmpty {
            return ColdpressError(.incomplete, .onlyIndex)
        }
        if !ownersPages.isEmpty {
            return ColdpressError(.incomplete, .onlyOwnersPage)
        }
        if hasSeenKit, shares.isEmpty, garbled == 0 {
            return ColdpressError(.incomplete, .onlyKit)
        }
        let others = [
            shares.isEmpty ? nil : String.keySheetsNeedPages,
            garbled > 0 ? String.garbledCodes(codes: garbled) : nil,
            strangers > 0 ? String.strangersCodes(codes: strangers) : nil,
        ]
        return ColdpressError(
            .incomplete,
            saying: ([String.noColdpressCodes] + others.compactMap { $0 }).joined(separator: " "),
            hint:
                .checkThePages)
    }
}

extension Assembly {
    private var bytesNeeded: Int64 { Int64(needed) * Int64(cut.shardLength) }

    fileprivate func isFurther(than other: Assembly) -> Bool {
        (bytesNeeded, other.count) < (other.bytesNeeded, count)
    }
}

extension SetStatus {
    /// The error of a set that is not complete.
    package var shortage: ColdpressError {
        typed?.problem
            ?? ColdpressError(.incomplete, saying: headline, hint: .photographAndAdd(advice: advice))
    }
}
