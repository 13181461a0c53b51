// Opening sets, and handing over what they hold.

nonisolated(unsafe) private var opener = Opener(Trust(), pile: PileState())
nonisolated(unsafe) private var derivation: (method: KeyDerivation, password: Password, salt: [UInt8])?
nonisolated(unsafe) private var opened: [(setID: SetID, document: Document)] = []

/// Takes the pile as it is now. Input: a password in normal form C, if one is given beforehand.
/// Answers with the IDs of the sets that are whole, in the order in which to open them.
@_expose(wasm, "beginOpening") @_cdecl("beginOpening")
func beginOpening(prefersPassword: Bool) {
    Call.answer {
        var trust = Trust()
        (trust.keySheets, trust.unencrypted, trust.ageLocks) = (.given, .toBeAsked, .toBeAsked)
        trust.prefersPassword = prefersPassword
        trust.passwords = Call.secret(0).map { [Password(normalised: $0)] } ?? []
        pile.prove(runner: .plain)
        (opener, opened) = (Opener(trust, pile: pile), [])
        let payloads = pile.sets(nil).filter { $0.isComplete }.compactMap {
            try? pile.proof(of: $0.id).payload
        }
        return opener.inOrder(payloads).map { $0.setID.description }.json
    }
}

/// Input: a set's ID, or none for the only complete set. Answers with the document, or with what is needed first.
@_expose(wasm, "open") @_cdecl("openSet")
func openSet() {
    Call.answer { () throws(ColdpressError) in
        let payload = try pile.proof(of: pile.choose(SetID(Call.text(0)))).payload
        switch try opener.next(for: payload) {
        case .opened(let document):
            opened.append((payload.setID, document))
            Call.output(document.bytes)
            return .object([
                "step": "opened".json, "document": document.json, "isText": document.isSafeToShow.json,
                "fileName": document.wantedPath.name.portable.description.json,
                "title": document.title.printable.json,
                "openedBy": (opener.ways[payload.setID]?.rawValue).json,
                "sha256": sha256(payload.bytes).hex.json,
            ])
        case .derive(let method, let password, let salt):
            derivation = (method, password, salt)
            return .object(["step": "derive".json, "rounds": method.handOver(password, salt: salt).json])
        case .askPassword(let failedAttempts):
            return .object(["step": "password".json, "failedAttempts": failedAttempts.json])
        case .askConsent:
            return .object(["step": "consent".json])
        case .unwrap(let ageFile):
            Call.output(ageFile)
            return .object(["step": "age".json])
        }
    }
}

/// Input: the key that `open` asked for, if the host has derived it. If not, that is done here.
@_expose(wasm, "takeKey") @_cdecl("takeKey")
func takeKey() {
    Call.answer { () throws(ColdpressError) in
        guard let (method, password, salt) = derivation.take() else { return .null }
        opener.take(try method.key(handedBack: Call.secret(0), from: password, salt: salt))
        return .null
    }
}

/// Input: a password in normal form C, or none to give up.
@_expose(wasm, "takePassword") @_cdecl("takePassword")
func takePassword() {
    Call.answer {
        opener.take(Call.secret(0).map(Password.init(normalised:)))
        return .null
    }
}

/// Input: what age made of the file that `open` gave, or none to give up.
@_expose(wasm, "takeAgeKey") @_cdecl("takeAgeKey")
func takeAgeKey() {
    Call.answer {
        opener.take(ageKey: Call.secret(0).flatMap(Key.init))
        return .null
    }
}

@_expose(wasm, "takeConsent") @_cdecl("takeConsent")
func takeConsent(isGiven: Bool) {
    Call.answer {
        opener.take(consent: isGiven)
        return .null
    }
}

/// The part is a ZIP of all that has been opened. Answers with where the files are, what is not as it was
/// stored, and which sets under different locks want one name.
@_expose(wasm, "zipOpened") @_cdecl("zipOpened")
func zipOpened(now: Double) {
    Call.answer { () throws(ColdpressError) in
        let zip = try DocumentZIP(opened, openings: opener.openings, now: Timestamp(milliseconds: now))
        Call.output(zip.bytes)
        let files = zip.files.map {
            JSON.object([
                "id": $0.setID.description.json, "path": $0.path.description.json, "isOlder": $0.isOlder.json,
            ])
        }
        let clashes = zip.clashes.map {
            JSON.object(["words": $0.error.json, "disputed": $0.disputed.map { $0.description }.json])
        }
        return .object(["notes": zip.notes.json, "places": files.json, "clashes": clashes.json])
    }
}

extension Document: JSONValue {
    var json: JSON {
        .object([
            "kind": kind.description.json, "title": title.json, "path": name.json,
            "mode": mode.map(Int.init).json,
            "modified": modifiedAt.json, "created": createdAt.json,
        ])
    }
}
