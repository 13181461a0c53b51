/// Public keys that age has accepted.
package struct AgeRecipients: Sendable {
    /// One public key, and what errors call it.
    package typealias Entry = (text: String, origin: String)

    /// Sorted, each once, and without the comments of SSH keys.
    package let keys: [String]
    /// A lock around a key that nothing uses. It shows how long a real one is.
    package let sample: AgeLock

    /// The recipients on the lines of a file.
    package static func entries(in file: File) throws -> [Entry] {
        let entries = try Age.entries(in: Age.contents(of: file))
        guard !entries.isEmpty else {
            throw ColdpressError(.usage, .noRecipientInFile(file: file.name), hint: form)
        }
        return entries.map { ($0.text, .lineOfFile(line: $0.line, file: file.name)) }
    }

    /// Has age try them, so that a mistake shows before anything is written.
    package init(_ entries: [Entry]) throws {
        guard !entries.isEmpty else {
            throw ColdpressError(.usage, .noRecipient, hint: Self.form)
        }
        keys = Set(try entries.map(Self.key)).sorted()
        sample = try Self.lock(for: keys)
    }

    /// A fresh set key, locked for every recipient.
    package func lock() throws -> AgeLock { try Self.lock(for: keys) }

    private static let form = String.recipientForm

    /// What fails here may be a secret key given by mistake, so it is neither shown nor put in age's arguments.
    private static func key(_ entry: Entry) throws -> String {
        let words = entry.text.split(whereSeparator: \.isWhitespace)
        if entry.text.utf8.contains(0) == false {
            if words.count == 1, words[0].hasPrefix("age1") { return String(words[0]) }
            if words.count >= 2, ["ssh-ed25519", "ssh-rsa"].contains(words[0]) {
                return "\(words[0]) \(words[1])"
            }
        }
        let isSecret = entry.text.contains("AGE-SECRET-KEY-") || entry.text.contains("PRIVATE KEY")
        throw ColdpressError(.usage, .notARecipient(origin: entry.origin, isSecret: isSecret), hint: form)
    }

    private static func lock(for keys: [String]) throws -> AgeLock {
        let (setKey, output) = (Key.random(), try File.inMemory(name: "the output of age"))
        let arguments = ["--encrypt"] + keys.map { "--recipient=\($0)" }
        if let reason = try Age.run(arguments, input: setKey.secret, output: output) {
            throw ColdpressError(.usage, .recipientsRefused(reason: reason))
        }
        return try AgeLock(setKey: setKey, file: output.read(at: 0, count: output.status().size))
    }
}
