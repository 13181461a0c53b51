// How a binder learns what is on paper: from what was handed out, from the owner's word, and from what was seen.
extension Binder {
    /// What a check has seen in pictures of paper.
    package struct Sighting: Sendable {
        /// The sets that were read well, and those of which less was read.
        package var good: Set<SetID> = []
        package var poor: Set<SetID> = []
        /// The sets that came from a file or a text, of whose paper nothing was learnt.
        package var unproven: Set<SetID> = []
        package var indexes: [BinderIndex] = []
        /// Whether all of the binder was looked at, so that what was not seen is not there.
        package var isAudit = false
        /// Whether an old set was seen to be the only paper of a file, which the newest edition then lacks.
        package var showsGap = false

        package init() {}
    }

    /// Notes that the newest index and these sets were written out to be printed.
    ///
    /// If they are an `offer`, they are what the owner's next word is about.
    package mutating func handOut(_ sets: [SetID], asOffer isOffer: Bool) {
        guard let last = editions.last else { return }
        editions[editions.count - 1].stage = max(last.stage, .handedOut)
        for setID in sets where stage(of: setID) == .made { members[setID]?.stage = .handedOut }
        guard isOffer else { return }
        let pending = Set(sets.filter { stage(of: $0) < .confirmed })
        for setID in members.keys { members[setID]?.isOffered = pending.contains(setID) }
        offeredEdition = last.stage < .confirmed ? last.number : nil
    }

    /// Whether no index is known to be on paper.
    package var isUnprinted: Bool { !editions.contains { $0.stage == .confirmed } }

    /// Whether the newest index has left the disk.
    package var isIndexHandedOut: Bool { editions.last.map { $0.stage > .made } ?? false }

    /// The old sets that the newest index to have left the disk does not list.
    package var droppedOnPaper: Set<SetID> {
        let edition = editions.last { $0.stage > .made }?.number ?? -1
        return Set(members.filter { $0.value.end <= edition }.keys)
    }

    /// Takes the owner's word that the pages last given are printed.
    ///
    /// - Parameter isMeant: Whether the word is about that set at all.
    /// - Returns: The sets that it confirms, by number.
    package mutating func takeWord(about isMeant: (SetID) -> Bool = { _ in true }) -> [SetID] {
        let (given, edition) = lastGiven
        let sets = given.sorted { $0.value.number < $1.value.number }.map { $0.key }.filter(isMeant)
        confirm(sets, edition: edition)
        settle()
        return sets
    }

    /// The open offer. Failing that, what is unconfirmed of the edition that left the disk last, or else of the newest.
    private var lastGiven: (sets: [SetID: Member], edition: Int?) {
        let offered = members.filter { $0.value.isOffered }
        if offeredEdition != nil || !offered.isEmpty { return (offered, offeredEdition) }
        let handedOut = editions.last { $0.stage > .made }.flatMap { isOnPaper($0) ? nil : $0 }
        guard let edition = (handedOut ?? editions.last)?.number else { return ([:], nil) }
        return (members.filter { $0.value.isListed(in: edition) && $0.value.stage < .confirmed }, edition)
    }

    /// What was seen beats what was recorded.
    package mutating func take(_ sighting: Sighting) {
        if sighting.showsGap { distrustEditions() }
        let wereFree = free
        let rivals = rivals(among: sighting.indexes)
        // A false index must leave numbers for the editions to come.
        foreignEdition = rivals.reduce(foreignEdition) { max($0, min($1.edition.number, Member.open / 2)) }

        // Another history may have had any of this one's paper destroyed.
        if sighting.isAudit || !rivals.isEmpty {
            for setID in members.keys
            where stage(of: setID) == .confirmed && !sighting.unproven.contains(setID) {
                members[setID]?.stage = .handedOut
            }
            for position in editions.indices {
                editions[position].stage = min(editions[position].stage, .handedOut)
            }
        }
        // Only an index has told of such a set, and the paper that replaces it may never have been seen.
        let awaitingAudit = members.filter { !sighting.isAudit && $0.value.isHearsay }.keys
        for setID in sighting.poor.subtracting(awaitingAudit) { members[setID]?.stage = .handedOut }
        let own = sighting.indexes.filter { $0.edition.batch == name && !rivals.contains($0) }
        confirm(sighting.good.subtracting(awaitingAudit), edition: own.map { $0.edition.number }.max())

        if sighting.isAudit, editions.last.map(isWhole) == true {
            let seen = sighting.good.union(sighting.poor).union(sighting.unproven)
            for setID in wereFree.subtracting(seen) { members[setID]?.stage = .made }
        }
        settle()
    }

    /// An old set is the only paper of what a file holds now, so no edition so far may free it.
    package mutating func distrustEditions() {
        for position in editions.indices { editions[position].isComplete = false }
    }

    /// The indexes that bear this binder's name, and that this record never made.
    package func rivals(among indexes: [BinderIndex]) -> [BinderIndex] {
        indexes.filter { index in
            index.edition.batch == name && index.edition.number >= editions.first?.number ?? 0
                && !editions.contains { $0.number == index.edition.number && $0.mark == index.mark }
        }
    }

    /// Takes these sets, and that edition of the index, to be on paper.
    package mutating func confirm(_ sets: some Sequence<SetID>, edition: Int?) {
        for setID in sets {
            members[setID]?.stage = .confirmed
            members[setID]?.isOffered = false
        }
        guard let edition, let position = editions.lastIndex(where: { $0.number == edition }) else { return }
        editions[position].stage = .confirmed
        if offeredEdition ?? 0 <= edition { offeredEdition = nil }
    }
}
