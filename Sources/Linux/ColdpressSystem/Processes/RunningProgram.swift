import CLinux
import Glibc

/// A helper whose output is read as it comes. It is ended when the last reference goes.
package final class RunningProgram {
    /// The pipe from its standard output, under the name of its input.
    package let output: File
    private let errors: File
    /// Nil once it has been waited for.
    private var process: pid_t?

    /// The parameters are as for `Subprocess.run`.
    package init(_ program: Path, _ arguments: [String], input: File, seconds: Int) throws {
        var ends: [Int32] = [-1, -1]
        try systemCall("make a pipe") { linux_private_pipe(&ends) }
        output = File(ends[0], name: input.name)
        let sink = File(ends[1], name: input.name)
        errors = try File.inMemory(name: "the messages of \(program)")
        let process = try Subprocess.start(program, arguments, files: [input, sink, errors])
        _ = linux_limit_processor_time(process, Int32(clamping: seconds))  // Fails only under a lower limit.
        self.process = process
    }

    deinit {
        guard let process else { return }
        kill(process, SIGKILL)
        _ = try? Subprocess.wait(for: process)
    }

    /// Waits for its end, once `output` has ended. Tells how it ended, and whether it wrote to standard error.
    package func finish() throws -> (status: Int32, hasComplained: Bool) {
        guard let process = process.take() else { preconditionFailure("A program ends only once") }
        return (try Subprocess.wait(for: process), try errors.status().size > 0)
    }
}
