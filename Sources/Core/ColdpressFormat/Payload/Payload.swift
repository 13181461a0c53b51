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
        let (control, parameters) = sealing.source.encoded
        let nonce = sealing.key == nil ? [] : Random.bytes(Cipher.nonceSize)
        let tagSize = sealing.key == nil ? 0 : Cipher.tagSize
        headerSize = Self.leadSize + parameters.count + nonce.count

        var header = [control]
        header.append(bigEndian: UInt32(headerSize + padded.count + tagSize))
        header += parameters + nonce
        bytes =
            header
            + (sealing.key.map { Cipher.seal(padded, key: $0, nonce: nonce, associated: header) } ?? padded)
        keySource = sealing.source
        setID = SetID(of: bytes)
    }

    /// Reads what is in the clear, and checks the key's cost, without doing any of that work.
    package init(bytes: [UInt8]) throws(ColdpressError) {
        var reader = ByteReader(bytes[...], subject: "The payload")
        let control = try reader.integer(UInt8.self)
        let length = try reader.integer(UInt32.self)
        guard length == bytes.count else {
            throw .malformed("The payload claims \(length.counting("byte")) and has \(bytes.count.grouped).")
        }
        keySource = try KeySource(control: control, parameters: &reader)
        if keySource != .unencrypted { _ = try reader.bytes(Cipher.nonceSize) }
        headerSize = bytes.count - reader.rest.count
        if keySource != .unencrypted { _ = try reader.bytes(Cipher.tagSize) }
        self.bytes = bytes
        setID = SetID(of: bytes)
    }

    /// The most bytes that sealing `plaintext` can give, whatever the key and the padding.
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

    /// `key` is nil for an unencrypted payload, and for no other.
    package func open(with key: Key?) throws(ColdpressError) -> Document {
        if keySource == .unencrypted, key == nil { return try Plaintext.document(in: bytes[headerSize...]) }
        let header = Array(bytes[..<headerSize])
        guard keySource != .unencrypted, let key,
            let padded = Cipher.open(
                Array(bytes[headerSize...]), key: key, nonce: header.suffix(Cipher.nonceSize),
                associated: header)
        else { throw wrongKey }
        return try Plaintext.document(in: padded[...])
    }

    private var wrongKey: ColdpressError {
        guard case .password = keySource else {
            return ColdpressError(
                .wrongPassword, "That key does not open set \(setID), or the set was altered.",
                hint: "Check that the key sheets carry this set's ID.")
        }
        return ColdpressError(
            .wrongPassword, "Wrong password for set \(setID), or the set was altered.",
            hint: "The codes were read whole, so check capitals, spaces and the keyboard's layout.")
    }
}
