/// How far a new edition has come on its way into the binder, going by pictures of its new pages.
package enum Filing: Sendable {
    /// The pictures show that the edition was not made from the newest index. Nothing may be taken out.
    case conflict(ColdpressError)
    /// These sets, and perhaps the index, have not been read well from paper. Nothing may be taken out.
    case waiting(sets: [SetID], isIndexUnseen: Bool)
    /// All of it is on paper. The advice says which index and which sets may go.
    case onPaper(Binder.Advice)

    /// The `edition` is the record that `Revision` published. The pile's sets are proved.
    package init(of edition: Binder, seenIn pile: PileState) {
        var record: Binder? = edition
        var audit = Audit(of: pile)
        audit.judge(pile.provenEvidence.checks(nil), isPart: true, record: &record)
        let advice = (record ?? edition).advice()
        if !audit.rivals.isEmpty {
            self = .conflict(ColdpressError(.conflict, .rivalIndexes))
        } else if let stranger = pile.sets(nil).first(where: { !edition.knows($0.id) }) {
            self = .conflict(ColdpressError(.conflict, .updatedFromOldIndex(set: stranger.id)))
        } else if advice.isIndexPending || !advice.toPrint.isEmpty {
            self = .waiting(sets: advice.toPrint, isIndexUnseen: advice.isIndexPending)
        } else {
            self = .onPaper(advice)
        }
    }
}
