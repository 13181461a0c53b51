extension Census {
    /// Also sets the exit status.
    func show(for invocation: Invocation) throws {
        if !absent.isEmpty {
            invocation.count(
                ColdpressError(
                    .incomplete, "No code was found of \(absent.count.counting("set")) of the index.",
                    hint: "Find and scan their pages, or print them again."))
        }
        guard !invocation.has(.json), !absent.isEmpty || !invocation.has(.quiet) else { return }
        var lines = [
            "",
            "Found \((listedCount - absent.count).grouped) of the index's \(listedCount.counting("set")).",
        ]
        if !absent.isEmpty {
            lines.append("No code was found of these. Find and scan their pages, or print them again:")
            lines += absent.map { entry in
                "  set \(entry.number)  \(entry.setID)  \(entry.pages.counting("page"))"
                    + (entry.title.map { "  " + $0.printable } ?? "")
            }
        }
        if !unlisted.isEmpty {
            lines.append(
                "Not in the index, so perhaps replaced since: \(unlisted.map(\.description).listed()).")
        }
        try Console.output(lines.joined(separator: "\n"))
    }
}

extension BatchIndex.Entry: JSONValue {
    var json: JSON { ["number": number, "set": setID.description, "title": title, "pages": pages] }
}
