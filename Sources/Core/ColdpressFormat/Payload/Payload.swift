/// A sealed document: the bytes that a set of codes carries.
package struct Payload: Sendable {
    /// The control byte and the length.
    static let leadSize = 5

    package let bytes: [UInt8]
    package let keySource: KeySource
    package let setID: SetID
    /// The bytes before the ciphertext, which are its associated data.
    private let headerSize: Int

    /// Pads and seals, with fresh randomness each time.
    package init(sealing plaintext: Plaintext, with sealing: SealingKey) {
        var padded = plaintext.bytes()
        Padding.pad(&padded)
        var (control, parameters) = sealing.source.encoded
        var key = sealing.key
        if sealing.source.hasLocks, let setKey = key {
            parameters += setKey.keyCheck
            key = setKey.payloadKey
        }
        let nonce = sealing.key == nil ? [] : Random.bytes(Cipher.nonceSize)
        let tagSize = sealing.key == nil ? 0 : Cipher.tagSize
        headerSize = Self.leadSize + parameters.count + nonce.count

        var header = [control]
        header.append(bigEndian: UInt32(headerSize + padded.count + tagSize))
        header += parameters + nonce
        if let key { padded = Cipher.seal(padded, key: key, nonce: nonce, associated: header) }
        bytes = header + padded
        keySource = sealing.source
        setID = SetID(of: bytes)
    }

    /// Reads what is in the clear, and checks the key's cost, without doing any of that work.
    package init(bytes: [UInt8]) throws(ColdpressError) {
        var reader = ByteReader(bytes[...])
        let control = try reader.integer(UInt8.self)
        let length = try reader.integer(UInt32.self)
        guard length == bytes.count else {
            throw .malformed(.payloadLength(bytes: length, actual: bytes.count))
        }
        keySource = try KeySource(control: control, parameters: &reader)
        if keySource.hasLocks { _ = try reader.bytes(Key.size) }
        if keySource != .unencrypted { _ = try reader.bytes(Cipher.nonceSize) }
        headerSize = bytes.count - reader.rest.count
        if keySource != .unencrypted { _ = try reader.bytes(Cipher.tagSize) }
        self.bytes = bytes
        setID = SetID(of: bytes)
    }

    /// The most bytes that sealing `plaintext` can give, whatever the padding. Locks add `Locks.room`.
    package static func longest(sealing plaintext: Plaintext) -> Int {
        leadSize + KeySource.longestParameters + Cipher.nonceSize + Padding.longest(plaintext.count)
            + Cipher.tagSize
    }

    /// The length that the payload at the start of `bytes` claims, if that many bytes are there.
    package static func length(atStartOf bytes: [UInt8]) -> Int? {
        guard bytes.count >= leadSize else { return nil }
        let length = bytes[1..<leadSize].reduce(0) { $0 << 8 | UInt32($1) }
        return leadSize <= length && length <= bytes.count ? Int(length) : nil
    }

    /// The payload's whole SHA-256 in hexadecimal. A maker can give two sets one ID, but not one of these.
    package var digest: String { sha256(bytes).hex }

    /// `key` is nil for an unencrypted payload, and for no other. With locks, it is the set key.
    package func open(with key: Key?) throws(ColdpressError) -> Document {
        try Plaintext.document(in: plaintext(with: key))
    }

    /// Whether it opens to the document that has this `bodyDigest`. That document is never whole in memory.
    package func opens(to bodyDigest: [UInt8]?, with key: Key?) -> Bool {
        var isWhole = false
        let digest = sha256 { add in
            isWhole = (try? Plaintext.unpack(plaintext(with: key)) { piece, _ in add(piece) }) != nil
        }
        return isWhole && digest == bodyDigest
    }

    private func plaintext(with key: Key?) throws(ColdpressError) -> ArraySlice<UInt8> {
        if keySource == .unencrypted, key == nil { return bytes[headerSize...] }
        guard keySource != .unencrypted, let padded = key.flatMap(decrypted) else {
            throw wrongKey(of: keySource)
        }
        return padded[...]
    }

    /// Opens with the key of `way`, which is the `passwordSource` or the `sharesSource`.
    package func open(with secret: Key, of way: KeySource) throws(ColdpressError) -> Document {
        guard let padded = keySource.key(from: secret, of: way).flatMap(decrypted) else {
            throw wrongKey(of: way)
        }
        return try Plaintext.document(in: padded[...])
    }

    private func decrypted(with key: Key) -> [UInt8]? {
        let header = Array(bytes[..<headerSize])
        if keySource.hasLocks, !header.dropLast(Cipher.nonceSize).suffix(Key.size).elementsEqual(key.keyCheck)
        {
            return nil
        }
        return Cipher.open(
            bytes[headerSize...], key: keySource.hasLocks ? key.payloadKey : key,
            nonce: header.suffix(Cipher.nonceSize), associated: header)
    }

    private func wrongKey(of way: KeySource) -> ColdpressError {
        guard case .password = way else {
            return ColdpressError(
                .wrongPassword, .wrongKey(set: setID),
                hint: keySource.hasLocks
                    ? .theSetOpensWith(waysIn: keySource.waysIn) : .checkKeySheetsID)
        }
        return ColdpressError(.wrongPassword, .wrongPassword(set: setID))
    }
}
