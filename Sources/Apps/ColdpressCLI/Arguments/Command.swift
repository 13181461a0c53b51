/// A command: what it takes, how help explains it, and what it does.
struct Command: Sendable {
    /// The arguments that are not options.
    struct Operands: Sendable {
        /// What each is, as for an option's value.
        let value: Option.Value
        let count: ClosedRange<Int>

        static let none = Operands(value: .none, count: 0...0)

        /// Files or folders to read, where `-` is standard input.
        static func inputs(_ name: String, _ count: ClosedRange<Int> = 1...Int.max) -> Operands {
            Operands(value: .input(name), count: count)
        }

        static func words(_ name: String, _ count: ClosedRange<Int> = 1...1) -> Operands {
            Operands(value: .text(name), count: count)
        }

        static func folder(_ name: String) -> Operands {
            Operands(value: .folder(name), count: 1...1)
        }

        static func choice(_ choices: [String]) -> Operands {
            Operands(value: .choice(choices), count: 1...1)
        }
    }

    /// A whole command line, and what it is for.
    struct Example: Sendable {
        let line: String
        let purpose: String

        init(_ line: String, _ purpose: String) {
            self.line = line
            self.purpose = purpose
        }
    }

    let name: String
    /// One line, without a full stop.
    let summary: String
    /// What may follow the command's name, one form each: "SOURCE... [-o FILE]".
    var usage: [String] = [""]
    /// Paragraphs, with an empty line between them. Help wraps them anew.
    var details = ""
    var operands = Operands.none
    /// Its subcommands take these too.
    var options: [Option] = []
    var examples: [Example] = []
    var subcommands: [Command] = []
    /// Nil for a command that only gathers subcommands.
    var run: (@Sendable (Invocation) async throws -> Void)?
}

/// A command with those above it: `coldpress`, `vault`, `add`.
struct Route: Sendable {
    private let parents: [Command]
    let command: Command

    init(_ command: Command, under parents: [Command] = []) {
        self.command = command
        self.parents = parents
    }

    /// "coldpress vault add".
    var name: String { (parents + [command]).map(\.name).joined(separator: " ") }

    /// All that it accepts. Of two options with one name, the command's own stands.
    var options: [Option] {
        var seen = Set<String>()
        let inherited = parents.dropFirst().reversed().flatMap(\.options)
        return (command.options + inherited + Option.everywhere).filter { seen.insert($0.name).inserted }
    }

    var children: [Route] { command.subcommands.map { Route($0, under: parents + [command]) } }

    /// This route and all below it, parents first.
    var all: [Route] { [self] + children.flatMap(\.all) }

    var usageLines: [String] {
        let forms = command.subcommands.isEmpty ? command.usage : ["COMMAND ..."]
        return forms.map { $0.isEmpty ? name : "\(name) \($0)" }
    }
}
