/// Decides which sets may be opened, and opens them. It derives each password's key once for each salt.
///
/// It never waits: where it needs something slow, or an answer, `next` says so, and is called again afterwards.
package struct Opener: Sendable {
    package enum Step: Sendable {
        case opened(Document)
        /// Derive this key, and `take` it.
        case derive(KeyDerivation, Password, salt: [UInt8])
        /// Ask for the set's password, and `take` the answer. So many answers have been wrong.
        case askPassword(failedAttempts: Int)
        /// Ask whether to open a set that anyone could have made, and `take` the answer.
        case askConsent
    }

    /// How far the opening of one payload has come.
    private struct Attempt {
        let (setID, source): (SetID, KeySource)
        var keysTried = 0
        var failedAnswers = 0
        var consent: Trust.Consent?
        var failure: ColdpressError?
        /// Whether the last of the passwords was typed, and has yet to open something.
        var isOnTrial = false
    }

    private var trust: Trust
    private let shares: FoundShares
    private let shareComplaints: [String]
    /// For each source, the keys of the first few passwords.
    private var keys: [KeySource: [Key]] = [:]
    /// The sources for which the person has given up. The other sets of that batch are not asked for.
    private var abandoned: Set<KeySource> = []
    private var attempt: Attempt?

    /// `pile` is where the payloads come from. It has the shares.
    package init(_ trust: Trust, pile: PileState) {
        (self.trust, shares, shareComplaints) = (trust, pile.shares, pile.shareComplaints)
    }

    /// The order in which to open several sets. Once a password is in use, no other kind of set is trusted.
    package func inOrder(_ payloads: [Payload]) -> [Payload] {
        payloads.filter { $0.keySource.needsPassword } + payloads.filter { !$0.keySource.needsPassword }
    }

    package mutating func next(for payload: Payload) throws(ColdpressError) -> Step {
        if attempt?.setID != payload.setID {
            forgetPasswordOnTrial()
            attempt = Attempt(setID: payload.setID, source: payload.keySource)
        }
        switch payload.keySource {
        case .password(let derivation, let salt):
            return try tryPasswords(on: payload, derivation: derivation, salt: salt)
        case .shares(_, let needed, let total):
            let refusal = ColdpressError(
                .wrongPassword, "Set \(payload.setID) is locked by \(total) key sheets.",
                hint: "Restore it with \(needed) of them.", remedy: .allowKeySheets)
            guard try has(trust.keySheets, for: payload, else: refusal) else { return .askConsent }
            return .opened(try shares.open(payload, needed: needed, complaints: shareComplaints))
        case .unencrypted:
            let refusal = ColdpressError(
                .wrongPassword, "Set \(payload.setID) is not encrypted, so anyone could have made it.",
                hint: "If you know that it is yours, open it as an unencrypted set.",
                remedy: .allowUnencrypted)
            guard try has(trust.unencrypted, for: payload, else: refusal) else { return .askConsent }
            return .opened(try payload.open(with: nil))
        }
    }

    package mutating func take(_ key: Key) {
        if let source = attempt?.source { keys[source, default: []].append(key) }
    }

    /// Nil gives up.
    package mutating func take(_ password: Password?) {
        if let password {
            trust.passwords.append(password)
            attempt?.isOnTrial = true
        } else if let source = attempt?.source {
            abandoned.insert(source)
        }
    }

    package mutating func take(consent: Bool) {
        attempt?.consent = consent ? .given : .refused
    }

    /// False if the person has yet to be asked.
    private func has(_ consent: Trust.Consent, for payload: Payload, else refusal: ColdpressError)
        throws(ColdpressError) -> Bool
    {
        guard trust.passwords.isEmpty || !trust.passwordRulesOutOthers else {
            let isOpen = payload.keySource == .unencrypted
            throw ColdpressError(
                .wrongPassword,
                "Set \(payload.setID) \(isOpen ? "is not encrypted" : "is locked by key sheets"), so the password does not prove who made it.",
                hint: "If you know that it is yours, leave the password out.",
                remedy: isOpen ? .allowUnencryptedInPlaceOfPassword : nil)
        }
        guard attempt?.consent ?? consent != .refused else { throw refusal }
        return attempt?.consent ?? consent == .given
    }

    private mutating func tryPasswords(on payload: Payload, derivation: KeyDerivation, salt: [UInt8])
        throws(ColdpressError) -> Step
    {
        let source = payload.keySource
        while let number = attempt?.keysTried, number < trust.passwords.count {
            guard let key = keys[source]?.dropFirst(number).first else {
                return .derive(derivation, trust.passwords[number], salt: salt)
            }
            do {
                let document = try payload.open(with: key)
                attempt = nil
                return .opened(document)
            } catch {
                guard error.kind == .wrongPassword else { throw error }
                attempt?.failure = error
                if attempt?.isOnTrial == true { forgetPasswordOnTrial() } else { attempt?.keysTried += 1 }
            }
        }
        guard abandoned.contains(source) else {
            return .askPassword(failedAttempts: attempt?.failedAnswers ?? 0)
        }
        throw attempt?.failure
            ?? ColdpressError(
                .wrongPassword, "Set \(payload.setID) is encrypted under a password.",
                hint: "Give its password.",
                remedy: .givePassword)
    }

    private mutating func forgetPasswordOnTrial() {
        guard let source = attempt?.source, attempt?.isOnTrial == true else { return }
        trust.passwords.removeLast()
        keys[source] = Array(keys[source, default: []].prefix(trust.passwords.count))
        attempt?.isOnTrial = false
        attempt?.failedAnswers += 1
    }
}
