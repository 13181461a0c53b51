extension Option {
    static let set = Option("set", .text("ID"), help: "The set to take, by the ID on its pages")
    static let askPassword = Option(
        "ask-password", group: .password, excludes: ["password-file"], help: "Ask for the password")
}

/// What the options ask for, for every command that reads sheets.
extension Invocation {
    var reader: SourceReader.ReaderChoice { string(.reader).flatMap(SourceReader.ReaderChoice.init) ?? .auto }

    func wantedSet() throws -> SetID? {
        try string(.set).map { text in
            guard let id = SetID(text) else {
                throw usageError(.notASetID(text: text.quoted))
            }
            return id
        }
    }

    /// The password file if there is one, which is read now; otherwise the terminal, when a set needs it.
    func credentials(from option: Option = .passwordFile) throws -> Credentials {
        let source = PasswordSource(self, option: option)
        var credentials = Credentials()
        credentials.willDerive = { derivation in
            if let seconds = derivation.unusualSeconds {
                Console.warn(.costlySet(seconds: seconds))
            }
            Console.showLive([String.derivingKeyNow])
        }
        credentials.trust.keySheets = .given
        credentials.trust.prefersPassword = has(.askPassword)
        let identities = try paths(.identity).map { path in
            try AgeIdentity(File.input(path), at: path.inputStream == nil ? path : nil)
        }
        if !identities.isEmpty { credentials.trust.ageLocks = .given }
        credentials.unwrap = { ageFile in
            // age may have a question of its own.
            Console.clearLive()
            return try identities.unwrap(ageFile)
        }
        if let password = try source.filePassword() {
            credentials.trust.passwords = [password]
        } else if has(.noEncrypt) {
            credentials.trust.unencrypted = .given
        } else {
            credentials.askPassword = { request in
                if request.source.hasLocks, request.failedAttempts == 0 {
                    Console.say(.setWaysIn(set: request.setID, waysIn: request.source.waysIn))
                }
                return try source.existing(
                    attempt: request.failedAttempts, prompt: .askSetPassword(set: request.setID))
            }
            credentials.trust.unencrypted = .toBeAsked
            credentials.askConsent = { payload in
                try Terminal.controlling?.confirm(.askOpenUnencrypted(set: payload.setID))
                    ?? false
            }
        }
        return credentials
    }
}
