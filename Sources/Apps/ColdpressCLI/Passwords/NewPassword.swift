extension PasswordSource {
    /// Throws now, before long work, if `new` could not get a password or store a generated one.
    func checkNewAvailable() throws {
        guard invocation.has(.generatePassword) else { return try checkAvailable() }
        try invocation.refuseTogether(option, .generatePassword)
        guard let path = invocation.path(.passwordOut) else {
            guard Terminal.controlling == nil else { return }
            throw ColdpressError(.usage, .generatedNeedsTerminal)
        }
        guard path.outputStream == nil else { return }
        try FileSystem.checkOutput(path, replacing: invocation.has(.force))
        if ([invocation.path(.output)] + invocation.paths + invocation.paths(.recipientsFile)).contains(
            where: {
                $0.map(path.isSamePlace) == true
            })
        {
            throw invocation.usageError(.passwordOutInUse(path: path))
        }
    }

    /// A password for something new: read from the file, generated, or typed twice.
    ///
    /// A generated password is safely with the user by the time this returns.
    /// - Parameter knownWords: What someone who holds the sheets can read, such as the title.
    func new(knownWords: [String] = [], prompt: String = String.askNewPassword) throws -> Password {
        try checkNewAvailable()
        if invocation.has(.generatePassword) { return try generate() }
        if let password = try filePassword(isNew: true) {
            try checkStrength(of: password, knownWords: knownWords)
            return password
        }
        let terminal = try terminal()
        try terminal.say(.pressEnterForWords)
        var attempt = 1
        while true {
            guard let password = try terminal.askPassword(prompt, allowsEmpty: true) else {
                throw Self.noneGiven
            }
            if password.isEmpty { return try generate() }
            do {
                try checkStrength(of: password, knownWords: knownWords)
                if let oddity = password.invisiblePart {
                    try terminal.say(oddity)
                }
                guard try terminal.askPassword(.askRepeatPassword) == password else {
                    throw ColdpressError(.usage, .passwordsDiffer)
                }
                return password
            } catch let error as ColdpressError where attempt < Self.attempts && error.kind != .system {
                try terminal.say(error.worded)
                attempt += 1
            }
        }
    }

    private func checkStrength(of password: Password, knownWords: [String]) throws {
        if !invocation.has(.allowWeakPassword) { try password.checkStrength(knownWords: knownWords) }
    }

    private func generate() throws -> Password {
        let password = Password.generate()
        if let path = invocation.path(.passwordOut) {
            try store(password, at: path)
            return password
        }
        let terminal = try terminal()
        try terminal.say(String.yourPasswordIs + "\n")
        try terminal.file.write("    ")
        try password.writeLine(to: terminal.file)
        try terminal.say("\n" + String.writeItDown)
        for _ in 0..<Self.attempts {
            guard let typed = try terminal.askPassword(.askTypeBack) else { break }
            if typed == password { return password }
            try terminal.say(.notThePasswordAbove)
        }
        throw ColdpressError(.usage, .notTypedBack)
    }

    private func store(_ password: Password, at path: Path) throws {
        if let file = path.outputStream { return try password.writeLine(to: file) }
        let staging = Staging(target: path)
        let file = try staging.createFile()
        try password.writeLine(to: file)
        try file.sync()
        if invocation.has(.force) { try putAside(path) }
        try staging.commit(replacing: false)
        Disk.exposure(of: path).map(Console.warn)
        Console.note(.wrotePassword(path: path))
    }

    /// An earlier password is never destroyed: it opens the earlier sheets, and this run may yet fail.
    private func putAside(_ path: Path) throws {
        guard try FileSystem.status(path, followingLinks: false) != nil else { return }
        var kept = path
        repeat {
            kept = kept.adding(suffix: ".old")
        } while try FileSystem.status(kept, followingLinks: false) != nil
        try FileSystem.rename(path, to: kept, replacing: false)
        Console.warn(.earlierPasswordKept(kept: kept))
    }
}

extension Password {
    fileprivate func writeLine(to file: File) throws {
        try secret.withBytes { try file.write($0) }
        try file.write("\n")
    }
}
