extension String {
    /// The text with everything that could steer a terminal or reorder a line spelled out, as `\n` or `\u{1B}`.
    ///
    /// Titles and names from a sheet or a disk pass through here before they are shown.
    package var printable: String {
        var shown = String.UnicodeScalarView()
        for scalar in unicodeScalars {
            if scalar.steersDisplay {
                let name = scalar == "\n" ? "\\n" : scalar == "\t" ? "\\t" : nil
                let spelled = name ?? "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
                shown.append(contentsOf: spelled.unicodeScalars)
            } else {
                shown.append(scalar)
            }
        }
        return String(shown)
    }

    /// The printable text in quotation marks.
    package var quoted: String { "\"\(printable)\"" }
}

extension Unicode.Scalar {
    /// Control characters, line and paragraph separators, and the overrides of text direction.
    package var steersDisplay: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}
