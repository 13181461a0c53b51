/// What is known of the paper of one binder: each edition of its index, and each set that any of them lists.
///
/// It holds facts only, and no name or hash of any document. `advice` derives from them what to print and what may go.
package struct Binder: Equatable, Sendable {
    /// How far a set or an index has come on its way to paper.
    package enum Stage: UInt8, Comparable, Sendable {
        /// It has not left the disk, or has left the binder again.
        case made
        /// It may be on paper, but cannot be counted on.
        case handedOut
        /// A check has read it well from paper, or the owner has said that it is printed.
        case confirmed

        package static func < (left: Stage, right: Stage) -> Bool { left.rawValue < right.rawValue }
    }

    /// One state of the list of sets.
    package struct Edition: Equatable, Sendable {
        package let number: Int
        /// A hash of its list, and the hash of the edition before it. A released index names none before it.
        let mark: [UInt8]
        let previous: [UInt8]?
        /// Whether the last run that made it had no failure. A file that failed may hold what an old set does.
        var isComplete: Bool
        var stage = Stage.made
    }

    /// A set that some edition lists, or that one calls old.
    struct Member: Equatable, Sendable {
        /// The end of the span of a set that the newest edition lists.
        static let open = BinderIndex.numbers.upperBound

        /// The number on its pages, which belongs to its document for ever.
        let number: Int
        /// The runs of editions that list it, in order.
        var spans: [Range<Int>]
        var stage = Stage.made
        /// Whether it left the list with no set of its document to follow it.
        var isRemoved = false
        /// Whether it is among the pages that were last given for printing, and awaits the owner's word.
        var isOffered = false

        /// The first edition since which it has not been listed.
        var end: Int { spans.last?.upperBound ?? 0 }
        var isListed: Bool { end == Self.open }
        /// Whether no edition here has listed it, and nothing is known of its paper.
        var isHearsay: Bool { stage == .made && spans.allSatisfy { $0.isEmpty } }
        func isListed(in edition: Int) -> Bool { spans.contains { $0.contains(edition) } }
    }

    /// Random bytes that tell this binder's indexes from another's.
    package let name: [UInt8]
    /// The oldest comes first.
    var editions: [Edition] = []
    var members: [SetID: Member] = [:]
    /// The edition that was last given for printing, until it is confirmed.
    var offeredEdition: Int?
    /// The highest edition that was seen on paper and is none of these. The record is then an old copy.
    var foreignEdition = 0

    package init(name: [UInt8]) {
        self.name = name
    }

    /// A binder of which only this index is known, with the `stages` of its sets and its own.
    package init(_ index: BinderIndex, stages: [SetID: Stage] = [:], stage: Stage = .made) {
        name = index.edition.batch
        let number = index.edition.number
        editions = [
            Edition(
                number: number, mark: index.mark, previous: index.previous, isComplete: index.isComplete,
                stage: stage)
        ]
        for set in index.sets {
            members[set.setID] = Member(number: set.number, spans: [number..<Member.open])
        }
        remember(index.superseded)
        for (setID, stage) in stages { members[setID]?.stage = stage }
    }

    /// A binder that goes on from its printed index, on the owner's word that the sets which that lists are there.
    ///
    /// The index's old sets are left to an audit: the word alone frees none of them.
    package init(continuing index: BinderIndex) {
        self.init(
            index, stages: Dictionary(uniqueKeysWithValues: index.sets.map { ($0.setID, .confirmed) }),
            stage: .confirmed)
    }

    /// The sets of the newest edition.
    package var listed: Set<SetID> { Set(members.filter { $0.value.isListed }.keys) }
    package var isEmpty: Bool { editions.isEmpty }
    package var highestNumber: Int { members.values.map { $0.number }.max() ?? 0 }

    package func knows(_ setID: SetID) -> Bool { members[setID] != nil }
    package func stage(of setID: SetID) -> Stage { members[setID]?.stage ?? .made }

    // MARK: Changing the list

    /// Makes these sets the newest edition, unless they are that already and there is nothing else that `isNew`.
    package mutating func publish(_ sets: [SetID: Int], isComplete: Bool, isNew: Bool = false) {
        if let last = editions.last, !isNew, listed == Set(sets.keys), !isOutrun(last) {
            editions[editions.count - 1].isComplete = isComplete
            return settle()
        }
        let edition = max(editions.last?.number ?? 0, foreignEdition) + 1
        let numbers = Set(sets.values)
        for setID in listed where sets[setID] == nil {
            guard var member = members[setID], let span = member.spans.popLast() else { continue }
            member.spans.append(span.lowerBound..<edition)
            member.isRemoved = !numbers.contains(member.number)
            members[setID] = member
        }
        for (setID, number) in sets where members[setID]?.isListed != true {
            var member = members[setID] ?? Member(number: number, spans: [])
            member.stage = stageIfListed(setID)
            member.spans.append(edition..<Member.open)
            members[setID] = member
        }
        let previous = editions.last?.mark ?? BinderIndex.firstPrevious
        let mark = BinderIndex.mark(
            of: .init(batch: name, number: edition), previous: previous, sets: sets.keys)
        editions.append(Edition(number: edition, mark: mark, previous: previous, isComplete: isComplete))
        settle()
    }

    /// Whether the paper has an edition from another history that is no older than this one.
    func isOutrun(_ edition: Edition) -> Bool { foreignEdition > 0 && edition.number <= foreignEdition }

    /// Its stage, were it to come back: once an index without it has gone out, it may have been destroyed.
    package func stageIfListed(_ setID: SetID) -> Stage {
        guard let member = members[setID] else { return .made }
        let isMissedOut =
            !member.isListed && editions.contains { $0.number >= member.end && $0.stage > .made }
        return isMissedOut ? min(member.stage, .handedOut) : member.stage
    }

    /// Takes in old sets that no edition here has listed, such as a vault's sheets from elsewhere.
    package mutating func remember(_ old: [BinderIndex.Superseded], stages: [SetID: Stage] = [:]) {
        let end = editions.last?.number ?? 0
        for set in old where members[set.setID] == nil {
            members[set.setID] = Member(
                number: set.number, spans: [end..<end], stage: stages[set.setID] ?? .made,
                isRemoved: !set.isReplaced)
        }
    }

    /// The newest edition's index, given the entries of its sets.
    package func index(title: String?, sets: [BinderIndex.Entry]) -> BinderIndex {
        var index = BinderIndex(
            edition: .init(batch: name, number: editions.last?.number ?? 0), title: title, sets: sets,
            superseded: remembered.map {
                .init(setID: $0.key, number: $0.value.number, isReplaced: !$0.value.isRemoved)
            })
        index.previous = editions.last?.previous
        index.isComplete = editions.last?.isComplete ?? true
        return index
    }

    /// The old sets that an index names: all that may be on paper, and the most recent of the others.
    private var remembered: [(key: SetID, value: Member)] {
        let mostIdle = 100 + listed.count
        let old = members.filter { !$0.value.isListed }.sorted {
            ($0.value.end, $0.key) < ($1.value.end, $1.key)
        }
        let idle = Set(old.filter { $0.value.stage == .made }.suffix(mostIdle).map { $0.key })
        return old.filter { $0.value.stage > .made || idle.contains($0.key) }
    }
}
