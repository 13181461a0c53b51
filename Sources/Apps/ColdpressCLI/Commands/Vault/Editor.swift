import Foundation
import Synchronization

/// The user's text editor.
struct Editor {
    /// Vim would otherwise keep deleted lines, searches and undo history in the home folder.
    private static let vimArguments = ["-n", "-i", "NONE", "-c", "set nobackup nowritebackup noundofile"]
    /// The editor's process, while it runs.
    private static let running = Mutex<pid_t?>(nil)

    private let program: Path
    private let arguments: [String]

    /// `$VISUAL`, `$EDITOR` or, on a terminal, the system's own.
    init() throws {
        let environment = ProcessInfo.processInfo.environment
        let chosen = ["VISUAL", "EDITOR"].map { Self.words(of: environment[$0] ?? "") }.first { !$0.isEmpty }
        let usual =
            Terminal.controlling == nil ? nil : ["editor", "nano", "vi"].first { Subprocess.find($0) != nil }
        let command = chosen ?? usual.map { [$0] } ?? []
        let hint = String.setEditor
        guard let name = command.first else { throw ColdpressError(.usage, .noEditor, hint: hint) }
        guard let program = Subprocess.find(name), let real = try? FileSystem.resolve(program) else {
            throw ColdpressError(.system, .editorNotInstalled(name: name.quoted), hint: hint)
        }
        let family = real.name.string.prefix { $0 != "." }
        self.program = program
        arguments = command.dropFirst() + (["vim", "nvim", "gvim"].contains(family) ? Self.vimArguments : [])
    }

    /// The content as the editor left it.
    func edit(_ document: Document) throws -> [UInt8] {
        let scratch = try Scratch()
        defer { scratch.wipe() }
        Signals.atExit {
            Self.running.withLock { if let process = $0 { kill(process, SIGTERM) } }
            scratch.wipe()
        }
        let path = scratch.folder / Self.fileName(for: document)
        try Staging.uninterrupted { try File.create(path).write(document.bytes) }

        let status = try run(on: path)
        guard status == 0 else {
            throw ColdpressError(.system, .editorFailed(status: status))
        }
        guard let bytes = try File(path, name: "the edited file").readAll(limit: Limits.documentBytes) else {
            throw ColdpressError.documentTooLarge(.theEditedFile)
        }
        return bytes
    }

    private func run(on path: Path) throws -> Int32 {
        // These keys belong to the editor now: Emacs sends an interrupt for every Ctrl-G.
        let handlers = [SIGINT, SIGQUIT].map { ($0, signal($0, SIG_IGN)) }
        defer { for (number, handler) in handlers { signal(number, handler) } }
        let terminal = Terminal.controlling?.file
        let input = try File.standardInput.isTerminal ? .standardInput : terminal ?? File("/dev/null")
        let output = File.standardOutput.isTerminal ? .standardOutput : terminal ?? File.standardError
        let process = try Self.running.withLock { running in
            let process = try Subprocess.start(
                program, arguments + [path.string], files: [input, output, .standardError])
            running = process
            return process
        }
        defer { Self.running.withLock { $0 = nil } }
        return try Subprocess.wait(for: process)
    }

    /// Every user can see an editor's arguments, so the name tells only the type, which editors go by.
    private static func fileName(for document: Document) -> Path {
        let longestExtension = 5
        let parts = (document.path?.name.string ?? "").split(separator: ".")
        guard parts.count > 1, let type = parts.last, type.count <= longestExtension,
            type.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) })
        else { return "document.txt" }
        return Path("document.\(type)")
    }

    /// Splits a command such as `"/opt/my editor" --wait` at its spaces, minding quotes and backslashes as a
    /// shell does. Nothing is expanded.
    private static func words(of command: String) -> [String] {
        var words: [String] = []
        var word: String?
        var quote: Character?
        var rest = command[...]
        while let character = rest.popFirst() {
            if character == "\\", let next = rest.first,
                quote == nil || quote == "\"" && "\"\\$`".contains(next)
            {
                word = (word ?? "") + String(rest.removeFirst())
            } else if character == quote {
                quote = nil
            } else if quote == nil, character == "'" || character == "\"" {
                (quote, word) = (character, word ?? "")
            } else if quote == nil, character.isWhitespace {
                if let finished = word { words.append(finished) }
                word = nil
            } else {
                word = (word ?? "") + String(character)
            }
        }
        return words + (word.map { [$0] } ?? [])
    }
}
