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
        case (.reprintSoon, false): Console.warn(.kitIsWorn)
        case (_, true): invocation.report(shortage)
        case (_, false): Console.warn(shortage.worded)
        }
    }

    private var shortage: ColdpressError {
        let parts = missingParts.count == 1 ? "part" : "parts"
        let lacks = [
            missingParts.isEmpty ? nil : "\(parts) \(missingParts.listedAsRanges())",
            hasJoiner ? nil : String.theJoiner,
        ]
        return ColdpressError(.incomplete, .kitLacks(lacks: lacks.compactMap(\.self).listed()))
    }

    private func lines(isFileOnly: Bool) -> [String] {
        let joiner = hasJoiner ? String.andJoiner : String.butNotJoiner
        let wear =
            String.marginPercent(margin: margin.percent)
            + (isFileOnly ? "; only the file was checked, not the paper" : "")
        return [
            String.kitPartsRead(read: partCount - missingParts.count, total: partCount, joiner: joiner),
            unseenPages.flatMap {
                $0.isEmpty ? nil : "  " + String.kitPagesUnseen(pages: $0.listedAsRanges())
            },
            isCurrent ? nil : "  " + String.kitIsOld,
            String.kitVerdict(isNotRestorable: verdict == .notRestorable, verdict: verdict, wear: wear),
        ].compactMap(\.self)
    }

    package var json: JSON {
        [
            "verdict": verdict.name, "parts": partCount, "missing_parts": missingParts, "joiner": hasJoiner,
            "pages_unseen": unseenPages, "current": isCurrent, "margin": margin,
        ]
    }
}
