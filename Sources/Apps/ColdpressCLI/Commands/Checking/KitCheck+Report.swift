/// What `verify` learnt of a printed rescue kit, of either kind, in words and in JSON.
protocol KitReport: JSONValue {
    var verdict: SetHealth.Verdict { get }
    var margin: Double { get }
    /// Why it is of no use, if that is the verdict.
    var shortage: ColdpressError { get }
    /// What stands above the verdict.
    var facts: [String?] { get }
}

extension KitReport {
    /// Beside sets, those decide the exit status, and a kit that is not good gets a warning.
    func show(for invocation: Invocation, isAlone: Bool, isFileOnly: Bool) throws {
        if !invocation.has(.json), !invocation.has(.quiet) || verdict != .good {
            let margin = String.marginPercent(margin: margin.percent)
            let last = String.kitVerdict(
                isNotRestorable: verdict == .notRestorable, verdict: verdict,
                wear: isFileOnly ? .onlyFileChecked(wear: margin) : margin)
            try Console.output((facts + [last]).compactMap(\.self).joined(separator: "\n"))
        }
        switch (verdict, isAlone) {
        case (.good, _): break
        case (.reprintSoon, true): invocation.end(with: .reprintSoon)
        case (.reprintSoon, false): Console.warn(.kitIsWorn)
        case (_, true): invocation.report(shortage)
        case (_, false): Console.warn(shortage.worded)
        }
    }
}

extension FoundKit.Health: KitReport {
    var shortage: ColdpressError { ColdpressError(.incomplete, .appKitLacks, hint: advice) }

    var facts: [String?] { [String.appKitRead(read: tilesRead, total: tileCount, starts: starts), advice] }

    package var json: JSON {
        [
            "kind": "app", "verdict": verdict.name, "margin": margin, "pages_unseen": unseenPages,
            "tiles_read": tilesRead, "tiles": tileCount, "starts": starts,
        ]
    }
}

extension KitCheck.Result: KitReport {
    var shortage: ColdpressError {
        ColdpressError(
            .incomplete,
            .kitLacks(
                lacksParts: !missingParts.isEmpty, count: missingParts.count,
                parts: missingParts.listedAsRanges(), hasJoiner: hasJoiner))
    }

    var facts: [String?] {
        [
            String.kitPartsRead(read: partCount - missingParts.count, total: partCount, hasJoiner: hasJoiner),
            unseenPages.flatMap {
                $0.isEmpty ? nil : "  " + String.kitPagesUnseen(pages: $0.listedAsRanges())
            },
            isCurrent ? nil : "  " + String.kitIsOld,
        ]
    }

    package var json: JSON {
        [
            "kind": "script", "verdict": verdict.name, "parts": partCount, "missing_parts": missingParts,
            "joiner": hasJoiner,
            "pages_unseen": unseenPages, "current": isCurrent, "margin": margin,
        ]
    }
}
