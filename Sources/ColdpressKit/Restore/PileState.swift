/// What a ``Pile`` holds at one moment: codes sorted into their sets, typed lines and shares.
package struct PileState: Sendable {
    /// A set that was reprinted at another density has one ID and two cuts, whose codes do not mix.
    private struct Identity: Hashable {
        let setID: SetID
        let cut: Cut
    }

    private var assemblies: [Identity: Assembly] = [:]
    private var arrivals: [Identity] = []
    /// How many codes were someone else's.
    package private(set) var strangers = 0
    /// How many began like ours and were not whole.
    package private(set) var garbled = 0
    private var hasSeenTestSheet = false
    /// Why a code of a later version was refused, if one was.
    package private(set) var refusal: ColdpressError?

    /// What the pictures so far showed of codes that none of them gave.
    let glimpses = Glimpses()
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

    package init() {}

    /// Adds the text of exactly one code, and tells whether it was a new one of ours.
    @discardableResult
    package mutating func add(code text: String) -> Bool {
        do {
            return add(try Frame(text: text))
        } catch {
            if error.kind == .unsupported {
                refusal = error
            } else if text.hasPrefix(Frame.prefix) {
                garbled += 1
            } else {
                strangers += 1
            }
            return false
        }
    }

    @discardableResult
    package mutating func add(_ frame: Frame, fromOwnFile: Bool = false) -> Bool {
        let isNew = shelve(frame)
        if !fromOwnFile { unprinted.remove(frame) } else if isNew { unprinted.insert(frame) }
        return isNew
    }

    /// The pile as far as it tells of paper. Beside any photo or scan, coldpress's own files do not count.
    package var evidence: PileState {
        var pile = self
        if hasCaptures {
            if !unprinted.isEmpty { pile.assemblies = assemblies.mapValues { $0.without(unprinted) } }
            pile.shares.dropThoseOfOwnFiles()
        } else {
            pile.wear = wearOfOwnFiles
        }
        return pile
    }

    private mutating func shelve(_ frame: Frame) -> Bool {
        guard frame.setID != CalibrationSheet.setID else {
            hasSeenTestSheet = true
            return false
        }
        let identity = Identity(setID: frame.setID, cut: frame.cut)
        if let isNew = assemblies[identity]?.add(frame) { return isNew }
        assemblies[identity] = Assembly(frame)
        arrivals.append(identity)
        return true
    }

    /// Each set of which any code has come, in the order of their first codes; then those that were only typed.
    package var sets: [SetStatus] {
        var best: [SetID: Assembly] = [:]
        var order: [SetID] = []
        for assembly in arrivals.compactMap({ assemblies[$0] }) {
            guard let other = best[assembly.setID] else {
                best[assembly.setID] = assembly
                order.append(assembly.setID)
                continue
            }
            if assembly.isFurther(than: other) { best[assembly.setID] = assembly }
        }
        let copies = typedLines.copies
        let typed = Dictionary(uniqueKeysWithValues: copies.map { ($0.setID, $0) })
        return (order + copies.map(\.setID).filter { best[$0] == nil }).map {
            SetStatus(id: $0, assembly: best[$0], typed: typed[$0])
        }
    }

    /// The document of one set: the one named, or else the only one that is complete.
    package func restore(_ id: SetID? = nil, using credentials: Credentials) async throws -> Document {
        var unlocker = Unlocker(credentials, pile: self)
        return try await unlocker.open(payload(of: choose(id)))
    }

    /// The set that is named, or else the only complete one. Throws unless that is complete.
    package func choose(_ id: SetID?) throws -> SetID {
        let sets = sets.filter { id == nil || $0.id == id }
        let complete = sets.filter(\.isComplete).map(\.id)
        if complete.count == 1 { return complete[0] }
        guard complete.isEmpty else {
            throw ColdpressError(
                .usage,
                "\(complete.count.grouped) sets are complete: \(complete.map(\.description).listed()).",
                hint: "Choose one with --set ID, or restore them all with --into DIR.")
        }
        if let set = sets.max(by: { $0.codesRead < $1.codesRead }) { throw set.shortage }
        throw emptiness(of: id)
    }

    /// The payload of a complete set, proved against its ID.
    package func payload(of id: SetID) throws -> Payload {
        try codeSet(of: id).payload
    }

    /// Every code of a complete set. If one cut of it proves false, another is tried.
    ///
    /// A set that only its typed copy completes is cut anew, with the default options.
    package func codeSet(of id: SetID) throws -> CodeSet {
        do {
            return try scannedCodeSet(of: id)
        } catch let error as ColdpressError {
            guard let typed = typedLines.copies.first(where: { $0.setID == id }) else { throw error }
            let payload = try typed.payload()
            return CodeSet(payload, cut: try SheetOptions().layout(payloadLength: payload.bytes.count).cut)
        }
    }

    private func scannedCodeSet(of id: SetID) throws -> CodeSet {
        let cuts = arrivals.filter { $0.setID == id }.compactMap { assemblies[$0] }.sorted {
            $0.isFurther(than: $1)
        }
        guard let best = cuts.first else { throw emptiness(of: id) }
        guard best.isComplete else { throw SetStatus(id: id, assembly: best, typed: nil).shortage }
        do {
            return try best.codeSet()
        } catch let error as ColdpressError {
            guard
                let other = cuts.dropFirst().lazy.filter(\.isComplete).compactMap({ try? $0.codeSet() }).first
            else { throw error }
            return other
        }
    }

    /// Whether a set needs nothing more from the sources: no share, nor a code to outvote a false one.
    package func isReady(_ id: SetID) -> Bool {
        (try? shares.shortfall(for: payload(of: id).keySource)) == 0
    }

    /// The error for a pile that has nothing at all, or nothing of the set `id`.
    package func emptiness(of id: SetID?) -> ColdpressError {
        if let problem = refusal ?? typedLines.headerProblem { return problem }
        if let id, !arrivals.isEmpty {
            return ColdpressError(
                .incomplete, "No code of set \(id) was found.",
                hint: "Check the ID against the one on the pages.")
        }
        if hasSeenTestSheet {
            return ColdpressError(
                .incomplete,
                "The only coldpress codes found are those of the test sheet, which holds no document.",
                hint: "Give its picture to `coldpress calibrate`.")
        }
        let others = [
            shares.isEmpty ? nil : "Key sheets hold only the key: the backup's own pages are needed too.",
            garbled > 0 ? "\(garbled.counting("code")) came cut short or altered." : nil,
            strangers > 0 ? "\(strangers.counting("other QR code")) held something else." : nil,
        ]
        return ColdpressError(
            .incomplete,
            (["No coldpress codes were found."] + others.compactMap(\.self)).joined(separator: " "),
            hint:
                "Check that these are the backup's pages. Photograph each flat, whole and in good light, or scan it at 300 dpi."
        )
    }
}

extension Assembly {
    fileprivate func isFurther(than other: Assembly) -> Bool {
        (needed * cut.shardLength, other.count) < (other.needed * other.cut.shardLength, count)
    }
}

extension SetStatus {
    /// The error of a set that is not complete.
    package var shortage: ColdpressError {
        typed?.problem
            ?? ColdpressError(.incomplete, headline, hint: "Photograph \(advice), and add that to the rest.")
    }
}
