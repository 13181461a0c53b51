extension Option {
    static let combine = Option(
        "combine", help: "Also write combined.pdf, with the index and the pending sets")
    static let pending = Option(
        "pending", .output("FILE"),
        help: "Also write one PDF with the index and every set that is not on paper yet")
    static let printed = Option(
        "printed", excludes: ["pending", "print", "status", "dry-run"],
        help: "Note that the pending sets are on paper; make none")
    static let status = Option(
        "status", excludes: ["pending", "print", "dry-run"],
        help:
            "Say how each file stands against the paper; write nothing, and exit with 5 if the paper is behind"
    )

    static let forget = Option(
        "forget", .text("PATH"), isRepeatable: true, excludes: ["printed", "status"],
        help: "Let the set of a vanished or emptied file leave the binder; may be repeated")
    static let defaults = Option(
        "defaults", group: .sheets, help: "Drop the options that the batch remembers, all but its locks")

    fileprivate static let from = Option(
        "from", .input("SOURCE"), isRepeatable: true, excludes: ["printed", "status", "dry-run"],
        requires: "key",
        help: "Carry on the binder whose newest index is in these photos; may be repeated")

    /// What keeps a binder in step with a batch's folder.
    static let binder: [Option] = [pending, printed, status, forget]
}

extension Command {
    static let batch = Command(
        name: "batch",
        summary: "Make a set for each file of a tree, and an index",
        usage: ["INPUT... -o DIR", "-o DIR"],
        details: """
            Each file under the inputs becomes a set of its own in DIR, all locked alike. Its path travels \
            inside the encryption, so `coldpress restore STACK --into DIR` rebuilds the tree from the pages in \
            any order. index.pdf is for the front of the binder, and index.json for `coldpress verify --index`.

            Run it again after an interruption, or when files have changed. It makes only what is missing or \
            different. The batch remembers its inputs and options, so from then on -o DIR is enough.

            A set is pending until `coldpress verify --confirm` has read it from paper, or you say --printed. \
            An old set may go once an index without it is on paper, with all its sets. The set of a file that has \
            vanished or been emptied stays until you say --forget.

            With --key, the paper is all that it takes to go on: in the browser app, or in a new folder with --from.
            """,
        operands: .inputs("INPUT", 0...Int.max),
        options: [
            Option("output", .folder("DIR"), short: "o", help: "The folder for the sets and their index"),
            .combine, .pending, .printed, .status, .forget, .from, .defaults, .followSymlinks, .exclude,
            .shrink,
            .noEncrypt,
            Option.title.described("The heading of the index, printed in the clear"),
            Option.hideTitle.described("Keep names off the pages, the index and the output files"),
            Option.format.described("For each set one PDF, or a folder of PNG pages at 600 dpi"),
            Option.print.described("Hand the index and the pending sets to CUPS, at actual size"),
        ] + Option.newPassword + [.askNewPassword] + Option.locks
            + Option.sheets.without(.title, .hideTitle, .format, .print),
        examples: [
            Example(
                "coldpress batch papers/ -o sheets/ --pending new.pdf", "Make the sets, and one PDF to print"),
            Example("coldpress batch -o sheets/ --status", "See which files the paper lacks"),
            Example("coldpress batch papers/ -o sheets/ --dry-run", "Count the pages first"),
            Example("coldpress batch ca/ -o sheets/ -R keys.txt", "Run unattended, with public keys only"),
        ],
        run: runBatch)
}

private func runBatch(_ invocation: Invocation) async throws {
    guard !invocation.paths.contains("-") else {
        throw ColdpressError(.usage, .batchTakesFiles)
    }
    if let folder = invocation.path(.output) { invocation.recall(batchIn: folder) }
    invocation.dropForgottenInputs()
    let continued = try await invocation.binderToContinue()
    let session = try BatchSession(invocation)
    guard !invocation.paths.isEmpty else {
        throw invocation.usageError(.noRememberedInputs(path: session.folder.path))
    }
    var options = session.options
    options.continued = continued
    let bar = ProgressBar(.readingFiles)
    let batch = try await Batch(
        contentsOf: invocation.paths, walk: invocation.walkOptions, into: session.folder.path,
        options: options
    ) { bar.update($0, of: $1) }
    bar.finish()
    try await session.run(batch)
}

extension Invocation {
    /// An input that is missing is a failure, as its disk may only be unplugged, until `--forget` names it.
    fileprivate func dropForgottenInputs() {
        let rest = paths.filter { input in
            let isNamed = paths(.forget).contains {
                input.components.reversed().starts(with: $0.components.reversed())
            }
            return !isNamed || (try? FileSystem.status(input)) != nil
        }
        add([:], operands: rest.map(\.string))
    }

    /// The index that `--from` shows. Its heading stays, unless another is given.
    fileprivate func binderToContinue() async throws -> (index: BinderIndex, audit: Binder.Sighting?)? {
        guard has(.from) else { return nil }
        let gathering = try await Gathering(self, sources: paths(.from), until: .end)
        gathering.explainPictures(blanksOnly: true)
        guard let index = try gathering.pile.indexToContinue() else {
            throw ColdpressError(.incomplete, .noIndexToContinue)
        }
        if let title = index.title, !has(.title), !has(.hideTitle) {
            add([Option.title.name: [title]], operands: operands)
        }
        let audit = gathering.pile.auditOfSets
        if audit == nil { Console.note(.setsTakenOnWord) }
        return (index, audit)
    }
}
