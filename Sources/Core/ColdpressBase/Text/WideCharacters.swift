extension Unicode.Scalar {
    /// The ASCII character of which this is the wide form, as East Asian keyboards type it, or else itself.
    package var narrowed: Unicode.Scalar {
        let distanceToASCII: UInt32 = 0xFEE0
        return (0xFF01...0xFF5E).contains(value) ? Unicode.Scalar(UInt8(value - distanceToASCII)) : self
    }
}

extension StringProtocol {
    /// The text with each wide character as its ASCII form.
    package var narrowed: String {
        // In UTF-8, they all begin with this byte.
        utf8.contains(0xEF)
            ? String(String.UnicodeScalarView(unicodeScalars.map { $0.narrowed })) : String(self)
    }
}
