extension Unicode.Scalar {
    /// The zeros of the Arabic, Persian and Devanagari digits.
    private static let zeros: [UInt32] = [0x660, 0x6F0, 0x966]
    /// The ASCII character for which other keyboards type this one, or else itself.
    package var asOnPaper: Unicode.Scalar {
        let distanceToNarrow: UInt32 = 0xFEE0
        if (0xFF01...0xFF5E).contains(value) { return Unicode.Scalar(UInt8(value - distanceToNarrow)) }
        if let zero = Self.zeros.first(where: { ($0...$0 + 9).contains(value) }) {
            return Unicode.Scalar(UInt8(0x30 + value - zero))
        }
        // Turkish has an I with a dot, and one without.
        return value == 0x130 ? "I" : value == 0x131 ? "i" : self
    }
}

extension StringProtocol {
    /// The text with each character as pages print it.
    package var asOnPaper: String {
        var text = String(self)
        let isASCII = text.withUTF8 { $0.reduce(0, |) < 0x80 }
        return isASCII ? text : String(String.UnicodeScalarView(text.unicodeScalars.map { $0.asOnPaper }))
    }
}
