extension Command {
    static let help = Command(
        name: "help",
        summary: "Explain a command",
        usage: ["[COMMAND]"],
        operands: .words("COMMAND", 0...2),
        options: [manPage],
        examples: [Example("coldpress help restore", "Show what restore takes")]
    ) { invocation in
        let route = try invocation.operands.reduce(Route(.root)) { try $0.child(named: $1) }
        try Console.output(invocation.has(manPage) ? ManPage(Route(.root)).text : Help(route).text)
    }

    static let completions = Command(
        name: "completions",
        summary: "Print a script that completes commands and options in a shell",
        usage: ["bash|zsh|fish"],
        operands: .choice(["bash", "zsh", "fish"]),
        examples: [Example("source <(coldpress completions bash)", "Turn completion on in this shell")]
    ) { invocation in
        let scripts = Completions(Route(.root))
        switch invocation.operands {
        case ["zsh"]: try Console.output(scripts.zsh)
        case ["fish"]: try Console.output(scripts.fish)
        default: try Console.output(scripts.bash)
        }
    }

    private static let manPage = Option("man-page", help: "Print the whole manual, in the format of man")
}
