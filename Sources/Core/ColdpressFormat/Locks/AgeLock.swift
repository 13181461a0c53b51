/// A set key, and an age file that holds it. The host runs age; the core only checks the file's form.
package struct AgeLock: Sendable {
    /// The letter R, for recipients.
    static let kind: UInt8 = 0x52
    private static let start = Array("age-encryption.org/v1\n".utf8)
    private static let passphraseStanza = Array("\n-> scrypt ".utf8)

    let setKey: Key
    let file: [UInt8]

    package init(setKey: Key, file: [UInt8]) throws(ColdpressError) {
        guard file.count <= Locks.longestValue else {
            throw ColdpressError(.overLimit, .recipientsTooLong(bytes: file.count, limit: Locks.longestValue))
        }
        try Self.check(file)
        (self.setKey, self.file) = (setKey, file)
    }

    /// A passphrase would have age ask for a secret, at a cost of the maker's choosing.
    static func check(_ file: [UInt8]) throws(ColdpressError) {
        guard file.starts(with: start) else { throw .malformed(.ageLockUnsound) }
        guard !file.indices.contains(where: { file[$0...].starts(with: passphraseStanza) }) else {
            throw .malformed(.ageLockHasPassphrase)
        }
    }
}
