import Foundation

/// What a batch's folder holds, kept as a log of changes.
struct BatchState: Sendable {
    /// One set. Paths are `Data` because they need not be UTF-8.
    struct Record: Codable, Sendable {
        let key: Data
        let path: Data
        let title: String
        /// Whether a person chose that title. If not, it is a file's name.
        var isTitleChosen: Bool?
        /// What tells it from another set of that title, in the clear.
        let label: Data
        let number: Int
        /// The second number in "set 17 of 300".
        let total: Int
        let id: String
        let pageCount: Int
        let fingerprint: Data
        /// The SHA-256 of its content alone. Nil if an earlier version made it, and its shards are lost.
        var contentDigest: Data?
        /// Relative to the batch's folder.
        var output: Data
        let isPNG: Bool
        /// The date inside the set, by which a restore tells the newer of two.
        var created: Timestamp?
        /// The payload's SHA-256 in hexadecimal. Earlier versions did not keep it.
        var payloadDigest: String?
        /// Tells a damaged or replaced output from the one that was written.
        var outputDigest = Data()
        /// Whether a list that says to print it has been written out.
        var isAnnounced = false
        /// Whether someone has said that it is on paper. Earlier versions did not keep it: there, announcing counts.
        var isPrinted: Bool? = false
        /// Whether it has been handed over for printing, as a pending set.
        var isOffered: Bool?
        /// While it is pending: the first edition of the index since which its item has waited for paper.
        var pendingSince: Int?

        var isOnPaper: Bool { isPrinted ?? isAnnounced }
        var mayBeOnPaper: Bool { isOnPaper || isOffered == true }
        func printedTitle(_ options: SheetOptions) -> String? {
            !options.hidesTitle && (options.printsNames || isTitleChosen == true) ? title : nil
        }

        var setID: SetID { SetID(id) ?? SetID(of: []) }
        var outputPath: Path { Path(bytes: output) }
        /// Whether it was made with its title hidden, as the name of its output shows.
        var isAnonymous: Bool { output.starts(with: "set-\(number.zeroPadded(to: 3)).".utf8) }
    }

    /// One entry of the log.
    struct Change: Codable, Sendable {
        /// Outputs that a run is about to write, which are the batch's own even if it never says more.
        var claimed: [Data] = []
        /// Each takes the place of any set with its key.
        var sets: [Record] = []
        /// Sets that have left the batch, and are still to be announced.
        var replaced: [Record] = []
        var removed: [Record] = []
        /// The SHA-256 of `index.pdf` and of `combined.pdf`, by name, as they were last written.
        var digests: [String: Data] = [:]
        /// Whether the index has changed since a list last said to print it. Nil leaves that as it is.
        var isIndexDue: Bool?
        /// The latest date of any set whose path has left the batch.
        var latestRetired: Timestamp?
        /// Takes the place of the ledger. Otherwise, the sets that have left are retired in it.
        var ledger: PaperLedger?
    }

    private(set) var claimed: Set<Path> = []
    private(set) var sets: [[UInt8]: Record] = [:]
    private(set) var replaced: [Record] = []
    private(set) var removed: [Record] = []
    private(set) var digests: [String: Data] = [:]
    private(set) var isIndexDue = false
    private(set) var latestRetired: Timestamp?
    private(set) var ledger = PaperLedger()
    private(set) var log: BatchLog
    private let folder: BatchFolder
    /// What has been taken in, and is still to be cleared away.
    private var confirmations: Confirmations?

    var setsByNumber: [Record] { sets.values.sorted { $0.number < $1.number } }

    /// Empty if the folder holds no batch yet. `key` is `BatchKey.state`.
    init(reading folder: BatchFolder, key: SealingKey) throws {
        // First, since a run clears these away once it has written them into the log.
        let confirmed = try Confirmations(in: folder)
        var changes: [Change] = []
        log = try BatchLog(reading: folder.stateFile, key: key) { changes.append($0) }
        self.folder = folder
        for change in changes { apply(change) }
        if log.version == .one { upgrade(in: folder, key: key) }
        if !changes.contains(where: { $0.ledger != nil }), isIndexDue || !ledger.retired.isEmpty {
            ledger.edition = 1
        }
        for (key, record) in sets where record.isPrinted == nil { sets[key]?.isPrinted = record.isAnnounced }
        if confirmed.holdsOldSets { ledger.unsettle() }
        // The check that left these has named the old sets that they free.
        if !confirmed.isEmpty { _ = confirm(confirmed.sets, edition: confirmed.edition) }
        confirmations = confirmed
    }

