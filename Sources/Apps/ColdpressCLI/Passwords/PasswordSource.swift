import Glibc
import Synchronization

/// Where one password comes from: the file that an option names, or else the terminal.
final class PasswordSource: Sendable {
    /// How often a person is asked before the command gives up.
    static let attempts = 3

    let invocation: Invocation
    let option: Option
    /// A pipe can be read only once.
    private let fromFile = Mutex<PasswordFile?>(nil)

    init(_ invocation: Invocation, option: Option = .passwordFile) {
        self.invocation = invocation
        self.option = option
    }

    /// Whether a file was named, so that nobody will be asked.
    var isFile: Bool { invocation.has(option) }

    /// Whether there is a file to read or a person to ask.
    var isAvailable: Bool { isFile || Terminal.controlling != nil }

    /// Throws now, before long work, if the file is unusable or there is neither a file nor a terminal.
    func checkAvailable() throws {
        if try filePassword() == nil { _ = try terminal() }
    }

    /// An existing password, for the try numbered `attempt` from 0. Nil when there are no more tries: a file
    /// has one, a person three, or fewer by pressing Ctrl-D.
    func existing(attempt: Int, prompt: String) throws -> Password? {
        if let password = try filePassword() { return attempt == 0 ? password : nil }
        guard attempt < Self.attempts else { return nil }
        let terminal = try terminal()
        if attempt > 0 { try terminal.say(.wrongTryAgain) }
        return try terminal.askPassword(prompt)
    }

    /// Offers passwords to `open` until it stops throwing `wrongPassword` or the tries run out.
    func unlock<Result>(
        prompt: String, isolation: isolated (any Actor)? = #isolation,
        open: (Password) async throws -> Result
    ) async throws -> Result {
        var failure = Self.noneGiven
        for attempt in 0..<Self.attempts {
            guard let password = try existing(attempt: attempt, prompt: prompt) else { break }
            do {
                return try await open(password)
            } catch let error as ColdpressError where error.kind == .wrongPassword {
                failure = error
            }
        }
        throw failure
    }

    /// Nil if no file was named. The file of a new password must hold nothing else.
    func filePassword(isNew: Bool = false) throws -> Password? {
        guard let path = invocation.path(option) else { return nil }
        if let known = fromFile.withLock({ $0 }) { return isNew ? try known.newPassword() : known.password }
        let file = try File.input(path)
        let read = try file.isTerminal ? Self.ask(at: file) : PasswordFile(file)
        if !file.isTerminal, let oddity = read.password.invisiblePart {
            Console.warn(.filePasswordOddity(file: file.name, oddity: oddity))
        }
        fromFile.withLock { $0 = read }
        return try filePassword(isNew: isNew)
    }

    func terminal() throws -> Terminal {
        if let terminal = Terminal.controlling { return terminal }
        throw ColdpressError(.usage, .passwordNeedsTerminal(option: option.flag))
    }

    static let noneGiven = ColdpressError(.usage, .noPasswordGiven)

    private static func ask(at file: File) throws -> PasswordFile {
        let terminal = Terminal.controlling ?? Terminal(file: file)
        guard let password = try terminal.askPassword(.askPassword) else { throw noneGiven }
        return PasswordFile(typed: password)
    }
}

extension Terminal {
    /// Asks again after an empty line, unless `allowsEmpty`. Nil if the answer was Ctrl-D.
    func askPassword(_ prompt: String, allowsEmpty: Bool = false) throws -> Password? {
        for _ in 0..<PasswordSource.attempts {
            guard let line = try askSecret("\(prompt): ") else { return nil }
            guard line.count > 0 || allowsEmpty else { continue }
            if let password = line.withBytes(Password.init(utf8:)) { return password }
            throw ColdpressError(.usage, .terminalNotUTF8)
        }
        return nil
    }
}
