/// Opens payloads with some credentials, deriving each password's key once for each salt.
///
/// Once it holds a password, given or typed, it opens password sets only. Open those first.
package struct Unlocker: Sendable {
    private let credentials: Credentials
    private let shares: FoundShares
    private let shareComplaints: [String]
    /// The passwords that were given, and the typed ones that have opened something.
    private var passwords: [Password]
    /// For each source, the keys of the first few `passwords`.
    private var keys: [KeySource: [Key]] = [:]
    /// The sources for which the callback has given up. The other sets of that batch are not asked for.
    private var abandoned: Set<KeySource> = []

    /// `pile` is where the payloads come from. It has the shares.
    package init(_ credentials: Credentials, pile: PileState = PileState()) {
        (shares, shareComplaints) = (pile.shares, pile.shareComplaints)
        self.credentials = credentials
        passwords = credentials.passwords
    }

    package mutating func open(_ payload: Payload) async throws -> Document {
        switch payload.keySource {
        case .password(let derivation, let salt):
            return try await open(payload, derivation: derivation, salt: salt)
        case .shares(_, let needed, let total):
            try refuseIfGivenPassword(payload, "is locked by key sheets", hint: "leave the password out")
            guard credentials.acceptsShares else {
                throw ColdpressError(
                    .wrongPassword, "Set \(payload.setID) is locked by \(total) key sheets.",
                    hint: "Restore it with \(needed) of them.")
            }
            return try shares.open(payload, needed: needed, complaints: shareComplaints)
        case .unencrypted:
            try refuseIfGivenPassword(
                payload, "is not encrypted", hint: "use --no-encrypt in place of the password")
            guard try await credentials.acceptsUnencrypted(payload.setID) else {
                throw ColdpressError(
                    .wrongPassword, "Set \(payload.setID) is not encrypted, so anyone could have made it.",
                    hint: "If you know that it is yours, add --no-encrypt.")
            }
            return try payload.open(with: nil)
        }
    }

    private func refuseIfGivenPassword(_ payload: Payload, _ state: String, hint: String) throws {
        guard !passwords.isEmpty else { return }
        throw ColdpressError(
            .wrongPassword, "Set \(payload.setID) \(state), so the password does not prove who made it.",
            hint: "If you know that it is yours, \(hint).")
    }

    private mutating func open(_ payload: Payload, derivation: KeyDerivation, salt: [UInt8]) async throws
        -> Document
    {
        let source = payload.keySource
        var failure = ColdpressError(
            .wrongPassword, "Set \(payload.setID) is encrypted under a password.",
            hint: "Give its password, and leave out any --no-encrypt.")
        func derive(_ password: Password) throws -> Key {
            try Task.checkCancellation()
            credentials.willDerive(derivation)
            return try derivation.key(from: password, salt: salt)
        }
        func attempt(_ key: Key) throws -> Document? {
            do {
                return try payload.open(with: key)
            } catch {
                guard error.kind == .wrongPassword else { throw error }
                failure = error
                return nil
            }
        }

        for (number, password) in passwords.enumerated() {
            if keys[source, default: []].count == number {
                keys[source, default: []].append(try derive(password))
            }
            if let document = try attempt(keys[source, default: []][number]) { return document }
        }
        var failedAttempts = 0
        while !abandoned.contains(source),
            let password = try await credentials.askPassword?(
                .init(setID: payload.setID, failedAttempts: failedAttempts))
        {
            let key = try derive(password)
            if let document = try attempt(key) {
                passwords.append(password)
                keys[source, default: []].append(key)
                return document
            }
            failedAttempts += 1
        }
        abandoned.insert(source)
        throw failure
    }
}
