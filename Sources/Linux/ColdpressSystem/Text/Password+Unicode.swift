import Foundation

extension Password {
    /// Copies `text`. Swift cannot wipe the string itself.
    public init(_ text: String) {
        self.init(normalised: SecretBytes(copying: Self.normalise(text).utf8))
    }

    package init?(utf8 bytes: UnsafeRawBufferPointer) {
        self.init(utf8: bytes, normalise: Self.normalise)
    }

    package func checkStrength(knownWords: [String] = []) throws {
        try checkStrength(normalisedKnownWords: knownWords.map(Self.normalise))
    }

    /// Left to itself, Foundation does not join a Hangul syllable with a final consonant that follows it.
    private static func normalise(_ text: String) -> String {
        text.decomposedStringWithCanonicalMapping.precomposedStringWithCanonicalMapping
    }
}

extension Password {
    /// Offers each of the `spellings` to `open`, until it stops throwing `wrongPassword`.
    package func inAnySpelling<Opened>(_ open: (Password) throws -> Opened) throws -> Opened {
        let spellings = spellings
        for spelling in spellings.dropLast() {
            do { return try open(spelling) } catch let error as ColdpressError
                where error.kind == .wrongPassword
            {}
        }
        return try open(spellings[spellings.count - 1])
    }
}
