/// RS1024, the three words that close a SLIP-39 share. It catches any three wrong words.
enum ShareChecksum {
    static let wordCount = 3

    /// What each bit that leaves the 30-bit state feeds back into it.
    private static let feedback = [
        0xE0_E040, 0x1C1_C080, 0x383_8100, 0x707_0200, 0xE0E_0009, 0x1C0C_2412, 0x3808_6C24, 0x3090_FC48,
        0x21B1_F890, 0x3F3_F120,
    ]

    /// The three words that make `words` a share.
    static func closing(_ words: [Int], isExtendable: Bool) -> [Int] {
        let sum = syndrome(of: words + [0, 0, 0], isExtendable: isExtendable)
        return [sum >> 20, sum >> 10 & 1023, sum & 1023]
    }

    /// Zero for a share without mistakes.
    static func syndrome(of words: [Int], isExtendable: Bool) -> Int {
        let label = isExtendable ? "shamir_extendable" : "shamir"
        return words.reduce(label.utf8.map(Int.init).reduce(1, step), step) ^ 1
    }

    /// The position of the only wrong word among 33, if one word explains the syndrome.
    ///
    /// The standard advises against correcting a share, so this tells where and never what.
    static func wrongWord(syndrome: Int) -> Int? {
        singleErrors[syndrome]
    }

    /// The checksum is linear, so an error's syndrome does not depend on the share that it is in.
    private static let singleErrors: [Int: Int] = (1..<1024).reduce(into: [:]) { positions, error in
        var syndrome = error
        for position in (0..<Share.keyWords).reversed() {
            positions[syndrome] = position
            syndrome = step(syndrome, 0)
        }
    }

    private static func step(_ state: Int, _ word: Int) -> Int {
        var next = (state & 0xF_FFFF) << 10 ^ word
        var (leaving, bit) = (state >> 20, 0)
        while bit < feedback.count {
            next ^= feedback[bit] & -(leaving & 1)
            (leaving, bit) = (leaving >> 1, bit + 1)
        }
        return next
    }
}
