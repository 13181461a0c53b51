import Foundation

/// A batch's folder as version 1.0 or 1.1.0 left it, turned into today's state. No set is made again for that.
struct ReleasedBatch {
    /// What those versions knew of one set.
    private struct Fact {
        let setID: SetID
        let number: Int
        /// What its document and its content are known by.
        let document: AnyHashable
        let content: AnyHashable?
        var stage: Binder.Stage
    }

    /// An entry of the log of state 1 or 2.
    struct Change: Decodable {
        struct Ledger: Decodable {
            struct Retired: Decodable {
                let record: Record
                let isNeeded: Bool
            }
            struct Offer: Decodable {
                let ids: [String]
            }
            let printedEdition: Int
            let retired: [Retired]
            let offer: Offer?
            let unsettledSince: Int?
        }

        let claimed: [Data]
        let sets, replaced, removed: [Record]
        let digests: [String: Data]
        let latestRetired: Timestamp?
        let ledger: Ledger?
    }

    /// A record of today's form, with what they kept of its paper beside it.
    struct Record: Decodable {
        private struct Paper: Decodable {
            let isAnnounced: Bool
            let isPrinted, isOffered: Bool?
        }

        let set: BatchState.Record
        let stage: Binder.Stage

        init(from decoder: any Decoder) throws {
            set = try BatchState.Record(from: decoder)
            let paper = try Paper(from: decoder)
            // Version 1.0 did not record what reached paper, so there a set counts once it was named to print.
            stage =
                paper.isPrinted ?? paper.isAnnounced
                ? .confirmed : paper.isOffered == true ? .handedOut : .made
        }
    }

    /// `succession.json`, in which version 1.1.0 repeated its ledger for checks that have no key.
    private struct Succession: Decodable {
        struct Member: Decodable {
            let id: String
            let number, item: Int
            let content: Int?
            let isOnPaper, isNeeded: Bool
        }
        let retired, current: [Member]
        let printedEdition: Int
        let unsettledSince: Int?
    }

    private(set) var change = BatchState.Change()
    private let folder: BatchFolder
    private var current: [Fact] = []
    /// The old sets that were waiting to be destroyed.
    private var waiting: [Fact] = []
    private var offer: [SetID] = []
    private var printedEdition = -1
    private var isComplete = true

    /// From the log. Version 1 kept no dates, and needs the sets' `key` to read them.
    init(_ changes: [Change], in folder: BatchFolder, key: SealingKey?) {
        self.folder = folder
        var sets: [Data: Record] = [:]
        var retired: [Record] = []
        for entry in changes {
            for record in entry.removed { sets[record.set.key] = nil }
            for record in entry.sets { sets[record.set.key] = record }
            retired += entry.replaced + entry.removed
            change.claimed += entry.claimed
            change.digests.merge(entry.digests) { $1 }
            change.latestRetired = .latest(of: [change.latestRetired, entry.latestRetired])
            guard let ledger = entry.ledger else { continue }
            retired = ledger.retired.filter(\.isNeeded).map(\.record)
            change.latestRetired = .latest(
                of: [change.latestRetired] + ledger.retired.map(\.record.set.created))
            printedEdition = ledger.printedEdition
            offer = ledger.offer?.ids.compactMap(SetID.init) ?? []
            isComplete = ledger.unsettledSince == nil
        }
        if printedEdition < 0, retired.isEmpty, sets.values.allSatisfy({ $0.stage == .confirmed }) {
            printedEdition = 0
        }

        func modified(_ path: Path) -> Timestamp? { (try? FileSystem.status(path))?.modified }
        func fact(_ record: Record) -> Fact {
            var set = record.set
            if let key {
                let document = folder.document(of: set, key: key)
                set.contentDigest = document.map { Data(sha256($0.bytes)) }
                // Without the set itself, the best evidence is that its output and the state were written after it.
                set.created =
                    document?.createdAt
                    ?? .latest(of: [modified(folder.path / set.outputPath), modified(folder.stateFile)])
            }
            change.sets.append(set)
            return Fact(
                setID: set.setID, number: set.number, document: set.key, content: set.contentDigest,
                stage: record.stage)
        }
        waiting = retired.map(fact)
        current = sets.values.map(fact)
        if key != nil, let putAside = try? FileSystem.names(in: folder.removed) {
            change.latestRetired = .latest(of: putAside.map { modified(folder.removed / $0) })
        }
        change.heading = (try? BatchIndex(reading: File(folder.index)))?.title
    }

