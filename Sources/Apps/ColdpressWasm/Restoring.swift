// An instance has one thread, and one pile.
nonisolated(unsafe) var pile = PileState()
nonisolated(unsafe) private var opener = Opener(Trust(), pile: PileState())
nonisolated(unsafe) private var derivation: (method: KeyDerivation, password: Password, salt: [UInt8])?

/// Inputs: a text, and its name.
@_expose(wasm, "addText") @_cdecl("addText")
func addText() {
    Call.answer { .object(["newCodes": pile.add(text: Call.text(0), of: Call.text(1).printable).json]) }
}

/// Takes the pile as it is now. Input: a password in normal form C, if one is given beforehand.
@_expose(wasm, "beginOpening") @_cdecl("beginOpening")
func beginOpening() {
    Call.answer {
        var trust = Trust()
        (trust.keySheets, trust.unencrypted, trust.ageLocks) = (.given, .toBeAsked, .toBeAsked)
        trust.passwords = Call.secret(0).map { [Password(normalised: $0)] } ?? []
        pile.prove(runner: .plain)
        opener = Opener(trust, pile: pile)
        return .null
    }
}

/// Input: a set's ID, or none for the only complete set. Answers with the document, or with what is needed first.
@_expose(wasm, "open") @_cdecl("openSet")
func openSet() {
    Call.answer { () throws(ColdpressError) in
        switch try opener.next(for: pile.proof(of: pile.choose(SetID(Call.text(0)))).payload) {
        case .opened(let document):
            Call.output(document.bytes)
            return .object(["step": "opened".json, "document": document.json])
        case .derive(let method, let password, let salt):
            derivation = (method, password, salt)
            return .object(["step": "derive".json])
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
        if let key = Call.secret(0).flatMap(Key.init) {
            opener.take(key)
        } else {
            opener.take(try method.key(from: password, salt: salt))
        }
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

extension Document: JSONValue {
    var json: JSON {
        .object([
            "kind": kind.description.json, "title": title.json, "path": name.json,
            "mode": mode.map(Int.init).json,
            "modified": modifiedAt.json, "created": createdAt.json,
        ])
    }
}
