extension Password {
    /// Eight words from a list of 1,024 are worth 80 bits.
    private static let generatedWords = 8

    /// Random lower-case words with spaces between them.
    package static func generate() -> Password {
        let secret = SecretBytes(capacity: generatedWords * (WordList.longestWord + 1)) { buffer in
            var count = 0
            for _ in 0..<generatedWords {
                for byte in WordList.words[Random.number(below: WordList.words.count)].utf8 {
                    buffer[count] = byte
                    count += 1
                }
                buffer[count] = UInt8(ascii: " ")
                count += 1
            }
            return count - 1
        }
        return Password(normalised: secret)
    }
}
