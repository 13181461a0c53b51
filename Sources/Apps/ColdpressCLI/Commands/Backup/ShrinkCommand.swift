extension Option {
    static let shrink = Option(
        "shrink", group: .input, help: "Print scans and photos as reduced copies, on far fewer pages")
}

extension Command {
    static let shrink = Command(
        name: "shrink",
        summary: "Write out the reduced copies that --shrink would print",
        usage: ["FILE... [-o DIR]"],
        details: """
            A page of writing becomes black and white, and a photo is scaled and compressed. Look at the copy before \
            you rely on it. A file that would not get smaller gets none, and nor does a PDF that is signed or \
            encrypted, or that has text of its own.
            """,
        operands: .inputs("FILE"),
        options: [
            Option(
                "output", .folder("DIR"), short: "o",
                help: "The folder for the copies, if not the current one")
        ],
        examples: [Example("coldpress shrink will.pdf", "Write \"will (reduced copy).pdf\"")],
        run: runShrink)
}

private func runShrink(_ invocation: Invocation) async throws {
    var files: [JSON] = []
    for path in invocation.paths {
        let original = try Document(file: path)
        let (copy, remark) = try original.reduced()
        let place =
            copy.path == original.path
            ? nil
            : try copy.write(asFileIn: invocation.path(.output) ?? ".", replacing: invocation.has(.force)).0
        let message = remark ?? String.staysExactBecause(path: path, reason: String.notAScan)
        Console.note(message)
        files.append(["name": path, "copy": place, "message": message])
    }
    try invocation.answer(["files": files])
}

extension Cost {
    /// A line of a list.
    var line: String { "\(pages.grouped.rightAligned(in: 6))  \(path)" }
}
