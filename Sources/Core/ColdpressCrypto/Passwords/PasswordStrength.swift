import CZxcvbn

extension Password {
    /// Paper can be guessed at for ever, so a new password must take 10^14 guesses, which is this many bits.
    private static let leastBits = 46.50699332842307
    /// zxcvbn's time grows fast with length, and a password that is weak at this length has a weak pattern.
    private static let judgedCharacters = 100

    /// Throws, with the reason, if an attacker who holds the sheets would soon guess this password.
    ///
    /// - Parameter knownWords: What that attacker can read or guess, such as a title, a holder's name or a path.
    package func checkStrength(normalisedKnownWords knownWords: [String]) throws(ColdpressError) {
        let (bits, patterns) = judge(knownWords: knownWords)
        guard bits < Self.leastBits else { return }
        throw ColdpressError(.weakPassword, .weakPassword(patterns: Self.reason(for: patterns)))
    }

    private func judge(knownWords: [String]) -> (bits: Double, patterns: [ZxcTypeMatch_t]) {
        var seen = Set<Substring>()
        let names = knownWords.flatMap { $0.split(separator: "/") }.filter { seen.insert($0).inserted }
        let words = (names.map(String.init) + ["coldpress", "vault"]).flatMap { text in
            let parts = text.split { !$0.isLetter && !$0.isNumber }.map(String.init)
            let runs = [parts, parts.dropLast()].flatMap { run in
                ["", " ", "-", "_"].map { run.joined(separator: $0) }
            }
            return ([text] + parts + runs).filter { !$0.isEmpty }.map { $0.lowercased() }
        }
        let copies = words.map { word in
            let copy = UnsafeMutableBufferPointer<CChar>.allocate(capacity: word.unicodeScalars.count + 1)
            _ = copy.initialize(
                fromContentsOf: word.unicodeScalars.map { CChar(Self.standIn(for: $0)) } + [0])
            return copy
        }
        defer { for copy in copies { copy.deallocate() } }
        var dictionary = copies.map { UnsafePointer($0.baseAddress) } + [nil]

        var matches: UnsafeMutablePointer<ZxcMatch_t>?
        let bits = judgedPrefix().withPointer {
            ZxcvbnMatch(UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self), &dictionary, &matches)
        }
        defer { ZxcvbnFreeInfo(matches) }
        let parts = matches.map { sequence(first: $0) { $0.pointee.Next }.map { $0.pointee } } ?? []
        return (bits, parts.sorted { $0.Length > $1.Length }.map { $0.Type })
    }

    /// The first characters, as a C string in ASCII.
    private func judgedPrefix() -> SecretBytes {
        SecretBytes(capacity: Self.judgedCharacters + 1) { buffer in
            secret.withBytes { bytes in
                var (input, decoder, count) = (bytes.makeIterator(), UTF8(), 0)
                while count < Self.judgedCharacters, case .scalarValue(let scalar) = decoder.decode(&input) {
                    buffer[count] = Self.standIn(for: scalar)
                    count += 1
                }
                buffer[count] = 0
                return count + 1
            }
        }
    }

    /// zxcvbn credits every byte outside ASCII with 6.6 bits, so one emoji would pass. Each such character is
    /// judged as a letter instead, in a way that keeps repeats and runs of an alphabet.
    private static func standIn(for scalar: Unicode.Scalar) -> UInt8 {
        guard !scalar.isASCII else { return UInt8(scalar.value) }
        let lowered = scalar.properties.lowercaseMapping.unicodeScalars.first ?? scalar
        return UInt8(ascii: "a") + UInt8(lowered.value % 26)
    }

    private static func reason(for patterns: [ZxcTypeMatch_t]) -> String {
        guard let longest = patterns.first else { return .guessEmpty }
        guard longest.rawValue & MULTIPLE_MATCH.rawValue == 0 else { return .guessRepeats }
        return switch longest {
        case USER_MATCH, USER_LEET_MATCH: String.guessTitle
        case DICTIONARY_MATCH, DICT_LEET_MATCH: String.guessCommon
        case REPEATS_MATCH: String.guessRepeats
        case SEQUENCE_MATCH: String.guessSequence
        case SPATIAL_MATCH: String.guessKeyboard
        case DATE_MATCH, YEAR_MATCH: String.guessDate
        default: String.guessShort
        }
    }
}
