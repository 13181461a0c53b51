/// A paragraph and how it is set. Sizes are in points.
package struct Text: Sendable {
    /// The host chooses the fonts. In `mono`, the zero must be marked, and 1, I and l must all differ.
    package enum Face: Sendable {
        case serif, sans, bold, mono
    }

    package enum Alignment: Sendable {
        case left, centre, right
    }

    package struct Span: Sendable {
        package var string: String
        package var face: Face
    }

    package var spans: [Span]
    package var size: Double
    /// From one baseline to the next, as a multiple of the size. It is the same in every script.
    package var leading = 1.4
    /// Lines wrap at this width, and are aligned within it.
    package var width: Double?
    package var alignment = Alignment.left
    /// What does not fit in this many lines gives way to an ellipsis.
    package var mostLines: Int?
    /// Extra space between letters, as a multiple of the size.
    package var tracking = 0.0

    /// The height of a capital letter in these faces, as a multiple of the size.
    private static let capitalHeight = 0.72

    package var lineHeight: Double { size * leading }
    /// From the top to the first baseline: capitals sit in the middle of their line.
    package var baseline: Double { (lineHeight + size * Self.capitalHeight) / 2 }

    func wrapped(to width: Double, _ alignment: Alignment = .left) -> Text {
        var text = self
        (text.width, text.alignment) = (width, alignment)
        return text
    }
}

extension Text {
    /// Text exactly as given: nothing in it is markup.
    package init(_ string: String, _ face: Face, size: Double, leading: Double = 1.4) {
        self.init(spans: [Span(string: string, face: face)], size: size, leading: leading)
    }

    /// Our own wording, in which `*stars*` mark bold and backticks mark what is to be typed.
    init(wording: String, size: Double, leading: Double = 1.4) {
        var spans: [Span] = []
        for (position, part) in wording.split(separator: "`", omittingEmptySubsequences: false).enumerated() {
            guard position.isMultiple(of: 2) else {
                spans.append(Span(string: String(part), face: .mono))
                continue
            }
            spans += part.split(separator: "*", omittingEmptySubsequences: false).enumerated().map {
                Span(string: String($1), face: $0.isMultiple(of: 2) ? .sans : .bold)
            }
        }
        self.init(spans: spans, size: size, leading: leading)
    }

    /// A small heading in spaced capitals.
    init(caption: String, size: Double = 7) {
        self.init(caption.uppercased(), .bold, size: size)
        tracking = 0.08
    }
}

extension String {
    /// No real character has more parts than an emoji of a family; a taller pile of accents would leave its line.
    private static let mostScalarsInCharacter = 10

    /// A user's text as it can be set on one line: controls are spelled out, and what is no character is replaced.
    package var typesettable: String {
        let scalars = printable.flatMap { $0.unicodeScalars.prefix(Self.mostScalarsInCharacter) }
        return String(
            UnicodeScalarView(scalars.map { $0.properties.isNoncharacterCodePoint ? "\u{FFFD}" : $0 }))
    }
}
