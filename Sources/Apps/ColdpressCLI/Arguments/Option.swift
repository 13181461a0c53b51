/// One option of a command. The parser, help, completions and the man page are all made from these.
struct Option: Sendable {
    /// What follows the option's name. The strings are placeholders for help, such as `FILE`.
    enum Value: Sendable {
        case none
        case text(String)
        case number(String, ClosedRange<Int>)
        case choice([String])
        /// A file to read, or `-` for standard input.
        case input(String)
        /// A file or folder to write, or `-` for standard output.
        case output(String)
        case folder(String)
    }

    /// The headings of help, in their order.
    enum Group: String, CaseIterable, Sendable {
        case own = "Options"
        case input = "Input"
        case password = "Password"
        case sheets = "Sheets"
        case everywhere = "Everywhere"
    }

    /// Without the dashes.
    let name: String
    let short: Character?
    let value: Value
    let group: Group
    let isRepeatable: Bool
    /// Names of the options that contradict this one.
    let excludes: [String]
    /// The name of an option without which this one means nothing.
    private(set) var requires: String?
    private(set) var help: String

    init(
        _ name: String, _ value: Value = .none, short: Character? = nil, group: Group = .own,
        isRepeatable: Bool = false, excludes: [String] = [], requires: String? = nil, help: String
    ) {
        self.name = name
        self.short = short
        self.value = value
        self.group = group
        self.isRepeatable = isRepeatable
        self.excludes = excludes
        self.requires = requires
        self.help = help
    }

    /// The same option, explained in one command's own terms.
    func described(_ help: String) -> Option {
        var option = self
        option.help = help
        return option
    }

    /// The same option, for a command in which it means nothing without the `other`.
    func requiring(_ other: Option) -> Option {
        var option = self
        option.requires = other.name
        return option
    }

    /// Whether its value is a file that the command reads.
    var namesInput: Bool { if case .input = value { true } else { false } }

    /// "--output".
    var flag: String { "--\(name)" }

    /// "-o" and "--output".
    var spellings: [String] { (short.map { ["-\($0)"] } ?? []) + [flag] }

    /// Nil for an option that takes no value.
    var placeholder: String? {
        switch value {
        case .none: nil
        case .choice(let choices): choices.joined(separator: "|")
        case .text(let name), .number(let name, _), .input(let name), .output(let name), .folder(let name):
            name
        }
    }

    /// "-o, --output OUT".
    var synopsis: String { spellings.joined(separator: ", ") + (placeholder.map { " \($0)" } ?? "") }
}