    /// Takes these sets, and that edition of the index, for printed, in memory alone.
    ///
    /// - Returns: The old sets that are no longer needed because of that.
    mutating func confirm(_ ids: Set<SetID>, edition: Int?) -> [Record] {
        var succession = succession
        let released = Set(succession.confirm(ids, edition: edition).map(\.id))
        for (record, member) in zip(setsByNumber, succession.current) {
            var record = record
            (record.isPrinted, record.pendingSince) = (member.isOnPaper, member.pendingSince)
            // Nobody need be told to print what has just been confirmed.
            if ids.contains(member.setID) { record.isAnnounced = true }
            sets[Array(record.key)] = record
        }
        for (position, member) in succession.retired.enumerated() {
            ledger.retired[position].record.isPrinted = member.isOnPaper
            ledger.retired[position].isNeeded = member.isNeeded
        }
        ledger.printedEdition = succession.printedEdition
        if edition == ledger.edition { isIndexDue = false }
        if let offer = ledger.offer, !ids.isEmpty || edition != nil, offer.edition <= ledger.printedEdition {
            let waiting = (sets.values + ledger.retired.map(\.record)).filter { !$0.isOnPaper }
            if Set(offer.ids).isDisjoint(with: waiting.map(\.id)) { ledger.offer = nil }
        }
        return ledger.retired.map(\.record).filter { released.contains($0.id) }
    }

    /// Returns once it is on the disk that the index has changed.
    mutating func beginEdition() throws {
        var ledger = ledger
        ledger.edition += 1
        ledger.forgetOldSets(besides: sets.count)
        try append(Change(isIndexDue: true, ledger: ledger))
        try folder.keep(succession)
    }

    /// Holds the old sets back until the next run, if any may be the only paper of an item that has no set.
    ///
    /// `contents` are those items' digests, or nil if one of them could not be read.
    mutating func keepOldSets(holding contents: Set<Data>?) {
        let needed = ledger.retired.filter(\.isNeeded).compactMap(\.record.contentDigest)
        if contents?.isDisjoint(with: needed) != true { ledger.unsettle() }
    }

    /// Returns once it is on the disk whether a run has given every item its set.
    mutating func settle(hasEverySet: Bool) throws {
        var ledger = ledger
        if hasEverySet { ledger.unsettledSince = nil } else { ledger.unsettle() }
        if ledger.unsettledSince != self.ledger.unsettledSince { try append(Change(ledger: ledger)) }
    }

    /// Returns once it is on the disk that these sets, with the index, were handed over for printing.
    mutating func offer(_ records: [Record]) throws {
        let hasPending = isIndexPending || !pending.isEmpty
        var change = Change(sets: records, ledger: ledger)
        for position in records.indices { change.sets[position].isOffered = true }
        change.ledger?.offer = hasPending ? .init(ids: records.map(\.id), edition: ledger.edition) : nil
        try append(change)
    }

    /// Returns once the change is on the disk. The log must have been rewritten since it was read.
    mutating func append(_ change: Change) throws {
        try log.append(change)
        apply(change)
    }

    /// Starts the log anew with one entry, which drops any that a crash cut short.
    mutating func rewrite() throws {
        let all = Change(
            claimed: claimed.map { Data($0.bytes) }, sets: setsByNumber, replaced: replaced, removed: removed,
            digests: digests, isIndexDue: isIndexDue, latestRetired: latestRetired, ledger: ledger)
        try log.rewrite(all)
        try folder.keep(succession)
        try confirmations.take()?.remove()
    }

    /// Forgets the lists that the person has been given, and no others.
    mutating func announce(_ given: BatchReport.Lists, includingRemoved: Bool) throws {
        if given.contains(.toPrint) {
            for key in sets.keys { sets[key]?.isAnnounced = true }
            isIndexDue = false
        }
        if given.contains(.toDestroy) {
            (replaced, removed) = ([], includingRemoved ? [] : removed)
            _ = confirm([], edition: nil)
        }
        claimed = claimed.filter { [folder] in (try? FileSystem.status(folder.path / $0)) != nil }
        try rewrite()
    }

    /// Changes the state in memory alone.
    mutating func apply(_ change: Change) {
        claimed.formUnion(change.claimed.map(Path.init(bytes:)))
        var retired = change.removed.compactMap { sets.removeValue(forKey: Array($0.key)) }
        for record in change.sets {
            let earlier = sets.updateValue(record, forKey: Array(record.key))
            if let earlier, earlier.path != record.path { retired.append(earlier) }
        }
        replaced += change.replaced
        removed += change.removed
        for record in change.replaced { ledger.retire(record, isGone: false) }
        for record in change.removed { ledger.retire(record, isGone: true) }
        ledger = change.ledger ?? ledger
        digests.merge(change.digests) { $1 }
        isIndexDue = change.isIndexDue ?? isIndexDue
        latestRetired = .latest(of: [latestRetired, change.latestRetired] + retired.map(\.created))
    }
}

extension BatchState.Change {
    /// Without encryption anyone can write a state, and its paths are replaced, moved and removed.
    var isSound: Bool {
        let records = sets + replaced + removed + (ledger?.retired.map(\.record) ?? [])
        let dates = (records.map(\.created) + [latestRetired]).compactMap(\.self)
        return claimed.map(Path.init(bytes:)).allSatisfy { Self.isOutput($0) || OutputNames.isPaperwork($0) }
            && ledger?.isSound != false
            && dates.allSatisfy { $0.nanoseconds < Timestamp.nanosecondsPerSecond }
            && records.allSatisfy { record in
                SetID(record.id) != nil && Self.isOutput(record.outputPath)
                    && [record.pageCount, record.number, record.total].allSatisfy((1...1 << 20).contains)
            }
    }

    private static func isOutput(_ path: Path) -> Bool {
        path.confined == path && OutputNames.isOutput(path)
    }
}
