import Foundation

extension Option {
    fileprivate static let stick = Option(
        "stick", .folder("DIR"), help: "Write the app, the rescue script, the kit and a note to DIR")
}

extension Command {
    static let kit = Command(
        name: "kit",
        summary: "Make what an heir needs besides the sheets: a memory stick and a printed kit",
        usage: ["-o OUT", "--stick DIR"],
        details: """
            The kit's first page leads someone who is not technical through restoring with the browser app. The \
            rest needs no app: a small Python program, as QR codes and as text, and the format in brief.

            --stick writes the files to keep on a memory stick in the binder, and to mail to relatives. The app \
            among them is the installed one, or the file that $COLDPRESS_APP names.

            Both are the same for every backup, and hold nothing secret. `coldpress verify` checks a printed kit.
            """,
        options: [.output, .stick, .appURL, .paper, .format, .print, .printer],
        examples: [
            Example("coldpress kit -o rescue-kit.pdf", "Make the kit, to print"),
            Example("coldpress kit --stick /media/stick", "Fill the memory stick"),
        ],
        run: runKit)
}

private func runKit(_ invocation: Invocation) async throws {
    guard [.output, .stick, .print].contains(where: invocation.has), invocation.path(.stick) != "-" else {
        throw invocation.usageError(
            .kitForms)
    }
    let directions = try invocation.sheetOptions.directions
    let stick = try invocation.path(.stick).map {
        try Stick($0, app: app(), replacing: invocation.has(.force))
    }
    let wantsPages = stick == nil || invocation.has(.output) || invocation.has(.print)
    let output = !wantsPages ? nil : try invocation.sheetOutput()
    if let path = invocation.path(.output), stick?.files.contains(where: path.isSamePlace) == true {
        throw invocation.usageError(.kitIsOnStick(path: path))
    }
    let printout = try RescueKit.printout(paper: invocation.paper, directions: directions)
    let count = printout.pages.count
    if let output {
        try await output.writeShowingProgress(printout)
        let (verb, step) = output.printer == nil ? ("Wrote", .printAndFile) : ("Sent", "File")
        Console.note(
            .wroteKit(verb: verb, pages: count, output: output.name, step: step)
        )
    }
    if let stick {
        let isNew = invocation.path(.stick).map(FileSystem.isFolder) == false
        try await stick.write(kit: printout, directions: directions)
        Console.note(
            .wroteStick(
                files: stick.files.map(\.name.description).listed(),
                stick: invocation.string(.stick)?.printable ?? "", isNew: isNew))
    }
    try invocation.answer([
        "pages": count, "files": output?.files(pageCount: count) ?? [], "stick": stick?.files ?? [],
    ])
}

/// `make install` puts it in `share`, beside the program's own `bin`.
private func app() throws -> Path {
    if let named = ProcessInfo.processInfo.environment["COLDPRESS_APP"], !named.isEmpty { return Path(named) }
    let installed =
        try FileSystem.resolve("/proc/self/exe").parent.parent / Path("share/coldpress/\(StickFile.app.name)")
    guard try FileSystem.status(installed) != nil else {
        throw ColdpressError(.system, .appNotInstalled(installed: installed, app: StickFile.app.name))
    }
    return installed
}
