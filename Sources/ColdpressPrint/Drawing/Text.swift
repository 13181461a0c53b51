import ColdpressBase

/// A paragraph and how it is set. Sizes are in points.
struct Text: Sendable {
    /// Pango's name for a font. It finds others for the scripts that these lack.
    enum Face: String, CaseIterable, Sendable {
        case serif = "Noto Serif, DejaVu Serif, serif"
        case sans = "Noto Sans, DejaVu Sans, sans-serif"
        case bold = "Noto Sans, DejaVu Sans, sans-serif Bold"
        /// Its zero is marked, and its 1, I and l all differ.
        case mono = "DejaVu Sans Mono, monospace"
    }

    enum Alignment: Sendable {
        case left, centre, right
    }

    struct Span: Sendable {
        var string: String
        var face: Face
    }

    var spans: [Span]
    var size: Double
    /// From one baseline to the next, as a multiple of the size. It is the same in every script.
    var leading = 1.4
    /// Lines wrap at this width, and are aligned within it.
    var width: Double?
    var alignment = Alignment.left
    /// What does not fit in this many lines gives way to an ellipsis.
    var mostLines: Int?
    /// Extra space between letters, as a multiple of the size.
    var tracking = 0.0

    /// The height of a capital letter in these faces, as a multiple of the size.
    private static let capitalHeight = 0.72
    /// The step by which text shrinks to fit.
    private static let shrinkage = 0.95

    var lineHeight: Double { size * leading }
    /// From the top to the first baseline: capitals sit in the middle of their line.
    var baseline: Double { (lineHeight + size * Self.capitalHeight) / 2 }
    var measured: Typesetter.Measure { Typesetter.measure(self) }
    var height: Double { Double(measured.lines) * lineHeight }

    func wrapped(to width: Double, _ alignment: Alignment = .left) -> Text {
        var text = self
        (text.width, text.alignment) = (width, alignment)
        return text
    }

    /// The text at the largest size, up to its own, at which it fits `height`. At `least`, it is cut short.
    func fitted(height: Double, least: Double = 0.5) -> Text {
        var text = self
        while text.height > height + 0.01 {
            guard text.size > least else {
                text.mostLines = max(1, Int(height / text.lineHeight))
                break
            }
            text.size = max(least, text.size * Self.shrinkage)
        }
        return text
    }

    /// The text on one line, made smaller if it is wider than `width`.
    func squeezed(to width: Double) -> Text {
        var text = self
        text.size *= min(1, width / max(1, measured.width))
        text.leading *= size / text.size
        return text
    }
}

extension Text {
    /// Text exactly as given: nothing in it is markup.
    init(_ string: String, _ face: Face, size: Double, leading: Double = 1.4) {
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

    /// A user's text as it can be set on one line: controls are spelled out, and what cairo refuses is replaced.
    var typesettable: String {
        let scalars = printable.flatMap { $0.unicodeScalars.prefix(Self.mostScalarsInCharacter) }
        return String(
            UnicodeScalarView(scalars.map { $0.properties.isNoncharacterCodePoint ? "\u{FFFD}" : $0 }))
    }

    /// The characters that no installed font has, each once. They print as boxes with their numbers inside.
    package var missingGlyphs: [Character] {
        func isMissing(_ text: String) -> Bool { Text(text, .serif, size: 10).measured.missingGlyphs > 0 }
        let text = typesettable
        guard isMissing(text) else { return [] }
        var seen: Set<Character> = []
        return Array(text).filter { seen.insert($0).inserted && isMissing(String($0)) }
    }
}
