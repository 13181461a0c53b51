// What a binder's next edition can be made from, when there is nothing but its paper.
extension PileState {
    /// The index to go on from. Nil if there is none. It throws unless all else in the pile agrees that it is the newest.
    package func indexToContinue() throws(ColdpressError) -> BinderIndex? {
        let audit = Audit(of: self)
        if let failure = audit.failures.first {
            throw failure.saying(.anIndexUnread(cause: failure.message))
        }
        guard let census = audit.census else { return nil }
        guard census.rivals.isEmpty else { throw ColdpressError(.conflict, .rivalIndexes) }
        guard census.latest.count == 1 else { throw ColdpressError(.usage, .severalBinders) }
        let latest = census.latest[0]
        if let set = census.strangers.first {
            throw ColdpressError(.conflict, .indexIsStale(edition: latest.edition.number, set: set))
        }
        guard let index = audit.printed.first(where: { $0.mark == latest.mark && $0.keyIdentifier != nil })
        else { throw ColdpressError(.usage, .indexHasNoContents) }
        return index
    }

    /// What the pile shows of the binder's sets, as an audit. Nil if it shows none on paper, as of an index alone.
    package var auditOfSets: Binder.Sighting? {
        let checks = provenEvidence.checks(nil)
        guard checks.contains(where: { $0.isOnPaper }) else { return nil }
        var record: Binder?
        var audit = Audit(of: self)
        audit.judge(checks, isPart: false, record: &record)
        return audit.sighting
    }

    /// The owner's page that came last, of those that fit the `index`. Nil if there is none at all.
    package func ownersPage(fitting index: BinderIndex? = nil) throws(ColdpressError) -> OwnersPage? {
        let readings = ownersPageReadings
        let pages = readings.compactMap { $0.content }
        if let page = pages.last(where: { index == nil || $0.identifier == index?.keyIdentifier }) {
            return page
        }
        if let failure = readings.compactMap({ $0.failure }).last { throw failure }
        if let other = pages.last { try index?.checkKey(other.identifier) }
        return nil
    }
}
