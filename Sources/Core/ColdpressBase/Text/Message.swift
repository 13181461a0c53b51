/// A sentence of the catalogue, `Words/en.properties`, with the facts that fill it in.
package struct Message: Equatable, Sendable, CustomStringConvertible {
    /// The key, the text, the hint and the program's hint, as `CompileWords` has written them.
    private let entry: [Substring]
    private let arguments: [String]

    @inline(never)
    package init(_ entry: String, _ arguments: [String]) {
        self.entry = entry.split(separator: "\u{1F}", omittingEmptySubsequences: false)
        self.arguments = arguments
    }

    package var text: String { part(1) ?? "" }
    /// What to do next.
    package var hint: String? { part(2) }
    /// The same in terms of the program's options, if those make a difference.
    package var programHint: String? { part(3) }

    /// The text, then the hint.
    package var description: String { hint.map { "\(text) \($0)" } ?? text }

    private func part(_ position: Int) -> String? {
        guard position < entry.count, !entry[position].isEmpty else { return nil }
        var pattern = entry[position].unicodeScalars
        return fill(&pattern)
    }

    /// Takes a pattern up to its end, or up to the brace that closes it.
    ///
    /// `{0}` is the first argument, `{0#}` is that as a number, and `{0one{…}other{…}}` chooses by it.
    private func fill(_ pattern: inout Substring.UnicodeScalarView) -> String {
        var text = ""
        while let scalar = pattern.popFirst(), scalar != "}" {
            guard scalar == "{", let digit = pattern.popFirst() else {
                text.unicodeScalars.append(scalar)
                continue
            }
            let argument = arguments[Int(digit.value) - 0x30]
            var chosen: String?
            var name = ""
            while let next = pattern.popFirst(), next != "}" {
                if next == "#" {
                    chosen = Int64(argument)?.grouped
                } else if next == "{" {
                    let branch = fill(&pattern)
                    if [argument, argument == "1" ? "one" : "", "other"].contains(name) {
                        chosen = chosen ?? branch
                    }
                    name = ""
                } else {
                    name.unicodeScalars.append(next)
                }
            }
            text += chosen ?? argument
        }
        return text
    }
}

/// What a sentence of the catalogue can be had as. The build adds a function for each.
package protocol Worded {
    init(_ message: Message)
}

extension Message: Worded {
    package init(_ message: Message) { self = message }
}

extension String: Worded {
    package init(_ message: Message) { self = message.description }
}
