import Foundation

/// Scripts that teach a shell the commands, their options and the options' values.
///
/// Each first walks the words typed so far to find the command, then offers what that command takes.
struct Completions {
    private let root: Route

    init(_ root: Route) {
        self.root = root
    }

    /// Every command's full name, quoted for a shell.
    private var routeNames: [String] { root.all.dropFirst().map { "'\($0.name)'" } }

    /// What may stand where no option does.
    private func operand(of route: Route) -> Option.Value {
        let commands = route.command.name == "help" ? root.command.subcommands : route.command.subcommands
        return commands.isEmpty ? route.command.operands.value : .choice(commands.map(\.name))
    }

    var bash: String {
        func offer(_ value: Option.Value) -> String {
            switch value {
            case .none, .text, .number: ":"
            case .choice(let choices): "_coldpress_offer -W '\(choices.joined(separator: " "))'"
            case .input, .output: "_coldpress_offer -f"
            case .folder: "_coldpress_offer -d"
            }
        }
        let cases = root.all.map { route in
            let values = route.options.filter { $0.placeholder != nil }.map { option in
                "        \(option.spellings.map { "\($0),*" }.joined(separator: " | "))) \(offer(option.value)) ;;\n"
            }
            return """
                    '\(route.name)')
                        case $previous,$current in
                \(values.joined())        *,-*) \(offer(.choice(route.options.map(\.flag)))) ;;
                        *) \(offer(operand(of: route))) ;;
                        esac
                        ;;
                """
        }
        return """
            _coldpress_offer() {
                [[ $1 == -W ]] || compopt -o filenames 2>/dev/null
                mapfile -t COMPREPLY < <(compgen "$@" -- "$current")
            }

            _coldpress() {
                local route=coldpress word current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
                COMPREPLY=()
                [[ $current == = ]] && current=
                [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
                for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                    case "$route $word" in \(routeNames.joined(separator: " | "))) route+=" $word" ;; esac
                done
                case $route in
            \(cases.joined(separator: "\n"))
                esac
            }

            complete -F _coldpress coldpress
            """
    }

    var zsh: String {
        func action(_ value: Option.Value) -> String {
            switch value {
            case .none, .text, .number: "( )"
            case .choice(let choices): "(\(choices.joined(separator: " ")))"
            case .input, .output: "_files"
            case .folder: "_files -/"
            }
        }
        let cases = root.all.map { route in
            let options = route.options.flatMap { option in
                let help = option.help.replacing("'", with: #"'\''"#).replacing("[", with: #"\["#).replacing(
                    "]", with: #"\]"#)
                return option.spellings.map { spelling in
                    let joint = option.placeholder == nil ? "" : spelling == option.flag ? "=" : "+"
                    let value = option.placeholder == nil ? "" : ":\(option.name):\(action(option.value))"
                    return "'\(option.isRepeatable ? "*" : "")\(spelling)\(joint)[\(help)]\(value)'"
                }
            }
            let specifications = options + ["'*:argument:\(action(operand(of: route)))'"]
            return "    '\(route.name)')\n        _arguments -S "
                + specifications.joined(separator: " \\\n            ") + "\n        ;;"
        }
        return """
            #compdef coldpress

            _coldpress() {
                local route=coldpress word
                for word in "${(@)words[2,CURRENT-1]}"; do
                    case "$route $word" in \(routeNames.joined(separator: " | "))) route+=" $word" ;; esac
                done
                case $route in
            \(cases.joined(separator: "\n"))
                esac
            }

            if [[ $funcstack[1] == _coldpress ]]; then _coldpress "$@"; else compdef _coldpress coldpress; fi
            """
    }

    var fish: String {
        func offer(_ value: Option.Value) -> String {
            switch value {
            case .none, .text, .number: "-f"
            case .choice(let choices): "-f -a '\(choices.joined(separator: " "))'"
            case .input, .output: "-F"
            case .folder: "-f -a '(__fish_complete_directories)'"
            }
        }
        func described(_ text: String) -> String { "-d '\(text.replacing("'", with: #"\'"#))'" }
        let rules = root.all.flatMap { route in
            let commands = route.command.subcommands.map { "-f -a \($0.name) \(described($0.summary))" }
            let options = route.options.map { option in
                let short = option.short.map { "-s \($0) " } ?? ""
                let value = option.placeholder == nil ? "" : "-r \(offer(option.value)) "
                return "\(short)-l \(option.name) \(value)\(described(option.help))"
            }
            return ((commands.isEmpty ? [offer(operand(of: route))] : commands) + options).map {
                "complete -c coldpress -n '__coldpress_at \(route.name)' \($0)"
            }
        }
        return """
            function __coldpress_at
                set -l route coldpress
                for word in (commandline -opc)[2..]
                    contains -- "$route $word" \(routeNames.joined(separator: " ")); and set route "$route $word"
                end
                test "$route" = "$argv"
            end

            \(rules.joined(separator: "\n"))
            """
    }
}
