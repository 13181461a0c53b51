/// All that `verify` learnt of one set, in words and in JSON.
extension SetCheck {
    /// Longer sets list only the pages that are not good.
    private static let mostPagesListed = 24
    private static let mostPlacesNamed = 6
    private static let barCells = 10

    private var advice: String? { health.advice(reprinting: "make fresh sheets with coldpress reprint") }

    // MARK: Words

    var lines: [String] {
        let listed = pages.count <= Self.mostPagesListed ? pages : pages.filter { $0.condition != .good }
        let shown = listed.prefix(Self.mostPagesListed)
        var lines = [headline] + shown.map(line)
        if shown.count < pages.count {
            let rest = (pages.count - shown.count).counting("other page")
            lines.append("  \(rest): \(shown.count == listed.count ? "good" : "see --json")")
        }
        if let opening { lines.append(opening) }
        if let originalName, let differences {
            let some =
                differences.prefix(3).joined(separator: "; ") + (differences.count > 3 ? "; and more" : "")
            lines.append(
                differences.isEmpty
                    ? "It matches \(originalName)." : "It differs from \(originalName): \(some).")
        }
        return lines + verdict
    }

    private var headline: String {
        let status = health.status
        guard status.hasEnoughCodes else { return status.headline }
        let spare =
            health.spareCodes == 0 ? "none may be lost" : "any \(health.spareCodes.grouped) more may be lost"
        return
            "Set \(status.id): \(status.codesRead.grouped) of \(status.codeCount.counting("code")) read; \(spare)."
    }

    private func line(for page: SetHealth.Page) -> String {
        func aligned(_ number: Int, like widest: Int) -> String {
            String(repeating: " ", count: max(0, String(widest).count - String(number).count))
                + String(number)
        }
        let label = "  page \(aligned(page.number, like: pages.count))  "
        let condition = Console.styled(page.condition.description, page.condition.style, for: .standardOutput)
        guard page.condition != .notSeen else { return label + condition }
        let count =
            "\(aligned(page.codeCount - page.missing.count, like: page.codeCount)) of \(page.codeCount)"
        let margin = page.margin.map { "margin \(Self.bar($0)) \(aligned($0.percent, like: 100))%" }
        let places = [("missing", page.missing), ("weak", page.weak)].filter { !$1.isEmpty }.map {
            word, places in
            places.count > Self.mostPlacesNamed
                ? "\(places.count) \(word)" : "\(word) \(places.joined(separator: ", "))"
        }
        let detail = places.isEmpty ? "" : " (\(places.joined(separator: "; ")))"
        return label + [count, margin, condition + detail].compactMap(\.self).joined(separator: "  ")
    }

    static func bar(_ margin: Double) -> String {
        let filled = (margin.percent * barCells + 50) / 100
        return "[" + String(repeating: "#", count: filled) + String(repeating: "-", count: barCells - filled)
            + "]"
    }

    private var opening: String? {
        guard let keySource, failure == nil else { return nil }
        guard let opened else {
            return switch keySource {
            case .password: "Encrypted; password not tested (add --ask-password to test it)."
            case .shares: "Encrypted; key sheets not tested (add --share-file to test them)."
            case .locks: "Encrypted, and not tested. It opens with \(keySource.waysIn)."
            case .unencrypted: "Not encrypted: there is no password to test."
            }
        }
        let title = opened.title.isEmpty ? "" : "\(opened.title.quoted), "
        let lead =
            switch (way, keySource.sharesSource) {
            case (.password, _): "The password is right"
            case (.keySheets, .shares(_, _, let total)):
                "The key sheets open it (\(sharesRead.count) of \(total) were read)"
            case (.identity, _): "The identity opens it"
            default: "Not encrypted"
            }
        let untested = [
            way == .password ? nil : keySource.passwordSource.map { _ in "the password" },
            way == .keySheets ? nil : keySource.sharesSource.map { _ in "the key sheets" },
            way == .identity ? nil : keySource.ageFile.map { _ in "the age lock" },
        ].compactMap(\.self)
        return "\(lead): \(title)\(opened.bytes.counting("byte"))."
            + (untested.isEmpty ? "" : " Not tested: \(untested.listed()).")
    }

    private var verdict: [String] {
        let verdict = health.verdict
        let style: Console.Style = verdict == .good ? .green : verdict == .reprintSoon ? .yellow : .red
        let word = Console.styled(verdict.description, style, for: .standardOutput)
        let wear =
            health.margin.map { "margin \($0.percent)%" } ?? "wear not measured, as no picture gave a code"
        let margin = isFileOnly ? "\(wear); only the file was checked, not the paper" : wear
        let fault = failure != nil ? "the set did not open" : matches == false ? "the content differs" : nil
        let judged = fault.map { "\($0); the \(isFileOnly ? "file" : "paper") alone is \(word)" } ?? word
        let line = verdict == .notRestorable ? "Verdict: \(word)." : "Verdict: \(judged) (\(margin))."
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

extension Double {
    /// A share from 0 to 1 as a whole percentage.
    var percent: Int { isNaN ? 0 : Int((min(max(self, 0), 1) * 100).rounded()) }
}
