extension Password {
    /// A password may have any length, but a first line longer than this is some other kind of file.
    package static let longestLine = 1 << 20

    /// The first line of a file, saved as UTF-8 or UTF-16, with or without a byte-order mark or a line end.
    ///
    /// Reading stops at the line end, so a pipe need not be closed. Spaces are part of the password.
    package init(firstLineOf file: File) throws {
        let raw = try Self.readLine(from: file)
        let line = try raw.withBytes { try Self.decode($0, name: file.name) }
        guard let password = line.withBytes(Password.init(utf8:)) else { throw Self.notText(file.name) }
        guard !password.isEmpty else {
            throw ColdpressError(
                .usage, "The first line of \(file.name) is empty.",
                hint: "Put the password on its first line.")
        }
        self = password
    }

    /// Throws unless this, the first line of `file`, is all that the file holds, and is no file format's own.
    ///
    /// Otherwise a new lock would get a password that is public, or one that its owner has never seen.
    package func checkIsAll(of file: File) throws {
        let mark = Self.marksOfOtherFiles.first { mark in secret.withBytes { $0.starts(with: mark.key.utf8) }
        }
        let problem =
            try mark.map { "is \($0.value)" } ?? (Self.goesOn(file) ? "has more than one line" : nil)
        guard let problem else { return }
        throw ColdpressError(
            .usage, "\(file.name) \(problem), so it cannot give a new password.",
            hint: "Save the password alone, as one line of plain text.")
    }

    /// How files of other kinds begin, even those that have only one line.
    private static let marksOfOtherFiles: KeyValuePairs = [
        "{\\rtf": "rich text (RTF)", "<?xml": "XML", "<!DOCTYPE": "a web page", "<!doctype": "a web page",
        "<html": "a web page", "%PDF-": "a PDF", "-----BEGIN ": "a key or a certificate (PEM)",
        "# created: ": "an age identity", "AGE-SECRET-KEY-": "an age identity",
        "AGE-PLUGIN-": "an age identity", "ssh-ed25519 ": "a public key", "ssh-rsa ": "a public key",
        "ecdsa-sha2-": "a public key", "coldpress family key ": "the file of a family key",
    ]

    /// Whether anything but white space follows. A pipe that stays open and silent for a second has no more.
    private static func goesOn(_ file: File) throws -> Bool {
        // The zero is the other half of a character in UTF-16.
        let blanks: Set<UInt8> = [0x00, 0x09, 0x0A, 0x0D, 0x20]
        for _ in 0..<longestLine {
            guard file.hasInput(within: .seconds(1)), let byte = try file.read(upTo: 1).first else {
                return false
            }
            if !blanks.contains(byte) { return true }
        }
        return true
    }

    /// Reads a byte at a time, straight into locked memory, which grows as needed.
    private static func readLine(from file: File) throws -> SecretBytes {
        var line = SecretBytes(copying: [])
        var isFinished = false
        while !isFinished {
            guard line.count <= longestLine else {
                throw ColdpressError(
                    .overLimit, "The first line of \(file.name) is longer than \(longestLine.byteSize).",
                    hint: "Check that it is the password file.")
            }
            line = try SecretBytes(capacity: min(max(1024, line.count * 4), longestLine + 1)) {
                [line] buffer in
                line.withBytes { buffer.copyMemory(from: $0) }
                for count in line.count..<buffer.count {
                    let atEnd = try file.read(into: .init(rebasing: buffer[count...count])) == 0
                    let (encoding, end) = (TextEncoding(markOf: buffer[...count]), count + 1)
                    let start = atEnd ? count : end - encoding.unitBytes
                    isFinished =
                        atEnd
                        || end.isMultiple(of: encoding.unitBytes)
                            && [0x0A, 0x0D].contains(encoding.unit(at: start, in: .init(buffer)))
                    if isFinished { return start }
                }
                return buffer.count
            }
        }
        return line
    }

    private static func decode(_ raw: UnsafeRawBufferPointer, name: String) throws -> SecretBytes {
        let encoding = TextEncoding(markOf: raw)
        let text = raw.dropFirst(encoding != .bytes ? 2 : raw.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
        return try SecretBytes(capacity: text.count * 2) { buffer in
            var count = 0
            let isWhole = encoding.transcode(.init(rebasing: text)) {
                buffer[count] = $0
                count += 1
            }
            guard isWhole, !buffer[..<count].contains(0) else { throw notText(name) }
            return count
        }
    }

    private static func notText(_ name: String) -> ColdpressError {
        ColdpressError(
            .usage, "The first line of \(name) is not UTF-8 text, nor UTF-16 with a byte-order mark.",
            hint: "Save it again as plain text in UTF-8.")
    }
}
