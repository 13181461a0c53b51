/// The first line of a file, as a password. Spaces are part of it.
package struct PasswordFile: Sendable {
    /// A password may have any length, but a file that is longer than this is some other kind.
    package static let mostBytes = 1 << 20

    /// How files of other kinds begin, even those that have only one line.
    private static let marksOfOtherFiles: KeyValuePairs = [
        "{\\rtf": "rich text (RTF)", "<?xml": "XML", "<!DOCTYPE": "a web page", "<!doctype": "a web page",
        "<html": "a web page", "%PDF-": "a PDF", "-----BEGIN ": "a key or a certificate (PEM)",
        "# created: ": "an age identity", "AGE-SECRET-KEY-": "an age identity",
        "AGE-PLUGIN-": "an age identity",
        "ssh-ed25519 ": "a public key", "ssh-rsa ": "a public key", "ecdsa-sha2-": "a public key",
        "coldpress family key ": "the file of a family key",
    ]

    package let password: Password
    private let name: String
    /// Completes "The file ...", unless the password is all that it holds.
    private let excess: String?

    /// For a file that is a terminal.
    package init(typed password: Password) {
        self.password = password
        name = ""
        excess = nil
    }

    /// A pipe need not be closed: once a line has come, a moment's silence ends it.
    package init(_ file: File) throws {
        name = file.name
        var raw = try SecretBytes(capacity: Self.mostBytes + 1) { buffer in
            var count = 0
            while count < buffer.count,
                !buffer[..<count].contains(where: Self.isLineEnd)
                    || file.hasInput(within: .milliseconds(300)),
                case let more = try file.read(into: .init(rebasing: buffer[count...])), more > 0
            {
                count += more
            }
            return count
        }
        if raw.withBytes(\.hasUTF16Mark) {
            raw = raw.withBytes { SecretBytes(copying: String(fileBytes: $0).utf8) }
        }
        (password, excess) = try raw.withBytes { bytes in
            let text = bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
            let line = text.prefix { !Self.isLineEnd($0) }
            let mark = Self.marksOfOtherFiles.first { line.starts(with: $0.key.utf8) }
            let goesOn = text.dropFirst(line.count).contains { $0 > 0x20 }
            return (
                try Self.password(in: .init(rebasing: line), of: file.name),
                mark.map { "is \($0.value)" } ?? (goesOn ? String.severalLines : nil)
            )
        }
    }

    /// The password for a new lock. One from a file of another kind would be public, or unknown to its owner.
    package func newPassword() throws -> Password {
        guard let excess else { return password }
        throw ColdpressError(.usage, .notAPasswordFile(name: name, excess: excess))
    }

    private static func isLineEnd(_ byte: UInt8) -> Bool { byte == 0x0A || byte == 0x0D }

    private static func password(in line: UnsafeRawBufferPointer, of name: String) throws -> Password {
        guard line.count <= mostBytes else {
            throw ColdpressError(.overLimit, .passwordTooLong(name: name, limit: mostBytes.byteSize))
        }
        guard !line.contains(0), let password = Password(utf8: line) else {
            throw ColdpressError(.usage, .passwordNotText(name: name))
        }
        guard !password.isEmpty else {
            throw ColdpressError(.usage, .passwordEmpty(name: name))
        }
        return password
    }
}
