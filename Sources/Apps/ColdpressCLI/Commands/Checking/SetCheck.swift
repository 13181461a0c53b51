/// All that `verify` learnt of one set, in words and in JSON.
extension SetCheck {
    /// Longer sets list only the pages that are not good.
    private static let mostPagesListed = 24
    private static let mostPlacesNamed = 6

    private var advice: String? {
        health.advice.map { health.verdict == .reprintSoon ? $0 + " " + .reprintWithProgram : $0 }
    }

    // MARK: Words

    var lines: [String] {
        let listed = pages.count <= Self.mostPagesListed ? pages : pages.filter { $0.condition != .good }
        let shown = listed.prefix(Self.mostPagesListed)
        var lines = [headline] + shown.map(line)
        if shown.count < pages.count {
            lines.append(
                "  " + .otherPages(count: pages.count - shown.count, areGood: shown.count == listed.count))
        }
        if let opening { lines.append(opening) }
        if let originalName, let differences {
            let some = differences.prefix(3).joined(separator: "; ")
            lines.append(
                differences.isEmpty
                    ? (reducedCopies > 0
                        ? String.madeFromOriginal(originalName: originalName)
                        : String.matchesOriginal(originalName: originalName))
                    : String.differsFromOriginal(
                        originalName: originalName, some: some, hasMore: differences.count > 3))
        }
        if reducedCopies > 0 { lines.append(.holdsReducedCopies(count: reducedCopies)) }
        return lines + verdict
    }

    private var headline: String {
        let status = health.status
        guard status.hasEnoughCodes else { return status.headline }
        let spare =
            health.spareCodes == 0
            ? String.noneMayBeLost : String.someMayBeLost(spareCodes: health.spareCodes)
        return
            .checkHeadline(set: status.id, codesRead: status.codesRead, codes: status.codeCount, spare: spare)
    }

    private func line(for page: SetHealth.Page) -> String {
        let label = "  page \(page.number.rightAligned(in: String(pages.count).count))  "
        let condition = Console.styled(page.condition.description, page.condition.style, for: .standardOutput)
        guard page.condition != .notSeen else { return label + condition }
        let read = (page.codeCount - page.missing.count).rightAligned(in: String(page.codeCount).count)
        let count = "\(read) of \(page.codeCount)"
        let margin = page.margin.map { "margin \($0.gauge)" }
        let places = [("missing", page.missing), ("weak", page.weak)].filter { !$1.isEmpty }.map {
            word, places in
            places.count > Self.mostPlacesNamed
                ? "\(places.count) \(word)" : "\(word) \(places.joined(separator: ", "))"
        }
        let detail = places.isEmpty ? "" : " (\(places.joined(separator: "; ")))"
        return label + [count, margin, condition + detail].compactMap(\.self).joined(separator: "  ")
    }

    private var opening: String? {
        guard let keySource, failure == nil else { return nil }
        guard let opened else {
            return switch keySource {
            case .password: String.passwordUntested
            case .shares: String.keySheetsUntested
            case .locks: String.locksUntested(waysIn: keySource.waysIn)
            case .unencrypted: String.nothingToTest
            }
        }
        let title = opened.title.isEmpty ? "" : "\(opened.title.quoted), "
        let lead =
            switch (way, keySource.sharesSource) {
            case (.password, _): String.passwordIsRight
            case (.keySheets, .shares(_, _, let total)):
                String.keySheetsOpenIt(sharesRead: sharesRead.count, total: total)
            case (.identity, _): String.identityOpensIt
            default: String.notEncrypted
            }
        let untested = [
            way == .password ? nil : keySource.passwordSource.map { _ in String.thePassword },
            way == .keySheets ? nil : keySource.sharesSource.map { _ in String.theKeySheets },
            way == .identity ? nil : keySource.ageFile.map { _ in String.theAgeLock },
        ].compactMap(\.self)
        return String.openedSet(lead: lead, title: title, bytes: opened.bytes)
            + (untested.isEmpty ? "" : " " + String.notTested(untested: untested.listed()))
    }

    private var verdict: [String] {
        let verdict = health.verdict
        let style: Console.Style = verdict == .good ? .green : verdict == .reprintSoon ? .yellow : .red
        let word = Console.styled(verdict.description, style, for: .standardOutput)
        let wear = health.margin.map { String.marginPercent(margin: $0.percent) } ?? String.wearUnmeasured
        let margin = isFileOnly ? String.onlyFileChecked(wear: wear) : wear
        let fault = failure != nil ? String.setDidNotOpen : matches == false ? String.contentDiffers : nil
        let judged = fault.map { String.aloneIs(fault: $0, isFileOnly: isFileOnly, word: word) } ?? word
        let line =
            verdict == .notRestorable
            ? String.verdictAlone(word: word) : String.verdictWithMargin(judged: judged, margin: margin)
        return [advice, line].compactMap(\.self)
    }

    // MARK: JSON

    var json: JSON {
        let pages = pages.map { page -> JSON in
            [
                "page": page.number, "codes_read": page.codeCount - page.missing.count,
                "codes": page.codeCount,
                "missing": page.missing, "weak": page.weak, "margin": page.margin,
                "condition": page.condition.description.replacing(" ", with: "-"),
            ]
        }
        let outcome = opened != nil ? "right" : failure?.kind == .wrongPassword ? "wrong" : "not-tested"
        let password = keySource?.hasLocks == true && way != .password ? "not-tested" : outcome
        let lacksPassword = keySource != nil && keySource?.passwordSource == nil
        return health.status.briefJSON.merging([
            "verdict": health.verdict.name, "margin": health.margin, "spare_codes": health.spareCodes,
            "advice": advice, "pages_to_add": isMapped ? health.status.pagesToAdd : nil,
            "pages_that_suffice": isMapped ? health.status.pagesThatSuffice : nil,
            "key": keySource?.name, "password": lacksPassword ? nil : password,
            "locks": keySource?.lockNames, "opened_with": opened == nil ? nil : way?.rawValue,
            "payload_sha256": payload?.digest,
            "opened": opened != nil, "shares_read": sharesRead, "shares_unseen": unseenShares,
            "title": opened?.title, "bytes": opened?.bytes, "matches": matches, "pages": pages,
        ])
    }
}

extension SetHealth.Verdict {
    /// The name in JSON.
    var name: String { description.replacing(" ", with: "-") }
}

extension SetHealth.Condition {
    fileprivate var style: Console.Style { self == .good ? .green : self == .worn ? .yellow : .red }
}
