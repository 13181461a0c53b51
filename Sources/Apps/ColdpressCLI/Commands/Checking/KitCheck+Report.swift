/// What `verify` learnt of a printed rescue kit, in words and in JSON.
extension KitCheck.Result: JSONValue {
    /// Beside sets, those decide the exit status, and a kit that is not good gets a warning.
    func show(for invocation: Invocation, isAlone: Bool, isFileOnly: Bool) throws {
        if !invocation.has(.json), !invocation.has(.quiet) || verdict != .good {
            try Console.output(lines(isFileOnly: isFileOnly).joined(separator: "\n"))
        }
        switch (verdict, isAlone) {
        case (.good, _): break
        case (.reprintSoon, true): invocation.end(with: .reprintSoon)
        case (.reprintSoon, false): Console.warn("The rescue kit is worn, or poorly photographed.")
        case (_, true): invocation.report(shortage)
        case (_, false): Console.warn(shortage.worded)
        }
    }

    private var shortage: ColdpressError {
        let parts = missingParts.count == 1 ? "part" : "parts"
        let lacks = [
            missingParts.isEmpty ? nil : "\(parts) \(missingParts.listedAsRanges())",
            hasJoiner ? nil : "the joiner",
        ]
        return ColdpressError(
            .incomplete,
            "The rescue kit lacks \(lacks.compactMap(\.self).listed()), and has no code to spare.",
            hint: "Photograph its pages again, or print a new one with coldpress kit.")
    }

    private func lines(isFileOnly: Bool) -> [String] {
        let joiner = hasJoiner ? "and the joiner" : "but not the joiner"
        let wear =
            "margin \(margin.percent)%" + (isFileOnly ? "; only the file was checked, not the paper" : "")
        return [
            "Rescue kit: \(partCount - missingParts.count) of \(partCount) parts read, \(joiner).",
            unseenPages.flatMap { $0.isEmpty ? nil : "  Pages not seen: \($0.listedAsRanges())." },
            isCurrent ? nil : "  It is from another version of coldpress, and may not open newer sheets.",
            "Verdict on the kit: \(verdict == .notRestorable ? "not complete" : "\(verdict.description) (\(wear))").",
        ].compactMap(\.self)
    }

    package var json: JSON {
        [
            "verdict": verdict.name, "parts": partCount, "missing_parts": missingParts, "joiner": hasJoiner,
            "pages_unseen": unseenPages, "current": isCurrent, "margin": margin,
        ]
    }
}
