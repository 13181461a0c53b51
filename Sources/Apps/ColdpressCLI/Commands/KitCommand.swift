import Foundation

extension Option {
    fileprivate static let stick = Option(
        "stick", .folder("DIR"), help: "Write the app, the rescue script, the kit and a note to DIR")
    fileprivate static let script = Option(
        "script", help: "Print a Python script in place of the app, for a computer")
}

extension Command {
    static let kit = Command(
        name: "kit",
        summary: "Make what an heir needs besides the sheets: a memory stick and a printed kit",
        usage: ["-o OUT", "--stick DIR"],
        details: """
            The kit is the browser app on paper. Its first page leads someone who is not technical through starting \
            that on any phone, with no network and nothing installed, and through restoring with it. With --script, \
            the kit holds a small Python program instead, as QR codes and as text, and the format in brief.

            --stick writes the files to keep on a memory stick in the binder, and to mail to relatives. The app, \
            there and on paper, is the installed one, or the file that $COLDPRESS_APP names.

            Both are the same for every backup, and hold nothing secret. `coldpress verify` checks a printed kit.
            """,
        options: [
            .output, .stick, .script, .appURL, .paper, .language,
            .holderLanguage.described("A further language for the app on paper and the stick's note"),
            .format, .print, .printer,
        ],
        examples: [
            Example("coldpress kit -o rescue-kit.pdf", "Make the kit, to print"),
            Example("coldpress kit --stick /media/stick", "Fill the memory stick"),
        ],
        run: runKit)
}

private func runKit(_ invocation: Invocation) async throws {
    guard [.output, .stick, .print].contains(where: invocation.has), invocation.path(.stick) != "-" else {
        throw invocation.usageError(.kitForms)
    }
    let directions = try invocation.sheetOptions.directions
    // Only the stick cannot do without the app.
    let app = try invocation.has(.stick) ? appPage() : try? appPage()
    let stick = try invocation.path(.stick).map {
        try Stick($0, app: app ?? [], replacing: invocation.has(.force))
    }
    let wantsPages = stick == nil || invocation.has(.output) || invocation.has(.print)
    let output = !wantsPages ? nil : try invocation.sheetOutput()
    if let path = invocation.path(.output), stick?.files.contains(where: path.isSamePlace) == true {
        throw invocation.usageError(.kitIsOnStick(path: path))
    }
    let paperApp =
        try invocation.has(.script)
        ? nil : app.flatMap { try RescueKit.paperApp(in: $0, languages: directions.allLanguages) }
    if let tags = paperApp?.leftOut, !tags.isEmpty { Console.warn(.languagesLeftOut(tags: tags.listed())) }
    if paperApp == nil, !invocation.has(.script) { Console.warn(.kitWithoutApp) }
    let printout =
        try paperApp.map { AppPages.printout(of: $0, directions: directions, paper: invocation.paper) }
        ?? RescueKit.printout(paper: invocation.paper, directions: directions)
    let count = printout.pages.count
    if let output {
        try await output.writeShowingProgress(printout)
        Console.note(.wroteKit(hasPrinter: output.printer != nil, pages: count, output: output.name))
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
        "kind": paperApp == nil ? "script" : "app", "pages": count,
        "files": output?.files(pageCount: count) ?? [], "stick": stick?.files ?? [],
    ])
}

private func appPage() throws -> [UInt8] {
    try RescueKit.app(at: appFile())
}

/// Where the publisher of this build hosts the app. A build that was given `APP_URL` keeps it beside the app.
func publishersAppURL() -> String? {
    let bytes = try? File(appFile().parent / "app-url.txt").readAll(limit: Limits.addressBytes)
    return bytes.map { String(decoding: $0, as: UTF8.self) }
}

/// `make install` puts it in `share`, beside the program's own `bin`, and `make web` beside the folder of the build.
private func appFile() throws -> Path {
    if let named = ProcessInfo.processInfo.environment["COLDPRESS_APP"], !named.isEmpty {
        return Path(named)
    }
    let prefix = try FileSystem.resolve("/proc/self/exe").parent.parent
    let places =
        [prefix / "share/coldpress"] + (prefix.parent.name == ".build" ? [prefix.parent / "web"] : [])
    let files = places.map { $0 / Path(StickFile.app.name) }
    guard let file = try files.first(where: { try FileSystem.status($0) != nil }) else {
        throw ColdpressError(.system, .appNotInstalled(installed: files[0], app: StickFile.app.name))
    }
    return file
}
