import Foundation

/// coldpress(1), in roff.
struct ManPage {
    private static let environment = [
        ("COLDPRESS_VAULT", "The vault's folder, in place of $XDG_DATA_HOME/coldpress."),
        ("LC_ALL, LC_PAPER, LANG", "The locale, which chooses between A4 and Letter."),
        ("NO_COLOR", "Turns colour off when set to anything."),
        ("VISUAL, EDITOR", "The editor for vault edit."),
    ]

    private let root: Route

    init(_ root: Route) {
        self.root = root
    }

    var text: String {
        var lines = [#".TH COLDPRESS 1 "" "coldpress \#(Program.version)" "User Commands""#, ".nh", ".ad l"]
        lines += [".SH NAME", #"coldpress \- "# + escaped(root.command.summary.lowercased())]
        lines += [".SH SYNOPSIS"] + usage(of: root) + [".SH DESCRIPTION"] + paragraphs(of: root.command)
        lines += [".SH OPTIONS"] + root.options.flatMap { item($0.synopsis, $0.help + ".") }
        lines += [".SH COMMANDS"] + root.all.dropFirst().flatMap(section)
        lines +=
            [#".SH "EXIT STATUS""#] + ExitStatus.allCases.flatMap { item("\($0.rawValue)", $0.meaning + ".") }
        lines += [".PP", "Where several apply, the lowest that is not 0 wins."]
        lines += [".SH ENVIRONMENT"] + Self.environment.flatMap(item)
        lines += [".SH EXAMPLES"] + examples(of: root.command)
        return lines.joined(separator: "\n")
    }

    private func section(_ route: Route) -> [String] {
        let command = route.command
        var lines = [".SS \"\(route.name)\""] + usage(of: route) + [".PP", escaped(command.summary + ".")]
        lines += paragraphs(of: command)
        lines += command.options.flatMap { item($0.synopsis, $0.help + ".") }
        return lines + examples(of: command)
    }

    private func usage(of route: Route) -> [String] {
        Array(route.usageLines.map { [#"\fB\#(escaped($0))\fR"#] }.joined(separator: [".br"]))
    }

    private func paragraphs(of command: Command) -> [String] {
        command.paragraphs.flatMap { [".PP"] + $0.wrapped(to: 72).map(escaped) }
    }

    private func examples(of command: Command) -> [String] {
        command.examples.flatMap { [".PP", escaped($0.purpose + ":"), ".RS", escaped($0.line), ".RE"] }
    }

    private func item(_ term: String, _ meaning: String) -> [String] {
        [".TP", #"\fB\#(escaped(term))\fR"#, escaped(meaning)]
    }

    private func escaped(_ text: String) -> String {
        let body = text.unicodeScalars.map { scalar in
            switch scalar {
            case "\\": #"\e"#
            case "-": #"\-"#
            case "'": #"\(aq"#
            case "~": #"\(ti"#
            default: scalar.isASCII ? String(scalar) : String(format: #"\[u%04X]"#, scalar.value)
            }
        }
        return (text.hasPrefix(".") ? #"\&"# : "") + body.joined()
    }
}
