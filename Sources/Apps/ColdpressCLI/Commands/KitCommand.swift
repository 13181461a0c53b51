extension Command {
    static let kit = Command(
        name: "kit",
        summary: "Make the pages that let someone restore without coldpress",
        usage: ["-o OUT"],
        details: """
            The kit tells someone with a phone and a Windows or Mac computer what the sheets are and how to \
            open them. It holds a small Python program, as QR codes and as text, and the format in brief.

            It is the same for every backup and holds nothing secret. Print it once and file it with the sheets.
            """,
        options: [.output, .paper, .format],
        examples: [Example("coldpress kit -o rescue-kit.pdf", "Make the kit, to print")],
        run: runKit)
}

extension String {
    /// Every sheet refers to the kit, so every summary does.
    static let kitReminder =
        "File a rescue kit with the sheets, if there is none yet:\n  coldpress kit -o kit.pdf"
}

private func runKit(_ invocation: Invocation) async throws {
    let output = try invocation.sheetOutput()
    let printout = try RescueKit.printout(paper: invocation.paper)
    try await output.writeShowingProgress(printout)
    let count = printout.pages.count
    Console.note(
        "Wrote the rescue kit, \(count.counting("page")), to \(output.name). Print it and file it with the sheets."
    )
    try invocation.answer(["pages": count, "files": output.files(pageCount: count)])
}
