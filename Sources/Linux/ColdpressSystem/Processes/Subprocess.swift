import CLinux
import Foundation

/// Runs another program, from an argument list and never through a shell.
package enum Subprocess {
    package struct Outcome: Sendable {
        /// The exit status, or 128 plus the signal that ended the program.
        package let status: Int32
        /// What the program wrote to standard error, made safe to show.
        package let complaint: String
    }

    /// Where `PATH` has the program, if anywhere.
    package static func find(_ program: String) -> Path? {
        if program.contains("/") { return Path(program) }
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin:/bin").split(separator: ":")
        return folders.lazy.map { Path(String($0)) / Path(program) }
            .first { path in path.withCString { access($0, X_OK) == 0 } && !FileSystem.isFolder(path) }
    }

    /// Where `PATH` has the program. The error names the Debian `package`.
    package static func require(_ program: String, package: String) throws -> Path {
        guard let path = find(program) else {
            throw ColdpressError(.system, .programMissing(program: program, package: package))
        }
        return path
    }

    /// Runs a helper to its end.
    ///
    /// - Parameters:
    ///   - program: A name to look up in `PATH`.
    ///   - arguments: Visible to every user of the computer, so never a secret.
    ///   - package: The Debian package to name if the program is missing.
    ///   - input: Its standard input, which it can also open by name as `/dev/stdin`. Empty if nil.
    ///   - output: Its standard output. `File.inMemory` keeps that off the disk.
    ///   - extra: A further input, which it can open as `/dev/fd/3`.
    ///   - seconds: The processor time that it may take. Time spent waiting does not count.
    package static func run(
        _ program: String, _ arguments: [String], package: String, input: File? = nil, output: File,
        extra: File? = nil, seconds: Int = Limits.helperSeconds
    ) throws -> Outcome {
        let path = try require(program, package: package)
        let errors = try File.inMemory(name: "the messages of \(program)")
        let files = try [input ?? File("/dev/null"), output, errors] + (extra.map { [$0] } ?? [])
        let process = try start(path, arguments, files: files)
        _ = linux_limit_processor_time(process, Int32(clamping: seconds))  // Fails only under a lower limit.
        let status = try wait(for: process)
        guard status != 128 + SIGXCPU else {
            throw ColdpressError(.overLimit, .programTooSlow(program: program, seconds: seconds))
        }
        try errors.rewind()
        let lines = String(decoding: try errors.read(upTo: 2000), as: UTF8.self).split(separator: "\n")
        return Outcome(status: status, complaint: lines.prefix(3).joined(separator: "; ").printable)
    }

    /// Starts a program with `files` as its descriptors 0, 1, 2, and with default signal handling.
    package static func start(_ program: Path, _ arguments: [String], files: [File]) throws -> pid_t {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        for (number, file) in files.enumerated() {
            posix_spawn_file_actions_adddup2(&actions, file.descriptor, Int32(number))
        }
        var attributes = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        sigdelset(&signals, SIGHUP)  // Under nohup, a helper must outlive the terminal too.
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

        let vector = ([program] + arguments.map { Path($0) }).map { $0.withCString { strdup($0) } } + [nil]
        defer { for argument in vector { free(argument) } }
        var process = pid_t()
        let code = program.withCString { posix_spawn(&process, $0, &actions, &attributes, vector, environ) }
        withExtendedLifetime(files) {}
        guard code == 0 else { throw ColdpressError(systemCode: code, action: "run \(program)") }
        return process
    }

    /// The exit status, or 128 plus the signal that ended the process.
    package static func wait(for process: pid_t) throws -> Int32 {
        var status: Int32 = 0
        try systemCall("wait for a helper program") { waitpid(process, &status, 0) }
        return status & 0x7F == 0 ? status >> 8 & 0xFF : 128 + status & 0x7F
    }
}
