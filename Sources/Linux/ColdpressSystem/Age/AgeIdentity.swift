/// A file of secret keys for age. It is read once, so it may be a pipe.
package final class AgeIdentity: Sendable {
    private let name: String
    /// The file itself, for an SSH key: age may need the public key that lies beside it.
    private let path: Path?
    /// Otherwise a copy in memory, in the strict form that age takes.
    private let copy: File?

    /// `path` is where `file` was opened, if it has one.
    package init(_ file: File, at path: Path?) throws {
        try Age.require()
        var bytes = try Age.contents(of: file)
        defer { wipe(&bytes) }
        name = file.name
        if bytes.starts(with: "-----BEGIN".utf8), let path, try file.status().kind == .file {
            (self.path, copy) = (path, nil)
            return
        }
        let copy = try File.inMemory(name: file.name)
        if bytes.starts(with: "age-encryption.org/".utf8) {
            try copy.write(bytes)
        } else {
            let lines = Age.entries(in: bytes).map(\.text)
            guard let first = lines.first,
                ["AGE-SECRET-KEY-", "AGE-PLUGIN-", "-----BEGIN"].contains(where: first.hasPrefix)
            else { throw ColdpressError(.usage, .notAnIdentity(file: file.name), hint: Self.form) }
            try copy.write(lines.joined(separator: "\n") + "\n")
        }
        (self.path, self.copy) = (nil, copy)
    }

    deinit {
        copy.map(Age.erase)
    }

    private static let form = String.identityForm

    /// Nil if the file is for other recipients, or holds no key. age may ask on the terminal for a passphrase.
    fileprivate func unwrap(_ ageFile: [UInt8]) throws -> Key? {
        let output = try File.inMemory(name: "the output of age")
        defer { Age.erase(output) }
        let arguments = ["--decrypt", "--identity=\(path?.string ?? "/dev/fd/3")"]
        guard
            let reason = try Age.run(
                arguments, input: SecretBytes(copying: ageFile), output: output, extra: copy)
        else { return Key(try SecretBytes(capacity: Key.size + 1) { try output.read(at: 0, into: $0) }) }
        if reason.contains("any of the recipients") { return nil }
        let told = reason.replacing("/dev/fd/3", with: name)
        guard !reason.hasPrefix("reading ") else {
            throw ColdpressError(.usage, .identityUnusable(name: name, told: told), hint: Self.form)
        }
        throw ColdpressError(.wrongPassword, .identityFailed(name: name, told: told))
    }
}

extension [AgeIdentity] {
    /// The key in an age lock. Nil if it is for none of these. One that fails does not stop the others.
    package func unwrap(_ ageFile: [UInt8]) throws -> Key? {
        var failure: ColdpressError?
        for identity in self {
            do {
                if let key = try identity.unwrap(ageFile) { return key }
            } catch let error as ColdpressError {
                failure = failure ?? error
            }
        }
        if let failure { throw failure }
        return nil
    }
}
