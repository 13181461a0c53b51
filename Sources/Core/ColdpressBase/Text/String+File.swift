extension String {
    /// The text of a file: UTF-16 if it begins with that byte-order mark, and else UTF-8. What is neither is replaced.
    package init(fileBytes bytes: some Collection<UInt8>) {
        if bytes.hasUTF16Mark {
            let isBigEndian = bytes.first == 0xFE
            let pairs = Array(bytes).chunks(of: 2).map { $0.reduce(0) { $0 << 8 | UInt16($1) } }
            self.init(decoding: pairs.map { isBigEndian ? $0 : $0.byteSwapped }, as: UTF16.self)
        } else {
            self.init(decoding: bytes, as: UTF8.self)
        }
        if unicodeScalars.first == "\u{FEFF}" { unicodeScalars.removeFirst() }
    }

    /// The lines, whichever of Unicode's line ends part them.
    package var lines: [String] {
        split(omittingEmptySubsequences: false) { $0.isNewline }.map(String.init)
    }
}

extension Collection<UInt8> {
    package var hasUTF16Mark: Bool { starts(with: [0xFF, 0xFE]) || starts(with: [0xFE, 0xFF]) }
}