    /// From what lies in the clear, for a check of the paper that comes before the next run.
    init(keyless folder: BatchFolder) throws {
        self.folder = folder
        guard let bytes = try? File(folder.own / "succession.json").readAll(limit: Limits.documentBytes),
            let succession = try? JSONDecoder().decode(Succession.self, from: Data(bytes))
        else {
            current = try BatchIndex(reading: File(folder.index)).listing.sets.map {
                Fact(setID: $0.setID, number: $0.number, document: $0.setID, content: nil, stage: .made)
            }
            return
        }
        func fact(_ member: Succession.Member) -> Fact? {
            let stage: Binder.Stage = member.isOnPaper ? .confirmed : member.isNeeded ? .handedOut : .made
            return SetID(member.id).map {
                Fact(
                    setID: $0, number: member.number, document: member.item, content: member.content,
                    stage: stage)
            }
        }
        current = succession.current.compactMap(fact)
        waiting = succession.retired.filter(\.isNeeded).compactMap(fact)
        printedEdition = succession.printedEdition
        isComplete = succession.unsettledSince == nil
    }

    /// The record of the paper. One that a check has `stored` since goes on, and gains the old sets that it lacks.
    func binder(continuing stored: Binder?) throws -> Binder {
        // Those versions dropped the set of a vanished or emptied file without the owner's word, so it is listed again.
        let documents = Dictionary(current.map { ($0.document, $0.number) }) { $1 }
        let nothing = AnyHashable(Data(sha256([])))
        let filled = current.filter { $0.content != nothing }
        let present = Set(filled.map(\.document))
        let contents = Set(filled.compactMap(\.content))
        let lost = waiting.filter {
            !present.contains($0.document) && $0.stage > .made && $0.content != nothing
        }
        let lastCopies = Dictionary(lost.map { ($0.document, $0) }) { $1 }.values.filter {
            $0.content.map(contents.contains) != true
        }
        let listed = Dictionary((current + lastCopies).map { ($0.document, $0) }) { $1 }.values
        let old = waiting.map {
            BinderIndex.Superseded(
                setID: $0.setID, number: documents[$0.document] ?? $0.number,
                isReplaced: documents[$0.document] != nil)
        }

        var binder = try stored ?? recorded()
        binder.remember(old, stages: Dictionary(waiting.map { ($0.setID, $0.stage) }) { $1 })
        if stored == nil { try takeNotes(into: &binder) }
        binder.publish(Dictionary(listed.map { ($0.setID, $0.number) }) { $1 }, isComplete: isComplete)
        if !offer.isEmpty { binder.handOut(offer, asOffer: true) }
        return binder
    }

    /// The edition that was last written, with what is known of its paper.
    private func recorded() throws -> Binder {
        let name = Random.bytes(BinderIndex.Edition.batchSize)
        guard let index = (try? BatchIndex(reading: File(folder.index)))?.listing else {
            var binder = Binder(name: name)
            let sets = current.map {
                BinderIndex.Superseded(setID: $0.setID, number: $0.number, isReplaced: true)
            }
            binder.remember(sets, stages: Dictionary(current.map { ($0.setID, $0.stage) }) { $1 })
            return binder
        }
        // The sets that an index called removed, and that were not waiting any more, are never advised on again.
        let listing = BinderIndex(
            edition: .init(
                batch: index.edition.batch.isEmpty ? name : index.edition.batch, number: index.edition.number),
            title: nil, sets: index.sets, superseded: index.superseded.filter(\.isReplaced))
        return Binder(
            listing, stages: Dictionary((waiting + current).map { ($0.setID, $0.stage) }) { $1 },
            stage: printedEdition >= index.edition.number ? .confirmed : .made)
    }

    /// A check left an empty file for each set that it confirmed, and one for the edition of the index.
    private func takeNotes(into binder: inout Binder) throws {
        let notes = folder.own / "confirmed"
        let names = try FileSystem.isFolder(notes) ? FileSystem.names(in: notes).map(\.string) : []
        let edition = binder.index(title: nil, sets: []).edition.number
        let isSettled = !names.contains("hold")
        binder.confirm(
            names.compactMap(SetID.init),
            edition: isSettled && names.contains("index-\(edition)") ? edition : nil)
    }

    /// Removes what today's state has taken in.
    static func removeRemains(in folder: BatchFolder) throws {
        for remains in [folder.own / "succession.json", folder.own / "confirmed"]
        where try FileSystem.status(remains, followingLinks: false) != nil {
            try FileSystem.removeTree(remains)
        }
    }
}

extension BatchRun {
    /// Version 1.0 mirrored an input folder named like the index, or the combined PDF, in that file's place.
    func moveSetsOffPaperwork() throws {
        let misplaced = state.listed.filter { OutputNames.isPaperwork($0.outputPath.components[0]) }
        guard !misplaced.isEmpty else { return }
        var names = OutputNames(around: state.listed)
        for var record in misplaced {
            let output = names.assign(
                Path(bytes: record.label).confined, number: record.number, isPNG: record.isPNG, earlier: nil)
            try folder.move(record, to: folder.path / output)
            record.output = Data(output.bytes)
            try state.append(.init(claimed: [record.output], sets: [record]))
        }
    }
}
