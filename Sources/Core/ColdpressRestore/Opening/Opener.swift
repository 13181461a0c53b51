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
        /// Have age decrypt this file, and `take(ageKey:)` what comes out.
        case unwrap(ageFile: [UInt8])
    }

    /// How far the opening of one payload has come.
    private struct Attempt {
        let setID: SetID
        /// Of its password, if it has one.
        let source: KeySource?
        let ageFile: [UInt8]?
        var keysTried = 0
        var failedAnswers = 0
        var consent: Trust.Consent?
        var failure: ColdpressError?
        /// Whether the last of the passwords was typed, and has yet to open something.
        var isOnTrial = false
    }

    private let trust: Trust
    /// Each spelling of each password at hand, with that password's number.
    private var passwords: [(spelling: Password, number: Int)] = []
    private let shares: FoundShares
    private let shareComplaints: [String]
    /// The complete sets that fit key sheets which the person has named.
    private let setsOfGivenShares: [SetID]
    /// For each source, the keys of the first few passwords.
    private var keys: [KeySource: [Key]] = [:]
    /// The sources for which the person has given up. The other sets of that batch are not asked for.
    private var abandoned: Set<KeySource> = []
    /// What came of each age file. The sets of a batch run share one.
    private var ageKeys: [[UInt8]: Key?] = [:]
    private var attempt: Attempt?
    /// For each set, what opened it or, if nothing did, what was tried last.
    package private(set) var ways: [SetID: WayIn] = [:]
    /// For each set that is open, the secret that opened it.
    package private(set) var openings: [SetID: Opening] = [:]
    /// The sets that stayed shut for want of consent.
    package private(set) var unconsented: Set<SetID> = []

    /// `pile` is where the payloads come from. It has the shares.
    package init(_ trust: Trust, pile: PileState) {
        (self.trust, shares, shareComplaints) = (trust, pile.shares, pile.shareComplaints)
        setsOfGivenShares = pile.setsOfGivenShares
        for password in trust.passwords { add(password) }
    }

    private mutating func add(_ password: Password) {
        let number = (passwords.last?.number ?? 0) + 1
        passwords += password.spellings.map { ($0, number) }
    }

    /// The order in which to open several sets. Once a password is in use, no other kind of set is trusted.
    package func inOrder(_ payloads: [Payload]) -> [Payload] {
        payloads.filter { $0.keySource.needsPassword }
            + payloads.filter { $0.keySource.hasLocks && $0.keySource.passwordSource != nil }
            + payloads.filter { $0.keySource.passwordSource == nil }
    }

    package mutating func next(for payload: Payload) throws(ColdpressError) -> Step {
        if attempt?.setID != payload.setID {
            forgetPasswordOnTrial()
            attempt = Attempt(
                setID: payload.setID, source: payload.keySource.passwordSource,
                ageFile: payload.keySource.ageFile)
        }
        switch payload.keySource {
        case .password:
            if let step = try tryPasswords(on: payload) ?? askForPassword() { return step }
            throw attempt?.failure ?? lackOfPassword(for: payload)
        case .locks:
            return try tryLocks(of: payload)
        case .shares(_, let needed, let total):
            let refusal = ColdpressError(
                .wrongPassword, .needsKeySheets(set: payload.setID, total: total, needed: needed))
            guard try has(trust.keySheets, for: payload, else: refusal) else { return .askConsent }
            return try openWithShares(payload)
        case .unencrypted:
            let refusal = ColdpressError(.wrongPassword, .needsConsent(set: payload.setID))
            guard try has(trust.unencrypted, for: payload, else: refusal) else { return .askConsent }
            ways[payload.setID] = .unencrypted
            return opened(try payload.open(with: nil), of: payload, by: .unencrypted)
        }
    }

    private mutating func opened(_ document: Document, of payload: Payload, by opening: Opening) -> Step {
        openings[payload.setID] = opening
        return .opened(document)
    }

    package mutating func take(_ key: Key) {
        if let source = attempt?.source { keys[source, default: []].append(key) }
    }

    /// Nil gives up.
    package mutating func take(_ password: Password?) {
        if let password {
            add(password)
            attempt?.isOnTrial = true
        } else if let source = attempt?.source {
            abandoned.insert(source)
        }
    }

    package mutating func take(consent: Bool) {
        attempt?.consent = consent ? .given : .refused
    }

    /// Nil if no identity opens the file, if it holds no key, or to give up.
    package mutating func take(ageKey: Key?) {
        if let file = attempt?.ageFile { ageKeys.updateValue(ageKey, forKey: file) }
    }

    /// False if the person has yet to be asked.
    private mutating func has(_ consent: Trust.Consent, for payload: Payload, else refusal: ColdpressError)
        throws(ColdpressError) -> Bool
    {
        guard !isPasswordRun else {
            let set = payload.setID
            throw ColdpressError(
                .wrongPassword,
                payload.keySource == .unencrypted
                    ? .passwordOnUnencrypted(set: set) : .passwordProvesNothing(set: set))
        }
        guard attempt?.consent ?? consent != .refused else {
            unconsented.insert(payload.setID)
            throw refusal
        }
        return attempt?.consent ?? consent == .given
    }

    private var isPasswordRun: Bool { !passwords.isEmpty && trust.passwordRulesOutOthers }

    /// Uses what the person has given, the way that proves most first, and only then asks for more.
    private mutating func tryLocks(of payload: Payload) throws(ColdpressError) -> Step {
        let source = payload.keySource
        let (hasPassword, hasShares) = (source.passwordSource != nil, source.sharesSource != nil)
        guard hasPassword || hasShares || source.ageFile != nil else {
            throw ColdpressError(.unsupported, .noKnownLock(set: payload.setID))
        }
        if let step = try tryPasswords(on: payload) { return step }
        if trust.prefersPassword, let step = askForPassword() { return step }
        let hasIdentity = trust.ageLocks == .given && source.ageFile != nil
        if hasIdentity, let step = try tryAge(on: payload) { return step }

        // Whoever forges a set can give it a password lock that fails, so shares are no fallback from one.
        let consent = attempt?.consent ?? trust.keySheets
        let mayUseShares =
            hasShares && !isPasswordRun && consent != .refused && !(trust.prefersPassword && hasPassword)
        if mayUseShares, !shares.numbers(for: source).isEmpty {
            return consent == .given ? try openWithShares(payload) : .askConsent
        }
        if !hasIdentity, let step = askForPassword() { return step }
        if trust.ageLocks == .toBeAsked, !isPasswordRun, let step = try tryAge(on: payload) { return step }

        if let failure = attempt?.failure { throw failure }
        if hasPassword { throw lackOfPassword(for: payload) }
        if mayUseShares { return try openWithShares(payload) }
        throw refusal(of: payload)
    }

    /// Why a set without a password lock stays shut.
    private mutating func refusal(of payload: Payload) -> ColdpressError {
        let (set, ways) = (payload.setID, payload.keySource.waysIn)
        if isPasswordRun { return ColdpressError(.wrongPassword, .passwordIsNoWayIn(set: set, waysIn: ways)) }
        guard payload.keySource.sharesSource != nil else {
            return ColdpressError(.usage, .needsIdentity(set: set, waysIn: ways))
        }
        unconsented.insert(set)
        return ColdpressError(.wrongPassword, .needsAnotherWay(set: set, waysIn: ways))
    }

    private mutating func openWithShares(_ payload: Payload) throws(ColdpressError) -> Step {
        ways[payload.setID] = .keySheets
        let (document, opening) = try shares.open(payload, complaints: shareComplaints)
        // Where the key sheets that were named open nothing, a set with others has taken the place of theirs.
        if shares.hasGiven, opening.standing == .none, setsOfGivenShares.allSatisfy({ $0 == payload.setID }) {
            throw ColdpressError(.wrongPassword, .otherKeySheetsOpenIt(set: payload.setID))
        }
        return opened(document, of: payload, by: opening)
    }

    /// Nil if the set has no age lock, or that did not open it.
    private mutating func tryAge(on payload: Payload) throws(ColdpressError) -> Step? {
        guard let file = payload.keySource.ageFile else { return nil }
        guard let answer = ageKeys[file] else { return .unwrap(ageFile: file) }
        ways[payload.setID] = .identity
        guard let key = answer else {
            attempt?.failure = ColdpressError(.wrongPassword, .noIdentityOpens(set: payload.setID))
            return nil
        }
        do {
            return opened(try payload.open(with: key), of: payload, by: .identity)
        } catch {
            guard error.kind == .wrongPassword else { throw error }
            attempt?.failure = error
            return nil
        }
    }

    /// Nil if the set has no password, or none of those at hand opens it.
    private mutating func tryPasswords(on payload: Payload) throws(ColdpressError) -> Step? {
        guard let source = attempt?.source, case .password(let derivation, let salt) = source else {
            return nil
        }
        while let tried = attempt?.keysTried, tried < passwords.count {
            guard let key = keys[source]?.dropFirst(tried).first else {
                return .derive(derivation, passwords[tried].spelling, salt: salt)
            }
            ways[payload.setID] = .password
            do {
                let document = try payload.open(with: key, of: source)
                attempt = nil
                return opened(document, of: payload, by: .password(number: passwords[tried].number))
            } catch {
                guard error.kind == .wrongPassword else { throw error }
                attempt?.failure = error
                attempt?.keysTried += 1
            }
        }
        forgetPasswordOnTrial()
        return nil
    }

    /// Nil if the set has no password, or the person has given up on it.
    private func askForPassword() -> Step? {
        guard let attempt, let source = attempt.source, !abandoned.contains(source) else { return nil }
        return .askPassword(failedAttempts: attempt.failedAnswers)
    }

    private func lackOfPassword(for payload: Payload) -> ColdpressError {
        guard payload.keySource.hasLocks else {
            return ColdpressError(.wrongPassword, .needsPassword(set: payload.setID))
        }
        return ColdpressError(
            .wrongPassword, .needsAWayIn(set: payload.setID, waysIn: payload.keySource.waysIn))
    }

    private mutating func forgetPasswordOnTrial() {
        guard let source = attempt?.source, attempt?.isOnTrial == true else { return }
        let last = passwords.last?.number
        passwords.removeAll { $0.number == last }
        keys[source] = Array(keys[source, default: []].prefix(passwords.count))
        attempt?.keysTried = passwords.count
        attempt?.isOnTrial = false
        attempt?.failedAnswers += 1
    }
}
