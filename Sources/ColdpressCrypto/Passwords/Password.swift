import ColdpressBase
import Foundation

/// A password, kept in locked memory and wiped after use.
///
/// It is held as NFC-normalised UTF-8, so an accented letter is the same password however a keyboard
/// composes it.
public struct Password: Sendable, Equatable, CustomStringConvertible {
    package let secret: SecretBytes

    /// Copies `text`. Swift cannot wipe the string itself.
    public init(_ text: String) {
        // Left to itself, Foundation does not join a Hangul syllable with a final consonant that follows it.
        let decomposed = text.decomposedStringWithCanonicalMapping
        secret = SecretBytes(copying: decomposed.precomposedStringWithCanonicalMapping.utf8)
    }

    init(normalised secret: SecretBytes) {
        self.secret = secret
    }

    /// Nil unless the bytes are UTF-8. Only text that may need normalising passes through a `String`.
    package init?(utf8 bytes: UnsafeRawBufferPointer) {
        // Below U+0300, whose UTF-8 starts with 0xCC, all text is already in normal form.
        let isNormal = bytes.allSatisfy { $0 < 0xCC }
        guard
            !transcode(
                bytes.makeIterator(), from: UTF8.self, to: UTF32.self, stoppingOnError: true, into: { _ in })
        else { return nil }
        if isNormal {
            self.init(normalised: SecretBytes(copying: bytes))
        } else {
            self.init(String(decoding: bytes, as: UTF8.self))
        }
    }

    package var isEmpty: Bool { secret.count == 0 }

    /// A placeholder, so that a password never reaches a log by accident.
    public var description: String { "(password)" }
}
