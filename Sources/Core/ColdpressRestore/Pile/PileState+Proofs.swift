extension PileState {
    /// Puts the complete sets together, or the one that is `wanted`, and keeps what comes of that.
    package mutating func prove(_ wanted: SetID? = nil, runner: Runner) {
        for set in sets(wanted) where set.isComplete && proofs[set.id] == nil {
            let outcome = attemptProof(of: set.id, runner: runner)
            if !runner.shouldStop() { proofs[set.id] = outcome }
        }
    }

    /// The payload of a complete set, proved against its ID. It costs nothing after `prove`.
    package func proof(of id: SetID) throws(ColdpressError) -> Proof {
        try (proofs[id] ?? attemptProof(of: id, runner: .plain)).get()
    }

    /// Whether a set needs nothing more from the sources: no share, nor a code to outvote a false one.
    package func isReady(_ id: SetID) -> Bool {
        (try? shares.shortfall(for: proof(of: id).payload.keySource)) == 0
    }

    /// If one cut of a set proves false, the others are tried, and then its typed copy.
    private func attemptProof(of id: SetID, runner: Runner) -> Result<Proof, ColdpressError> {
        let cuts = cuts(of: id)
        var failure: ColdpressError?
        for assembly in cuts where assembly.isComplete {
            do { return .success(try assembly.prove(runner)) } catch { failure = failure ?? error }
        }
        if let typed = typedLines.copies.first(where: { $0.setID == id }) {
            do { return .success(Proof(try typed.payload())) } catch { failure = error }
        }
        return .failure(
            failure ?? cuts.first.map { SetStatus(id: id, assembly: $0, typed: nil).shortage }
                ?? emptiness(of: id))
    }
}
