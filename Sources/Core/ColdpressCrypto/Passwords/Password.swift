/// A password, kept in locked memory and wiped after use.
///
/// It is held as NFC-normalised UTF-8, so an accented letter is the same password however a keyboard
/// composes it.
public struct Password: Sendable, Equatable, CustomStringConvertible {
    package let secret: SecretBytes

    /// Puts a text into Unicode's normal form C. The tables for that are the host's.
    package typealias Normaliser = (String) -> String

    package init(normalised secret: SecretBytes) {
        self.secret = secret
    }

    /// Nil unless the bytes are UTF-8. Only text that may need normalising passes through a `String`.
    package init?(utf8 bytes: UnsafeRawBufferPointer, normalise: Normaliser) {
        guard
            !transcode(
                bytes.makeIterator(), from: UTF8.self, to: UTF32.self, stoppingOnError: true, into: { _ in })
        else { return nil }
        // Below U+0300, whose UTF-8 starts with 0xCC, all text is already in normal form.
        let isNormal = bytes.allSatisfy { $0 < 0xCC }
        secret =
            isNormal
            ? SecretBytes(copying: bytes)
            : SecretBytes(copying: normalise(String(decoding: bytes, as: UTF8.self)).utf8)
    }

    package var isEmpty: Bool { secret.count == 0 }

    /// A placeholder, so that a password never reaches a log by accident.
    public var description: String { "(password)" }
}
