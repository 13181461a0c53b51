import Foundation

/// What `--help` shows for one command.
struct Help {
    /// Columns: the width of the narrowest usual terminal.
    private static let width = 80
    /// A term longer than this gets a line to itself, so that it does not squeeze every explanation.
    private static let longestTerm = 24

    private let route: Route

    init(_ route: Route) {
        self.route = route
    }

    var text: String {
        let command = route.command
        var blocks = [command.summary + ".", "Usage: " + route.usageLines.joined(separator: "\n       ")]
        blocks += command.paragraphs.map { $0.wrapped(to: Self.width).joined(separator: "\n") }
        if !command.subcommands.isEmpty {
            let rows = command.subcommands.map { ($0.name, $0.summary) }
            blocks.append(table("Commands", rows, termWidth: rows.map(\.0.count).max() ?? 0))
        }
        for group in Option.Group.allCases {
            let rows = route.options.filter { $0.group == group }.map { ($0.synopsis, $0.help) }
            if !rows.isEmpty { blocks.append(table(group.rawValue, rows, termWidth: Self.longestTerm)) }
        }
        if !command.examples.isEmpty {
            blocks.append(
                "Examples:"
                    + command.examples.map { "\n  # \($0.purpose)\n  \($0.line)" }.joined(separator: "\n"))
        }
        if !command.subcommands.isEmpty { blocks.append("For more, run \(route.name) COMMAND --help.") }
        return blocks.joined(separator: "\n\n")
    }

    private func table(_ heading: String, _ rows: [(term: String, meaning: String)], termWidth: Int) -> String
    {
        let indent = "\n" + String(repeating: " ", count: termWidth + 4)
        return rows.reduce("\(heading):") { text, row in
            let term =
                row.term.count > termWidth ? row.term + indent : row.term.leftAligned(in: termWidth + 2)
            return "\(text)\n  \(term)"
                + row.meaning.wrapped(to: Self.width - termWidth - 4).joined(separator: indent)
        }
    }
}

extension Command {
    var paragraphs: [String] { details.components(separatedBy: "\n\n").filter { !$0.isEmpty } }
}

extension String {
    /// The words, in lines of at most `width` characters where they allow it.
    func wrapped(to width: Int) -> [String] {
        var lines: [String] = []
        for word in split(whereSeparator: \.isWhitespace) {
            if let last = lines.last, last.count + 1 + word.count <= width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines
    }
}
