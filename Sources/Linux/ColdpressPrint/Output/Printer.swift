import Glibc
import Synchronization

/// A printer of CUPS, which takes PDFs through `lp`. They reach it from memory, and no title goes into an argument.
package final class Printer: Sendable {
    /// Nil for the default printer.
    private let queue: String?
    private let accepted = Mutex<[String]>([])
    /// The jobs that hold a secret, and that the spooler may still have a copy of.
    private let secrets = Mutex<[String]>([])

    /// What some drivers call their option for the two sides, in place of the usual "Duplex".
    private static let duplexOptions = [
        "JCLDuplex", "EFDuplex", "EFDuplexing", "ARDuplex", "KD03Duplex",
    ]
    /// How long a secret job may stay in the queue, and how often that is looked at.
    private static let patience = Duration.seconds(600)
    private static let microsecondsBetweenLooks: UInt32 = 200_000

    package init(named queue: String?) {
        self.queue = queue
    }

    /// What messages call it.
    package var name: String {
        queue.map { String.namedPrinter(name: $0.printable) } ?? String.defaultPrinter
    }
    /// The IDs of the jobs that the spooler has accepted, which is not to say that they are on paper.
    package var jobs: [String] { accepted.withLock { $0 } }

    /// Throws now, before a password is asked for, if there is no such printer or it takes no jobs.
    package func check() throws {
        let answer = try run("lpstat", [queue.map { "-a\($0)" } ?? "-d"], input: nil)
        guard queue == nil ? answer.contains(": ") : !answer.contains(" not accepting ") else {
            throw refusal(queue == nil ? String.noDefaultPrinter : String.printerRefusesJobs)
        }
    }

    /// CUPS keeps a job's file for a day after printing it. So for a job that `isSecret`, this waits until the
    /// printer has it, and then has the spooler delete its copy.
    func send(_ pdf: File, of printout: Printout, isSecret: Bool) throws {
        try pdf.rewind()
        let arguments =
            (queue.map { ["-d", $0] } ?? []) + ["-t", "coldpress"]
            + options(for: printout).flatMap { ["-o", $0] }
        // Under the lock, so that an interruption cannot come between the job and the note of it.
        let job = try secrets.withLock { secrets in
            guard let id = try run("lp", arguments, input: pdf).firstMatch(of: /request id is (\S+)/)?.1
            else {
                throw refusal(.jobUnnamed)
            }
            if isSecret { secrets.append(String(id)) }
            return String(id).printable
        }
        if isSecret {
            let hasLeft = Result { try waitUntilPrinted(job) }
            try withdrawSecrets()
            guard try hasLeft.get() else {
                throw refusal(.jobTimedOut)
            }
        }
        accepted.withLock { $0.append(job) }
    }

    /// Has the spooler cancel the secret jobs, printed or not, and delete their files.
    package func withdrawSecrets() throws {
        try secrets.withLock { jobs in
            jobs.removeAll(where: PrintSpool.purge)
            guard !jobs.isEmpty else { return }
            throw ColdpressError(.system, .spoolKeepsCopy(jobs: jobs.listed()))
        }
    }

    private func waitUntilPrinted(_ job: String) throws -> Bool {
        let deadline = ContinuousClock.now + Self.patience
        while try isQueued(job) {
            guard .now < deadline else { return false }
            usleep(Self.microsecondsBetweenLooks)
        }
        return true
    }

    private func isQueued(_ job: String) throws -> Bool {
        try run("lpstat", ["-o"], input: nil).split(separator: "\n").contains {
            $0.hasPrefix(job + " ")
        }
    }

    /// Every option that could scale, pair or leave out pages is spelled out, since a queue has defaults of its own.
    private func options(for printout: Printout) -> [String] {
        let paper = printout.paper == .letter ? "Letter" : "A4"
        var options = [
            "media=\(paper)", "print-scaling=none", "fit-to-page=false", "fitplot=false", "number-up=1",
            "page-set=all", "copies=1", "sides=\(printout.isDuplex ? "two-sided-long-edge" : "one-sided")",
        ]
        // A driver's own option beats the general one. Each is listed as "EFDuplex/Two sides: *False Top".
        let sides = printout.isDuplex ? ["DuplexNoTumble", "LongEdge", "Top"] : ["None", "False"]
        options.append("Duplex=\(sides[0])")
        let listing = (try? run("lpoptions", (queue.map { ["-p", $0] } ?? []) + ["-l"], input: nil)) ?? ""
        for line in listing.split(separator: "\n") {
            let name = String(line.prefix { $0 != "/" && $0 != ":" })
            let choices = (line.split(separator: ":").last ?? "").split { $0 == " " || $0 == "*" }.map(
                String.init)
            let wanted = name == "PageSize" ? [paper] : Self.duplexOptions.contains(name) ? sides : []
            if let choice = wanted.first(where: choices.contains) { options.append("\(name)=\(choice)") }
        }
        return options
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
                    ? String.programEnded(program: program, status: outcome.status)
                    : String.cupsSays(reason: reason.hasSuffix(".") ? reason.dropLast() : reason))
        }
        try output.rewind()
        return String(decoding: try output.readAll(limit: Limits.documentBytes) ?? [], as: UTF8.self)
    }

    private func refusal(_ reason: String) -> ColdpressError {
        let sent = jobs.isEmpty ? String.nothingPrinted : String.onlyGotThrough(jobs: jobs.listed())
        return ColdpressError(.system, .cannotPrint(name: name, reason: reason, sent: sent))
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
    /// What the person must know before a printer gets them.
    package static let printerNotice = String.waitingForPrinter

    /// Draws and checks the key sheets, to be printed ahead of the staged `rest`: without them, that would be a trap.
    ///
    /// Each is a job of its own, so that no two share a sheet of paper.
    package func stage(before rest: SheetOutput.Staged, on printer: Printer) async throws
        -> SheetOutput.Staged
    {
        var drawn: [(pdf: File, sheet: Printout)] = []
        for sheet in sheets { drawn.append((try await .holding(pdf: sheet.pdf { _ in }), sheet)) }
        return SheetOutput.Staged { [drawn] in
            for (pdf, sheet) in drawn { try printer.send(pdf, of: sheet, isSecret: true) }
            try rest.commit()
        }
    }
}
