import Synchronization

/// One run of a command: its checked arguments, and how it is going.
final class Invocation: Sendable {
    enum Stream: String {
        case standardInput = "standard input"
        case standardOutput = "standard output"

        fileprivate var paths: [String] {
            self == .standardInput ? ["-", "/dev/stdin", "/dev/fd/0"] : ["-", "/dev/stdout", "/dev/fd/1"]
        }
    }

    let costs: KeyCosts
    /// Nil without `--print`.
    let printer: Printer?
    private let given: Mutex<Arguments>
    private var arguments: Arguments { given.withLock { $0 } }
    private let users = Mutex<[Stream: String]>([:])
    private let outcome = Mutex((status: ExitStatus.done, error: ColdpressError?.none))

    /// Refuses arguments that name standard input, or standard output, twice.
    init(_ arguments: Arguments, costs: KeyCosts) throws(ColdpressError) {
        self.given = Mutex(arguments)
        self.costs = costs
        let given = { (option: Option) in arguments.values[option.name]?.first }
        guard given(.printer) != "" else { throw arguments.route.usageError(.printerNeedsName) }
        printer = given(.print).map { _ in Printer(named: given(.printer)) }
        if let printer { Signals.atExit { try? printer.withdrawSecrets() } }
        for operand in operands { try claim(operand, as: route.command.operands.value, for: operand) }
        for option in route.options {
            for value in strings(option) {
                try claim(value, as: option.value, for: "\(option.spellings[0]) \(value)")
            }
        }
        if has(.json) { try claim(.standardOutput, for: Option.json.flag) }
    }

    var route: Route { arguments.route }
    var operands: [String] { arguments.operands }
    /// The operands, byte for byte.
    var paths: [Path] { operands.map { Path($0) } }

    func has(_ option: Option) -> Bool { arguments.values[option.name] != nil }
    func strings(_ option: Option) -> [String] { arguments.values[option.name] ?? [] }
    func string(_ option: Option) -> String? { strings(option).first }
    func paths(_ option: Option) -> [Path] { strings(option).map { Path($0) } }
    func path(_ option: Option) -> Path? { paths(option).first }
    func number(_ option: Option) -> Int? { string(option).flatMap { Int($0) } }

    /// Takes these as if they had been typed. They must name no stream.
    func add(_ values: [String: [String]], operands: [String]) {
        given.withLock {
            $0.values.merge(values) { $1 }
            $0.operands = operands
        }
    }

    /// By the method that `--kdf` names, or else by that of `usual`.
    func keyDerivation(or usual: KeyDerivation = .standard) -> KeyDerivation {
        if case .argon2id = usual.method, !has(.kdf) { return costs.argon2id }
        return string(.kdf) == "argon2id" ? costs.argon2id : costs.pbkdf2
    }

    /// A usage error whose hint points to this command's help.
    func usageError(_ message: String) -> ColdpressError { route.usageError(message) }

    /// Throws if more than one of `options` was given.
    func refuseTogether(_ options: Option...) throws(ColdpressError) {
        let given = options.filter(has).map(\.spellings[0])
        if given.count > 1 { throw usageError(.optionsClash(given: given.listed())) }
    }

    /// Declares a use of a stream that no argument spells out. Those that do are claimed already.
    func claim(_ stream: Stream, for user: String) throws(ColdpressError) {
        guard let other = users.withLock({ $0.updateValue(user, forKey: stream) }) else { return }
        throw ColdpressError(
            .usage, .streamClaimedTwice(first: other.quoted, user: user.quoted, stream: stream.rawValue))
    }

    private func claim(_ value: String, as kind: Option.Value, for user: String) throws(ColdpressError) {
        switch kind {
        case .input where Stream.standardInput.paths.contains(value): try claim(.standardInput, for: user)
        case .output where Stream.standardOutput.paths.contains(value): try claim(.standardOutput, for: user)
        default: break
        }
    }

    /// Makes the program end with `status`, unless a lower one that is not zero applies too.
    func end(with status: ExitStatus) {
        outcome.withLock { $0.status = $0.status.combined(with: status) }
    }

    /// Counts a failure in the exit status and the JSON, for a command that tells of it in its own words.
    func count(_ error: ColdpressError) {
        let status = ExitStatus(error.kind)
        end(with: status)
        outcome.withLock {
            if $0.error.map({ status.rawValue < ExitStatus($0.kind).rawValue }) ?? true { $0.error = error }
        }
    }

    /// Shows a failure and counts it, for a command that goes on regardless.
    func report(_ error: ColdpressError) {
        Console.error(error)
        count(error)
    }

    /// Under `--json`, prints the command's one object, with the failure that decides the exit status, if any.
    func answer(_ json: @autoclosure () throws -> JSON) throws {
        guard has(.json) else { return }
        let json = try json().merging(printer.map { ["print_jobs": $0.jobs] } ?? [:])
        try Console.output(json: result.error.map { json.merging(["error": $0]) } ?? json)
    }

    /// The status so far, and the first failure that has it.
    var result: (status: ExitStatus, error: ColdpressError?) { outcome.withLock { $0 } }
}
