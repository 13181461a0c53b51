extension PileState {
    /// Checks each set, or the one that is `wanted`, and compares those that open with an `original`.
    ///
    /// Without `credentials`, only the sets whose key sheets are in the pile are opened. An index has the `listed` ones.
    package func verify(
        _ wanted: SetID?, using credentials: Credentials?, against original: Original?, listed: Set<SetID>
    )
        async throws -> Verification
    {
        var (checks, opener) = (checks(wanted), Opener((credentials ?? .keySheets).trust, pile: self))
        var held: [TreeComparison.Held] = []
        for index in checks.indices where credentials != nil || !checks[index].sharesRead.isEmpty {
            guard let payload = checks[index].payload else { continue }
            var isPasswordWrong = false
            do {
                let document = try await opener.open(payload, asking: credentials ?? .keySheets)
                // Another lock must not hide that the password under test has failed.
                let testsPassword = credentials?.trust.passwords.isEmpty == false
                isPasswordWrong =
                    testsPassword && payload.keySource.passwordSource != nil
                    && opener.ways[payload.setID] != .password
                guard !isPasswordWrong else {
                    throw ColdpressError(.wrongPassword, .wrongPasswordBesideIdentity(set: payload.setID))
                }
                checks[index].opened = (document.title, document.bytes.count)
                checks[index].reducedCopies = document.reducedCopies
                checks[index].differences = try original?.differences(from: document)
                checks[index].originalName = original?.name
                if original != nil, let opening = opener.openings[payload.setID],
                    let single = TreeComparison.Held(
                        document, of: payload.setID, openedBy: opening,
                        isListed: listed.contains(payload.setID))
                {
                    held.append(single)
                }
            } catch let error as ColdpressError {
                checks[index].failure = error
            }
            checks[index].way = isPasswordWrong ? .password : opener.ways[payload.setID]
        }
        var verification = Verification(checks: checks)
        if let original { verification.compare(held, with: original) }
        return verification
    }
}
