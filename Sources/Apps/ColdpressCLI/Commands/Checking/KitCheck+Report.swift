/// What `verify` learnt of a printed rescue kit, in words and in JSON.
extension KitCheck.Result: JSONValue {
    func lines(isFileOnly: Bool) -> [String] {
        let joiner = hasJoiner ? "and the joiner" : "but not the joiner"
        let lacks = [
            missingParts.isEmpty
                ? nil : "\(missingParts.count == 1 ? "part" : "parts") \(missingParts.listedAsRanges())",
            hasJoiner ? nil : "the joiner",
        ].compactMap(\.self)
        let wear =
            "margin \(margin.percent)%" + (isFileOnly ? "; only the file was checked, not the paper" : "")
        return [
            "Rescue kit: \(partCount - missingParts.count) of \(partCount) parts read, \(joiner).",
            unseenPages.flatMap { $0.isEmpty ? nil : "  Pages not seen: \($0.listedAsRanges())." },
            isCurrent ? nil : "  It is from another version of coldpress, and may not open newer sheets.",
            lacks.isEmpty
                ? nil : "Photograph \(lacks.listed()) again, or print a new kit: it has no code to spare.",
            "Verdict on the kit: \(lacks.isEmpty ? "\(verdict.description) (\(wear))" : "not complete").",
        ].compactMap(\.self)
    }

    var json: JSON {
        [
            "verdict": verdict.name, "parts": partCount, "missing_parts": missingParts, "joiner": hasJoiner,
            "pages_unseen": unseenPages, "current": isCurrent, "margin": margin,
        ]
    }
}
