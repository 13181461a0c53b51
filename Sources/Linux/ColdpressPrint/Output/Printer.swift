import Synchronization

/// A printer of CUPS, which takes PDFs through `lp`. They reach it from memory, and no title goes into an argument.
package final class Printer: Sendable {
    /// Nil for the default printer.
    private let queue: String?
    private let isDuplex: Bool
    private let accepted = Mutex<[String]>([])

    package init(named queue: String?, isDuplex: Bool) {
        (self.queue, self.isDuplex) = (queue, isDuplex)
    }

    /// What messages call it.
    package var name: String { queue.map { "the printer \($0.printable)" } ?? "the default printer" }
    /// The IDs of the jobs that the spooler has accepted, which is not to say that they are on paper.
    package var jobs: [String] { accepted.withLock { $0 } }

    /// Throws now, before a password is asked for, if there is no such printer or it takes no jobs.
    package func check() throws {
        let answer = try run("lpstat", [queue.map { "-a\($0)" } ?? "-d"], input: nil)
        guard queue == nil ? answer.contains(": ") : !answer.contains(" not accepting ") else {
            throw refusal(queue == nil ? "there is none" : "it is not accepting jobs")
        }
    }

    /// Every option that could scale or pair the pages is spelled out, since a printer may have defaults of its own.
    func send(_ pdf: File, on paper: Paper, oneSided: Bool = false) throws {
        let options = [
            "media=\(paper == .letter ? "Letter" : "A4")", "print-scaling=none", "fit-to-page=false",
            "number-up=1",
            "sides=\(isDuplex && !oneSided ? "two-sided-long-edge" : "one-sided")",
        ]
        try pdf.rewind()
        let arguments =
            (queue.map { ["-d", $0] } ?? []) + ["-t", "coldpress"] + options.flatMap { ["-o", $0] }
        let answer = try run("lp", arguments, input: pdf)
        let job = answer.firstMatch(of: /request id is (\S+)/).map { String($0.1).printable }
        accepted.withLock { $0 += job.map { [$0] } ?? [] }
    }

    /// The program's answer, in English.
    private func run(_ program: String, _ arguments: [String], input: File?) throws -> String {
        _ = try Subprocess.require(program, package: "cups-client")
        let output = try File.inMemory(name: "the answer of \(program)")
        let outcome = try Subprocess.run(
            "env", ["LC_ALL=C", program] + arguments, package: "coreutils", input: input, output: output)
        guard outcome.status == 0 else {
            let reason = outcome.complaint.trimmingPrefix("\(program): ").trimmingPrefix("Error - ")
            throw refusal(
                reason.isEmpty
                    ? "\(program) ended with status \(outcome.status)"
                    : "CUPS says \"\(reason.hasSuffix(".") ? reason.dropLast() : reason)\"")
        }
        try output.rewind()
        return String(decoding: try output.read(upTo: 4096), as: UTF8.self)
    }

    private func refusal(_ reason: String) -> ColdpressError {
        let sent = jobs.isEmpty ? "Nothing was printed." : "Only \(jobs.listed()) got through."
        return ColdpressError(
            .system, "Cannot print on \(name): \(reason). \(sent)",
            hint: "`lpstat -a` lists the printers, and whether each takes jobs.")
    }
}

extension File {
    /// A PDF that never touches a disk.
    static func holding(pdf bytes: [UInt8]) throws -> File {
        let file = try File.inMemory(name: "the PDF")
        try file.write(bytes)
        return file
    }
}

extension KeySheets {
    /// What the person must know before a spooler gets them.
    package static let spoolerWarning =
        "The spooler and the printer see the key sheets, and may keep copies: use only ones that you control. "
        + "Count the sheets as they come out."

    /// Draws and checks the key sheets, to be printed ahead of the staged `rest`: without them, that would be a trap.
    ///
    /// Each is a job of its own, so that no two share a sheet of paper.
    package func stage(before rest: SheetOutput.Staged, on printer: Printer) async throws
        -> SheetOutput.Staged
    {
        var drawn: [(pdf: File, paper: Paper)] = []
        for sheet in sheets { drawn.append((try await .holding(pdf: sheet.pdf { _ in }), sheet.paper)) }
        return SheetOutput.Staged { [drawn] in
            for (pdf, paper) in drawn { try printer.send(pdf, on: paper, oneSided: true) }
            try rest.commit()
        }
    }
}
