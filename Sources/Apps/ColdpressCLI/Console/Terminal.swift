import Glibc

/// The person at the keyboard. Every method waits for them.
struct Terminal: Sendable {
    /// The process's own terminal, which answers even while standard input carries a document.
    static var controlling: Terminal? {
        (try? File("/dev/tty", flags: O_RDWR, name: "the terminal")).map(Terminal.init)
    }

    /// Standard input, if it is a terminal.
    static var standardInput: Terminal? {
        guard File.standardInput.isTerminal else { return nil }
        let reopened = ttyname(STDIN_FILENO).flatMap {
            try? File(Path(cString: $0), flags: O_RDWR, name: "the terminal")
        }
        return Terminal(file: reopened ?? .standardInput)
    }

    let file: File

    /// Writes a line that no redirection can catch.
    func say(_ text: String) throws {
        Console.clearLive()
        try file.write(text + "\n")
    }

    /// Reads a line with echo off. Nil if the answer was Ctrl-D.
    func askSecret(_ prompt: String) throws -> SecretBytes? {
        defer { try? file.write("\n") }
        return try answer(to: prompt, echoes: false)
    }

    /// Reads a line. Nil if the answer was Ctrl-D.
    func ask(_ prompt: String) throws -> String? {
        try answer(to: prompt, echoes: true)?.withBytes { String(decoding: $0, as: UTF8.self) }
    }

    /// Only a clear yes is a yes.
    func confirm(_ question: String) throws -> Bool {
        let words = try ask("\(question) [y/N] ")?.lowercased().split(separator: " ")
        return words == ["y"] || words == ["yes"]
    }

    /// Shows `prompt` on a line of its own, then takes typed or pasted text up to Ctrl-D.
    func readText(_ prompt: String) throws -> [UInt8] {
        let editor = try LineEditor(file, echoes: true)
        defer { editor.close() }
        try say(prompt)
        var text: [UInt8] = []
        while !editor.isAtEnd {
            try editor.readLine().withBytes { text += $0 }
            if !editor.isAtEnd { text.append(UInt8(ascii: "\n")) }
        }
        return text
    }

    /// Hands over each line as it is entered, until Ctrl-D or until `consume` returns false.
    ///
    /// The rest of a paste is then dropped, so that it reaches neither a password prompt nor the shell.
    func readLines(
        _ prompt: String, isolation: isolated (any Actor)? = #isolation,
        consume: (String) async throws -> Bool
    ) async throws {
        let editor = try LineEditor(file, echoes: true)
        defer {
            if !editor.isAtEnd { discardInput() }
            editor.close()
        }
        // Only now, since until the editor took over the terminal would cut a long line short.
        try say(prompt)
        while !editor.isAtEnd {
            let line = try editor.readLine().withBytes { String(decoding: $0, as: UTF8.self) }
            guard !(editor.isAtEnd && line.isEmpty), try await consume(line) else { return }
        }
    }

    private func answer(to prompt: String, echoes: Bool) throws -> SecretBytes? {
        // Echo goes off before the prompt shows, so that the quickest typist's keys stay hidden.
        let editor = try LineEditor(file, echoes: echoes)
        defer { editor.close() }
        Console.clearLive()
        try file.write(prompt)
        let line = try editor.readLine()
        return editor.isAtEnd && line.count == 0 ? nil : line
    }

    /// Reads and drops input until it pauses.
    private func discardInput() {
        let pauseMilliseconds: Int32 = 300
        var waiting = pollfd(fd: file.descriptor, events: Int16(POLLIN), revents: 0)
        while poll(&waiting, 1, pauseMilliseconds) > 0, (try? file.read(upTo: 4096))?.isEmpty == false {}
    }
}
