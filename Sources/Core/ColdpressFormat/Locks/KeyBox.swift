/// A password lock or a shares lock: the set key, sealed under the secret that `source` names.
struct KeyBox: Hashable, Sendable {
    /// The nonce, the encrypted key and the tag.
    static let size = Cipher.nonceSize + Key.size + Cipher.tagSize
    fileprivate static let label = "coldpress lock"

    let source: KeySource
    private let entry: Locks.Entry

    /// Nil for a lock of another kind.
    init?(_ entry: Locks.Entry) throws(ColdpressError) {
        guard KeySource.isSecret(control: entry.kind) else { return nil }
        var reader = ByteReader(entry.value[...])
        source = try KeySource(control: entry.kind, parameters: &reader)
        guard reader.rest.count == Self.size else {
            throw .malformed(.lockLength(bytes: reader.rest.count, size: Self.size))
        }
        self.entry = entry
    }

    /// Nil unless `secret` is right and the lock is as it was made.
    func open(with secret: Key) -> Key? {
        let sealedSize = Key.size + Cipher.tagSize
        let header = [entry.kind] + entry.value.dropLast(sealedSize)
        guard
            var bytes = Cipher.open(
                entry.value.suffix(sealedSize), key: secret.derived(for: Self.label),
                nonce: header.suffix(Cipher.nonceSize), associated: header)
        else { return nil }
        defer { wipe(&bytes) }
        return Key(SecretBytes(copying: bytes))
    }
}

extension SealingKey {
    /// A lock that this key opens. It must come from a password or from shares.
    package func lock(holding setKey: Key) -> Locks.Entry {
        let (kind, parameters) = source.encoded
        guard let key, KeySource.isSecret(control: kind) else {
            preconditionFailure("Only a password or shares make such a lock")
        }
        let nonce = Random.bytes(Cipher.nonceSize)
        var bytes = setKey.secret.withBytes { Array($0) }
        defer { wipe(&bytes) }
        let sealed = Cipher.seal(
            bytes, key: key.derived(for: KeyBox.label), nonce: nonce, associated: [kind] + parameters + nonce)
        return Locks.Entry(kind: kind, value: parameters + nonce + sealed)
    }
}
