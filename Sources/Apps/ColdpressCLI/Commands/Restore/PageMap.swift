/// A set's progress, page by page, in words and in JSON.
extension SetStatus {
    /// Up to this many pages each get an entry; in longer sets, pages that fare alike share one.
    private static let mostSinglePages = 24
    private static let mostPlacesNamed = 10
    private static let terminalColumns = 80

    /// The headline, then the pages: in two columns if they fit.
    var map: [String] {
        let entries = runsOfPages.map { run in
            let (first, last) = (run[0], run[run.count - 1])
            return (
                label: run.count == 1 ? "page \(first.number)" : "pages \(first.number)-\(last.number)",
                page: first
            )
        }
        let labelWidth = entries.map(\.label.count).max() ?? 0
        let cells = entries.map { "  " + $0.label.leftAligned(in: labelWidth + 2) + $0.page.state }
        let left = cells.prefix(cells.count.dividedRoundingUp(by: 2))
        let leftWidth = (left.map(\.count).max() ?? 0) + 4
        let right = Array(cells.dropFirst(left.count))
        guard cells.count > 3, right.allSatisfy({ leftWidth + $0.count <= Self.terminalColumns }) else {
            return [headline] + cells
        }
        return [headline]
            + left.enumerated().map { $0 < right.count ? $1.leftAligned(in: leftWidth) + right[$0] : $1 }
    }

    private var runsOfPages: [[Page]] {
        let pages = pages
        guard pages.count > Self.mostSinglePages else { return pages.map { [$0] } }
        return pages.reduce(into: []) { runs, page in
            if page.missing.isEmpty || page.codesRead == 0, runs.last?.last?.state == page.state {
                runs[runs.count - 1].append(page)
            } else {
                runs.append([page])
            }
        }
    }

    /// The counts alone.
    var briefJSON: JSON {
        [
            "set": id.description, "complete": isComplete, "codes_read": codesRead, "codes": codeCount,
            "codes_needed": codesNeeded, "typed_lines_needed": typed?.wanted,
        ]
    }

    var json: JSON {
        let pages = pages.map { page -> JSON in
            [
                "page": page.number, "codes_read": page.codesRead, "codes": page.codeCount,
                "missing": page.missing,
            ]
        }
        return briefJSON.merging([
            "pages_to_add": pagesToAdd, "pages_that_suffice": pagesThatSuffice, "pages": pages,
        ])
    }

    fileprivate static func named(_ places: [String]) -> String {
        let more = places.count - mostPlacesNamed
        return places.prefix(mostPlacesNamed).joined(separator: ", ")
            + (more > 0 ? " " + String.andMore(more: more) : "")
    }
}

extension SetStatus.Page {
    fileprivate var state: String {
        missing.isEmpty
            ? "complete"
            : codesRead == 0
                ? "not seen"
                : String.pageMissing(
                    codesRead: codesRead, codeCount: codeCount, missing: SetStatus.named(missing))
    }
}

extension [SetStatus] {
    var json: JSON { withinMapBudget.map { $0.isMapped ? $0.set.json : $0.set.briefJSON }.json }
}
