extension PileState {
    /// Checks each set, or the one that is `wanted`, and compares those that open with an `original`.
    ///
    /// Without `credentials`, only the sets whose key sheets are in the pile are opened.
    package func verify(_ wanted: SetID?, using credentials: Credentials?, against original: Original?)
        async throws -> [SetCheck]
    {
        var (checks, opener) = (checks(wanted), Opener((credentials ?? .keySheets).trust, pile: self))
        for index in checks.indices where credentials != nil || !checks[index].sharesRead.isEmpty {
            guard let payload = checks[index].payload else { continue }
            do {
                let document = try await opener.open(payload, asking: credentials ?? .keySheets)
                checks[index].opened = (document.title, document.bytes.count)
                checks[index].differences = try original?.differences(from: document)
            } catch let error as ColdpressError {
                checks[index].failure = error
            }
            checks[index].way = opener.ways[payload.setID]
        }
        return checks
    }
}
