/// One printed page as one picture shows it: the codes that were read, and where the others must lie.
package struct PageView: Sendable {
    package struct Gap: Sendable {
        package let index: Int
        /// Nil if the place is not wholly in the picture.
        package let corners: [Point]?
    }

    /// Modules of white between two codes.
    private static let gutterModules = 4.0
    /// No grid with more places than this fits on paper, whatever a frame claims.
    private static let mostPlaces = 2_000
    /// A place whose corners stick out by less than this share of its side still counts as in the picture.
    private static let overhang = 0.05

    package let setID: SetID
    package let cut: Cut
    package let page: Int
    /// By index in the set.
    package private(set) var codes: [Int: FoundCode] = [:]
    package private(set) var gaps: [Gap] = []

    /// The pages of which `scan` read at least one code.
    package static func all(in scan: PictureScan) -> [PageView] {
        var views: [PageView] = []
        for code in scan.codes {
            guard let frame = code.frame else { continue }
            let key = (frame.setID, frame.cut, frame.cut.place(of: frame.index).page)
            let position = views.firstIndex { ($0.setID, $0.cut, $0.page) == key } ?? views.count
            if position == views.count { views.append(PageView(setID: key.0, cut: key.1, page: key.2)) }
            views[position].codes[frame.index] = code
        }
        for position in views.indices where views[position].cut.codesPerPage <= mostPlaces {
            views[position].findGaps(in: scan)
        }
        return views
    }

    private mutating func findGaps(in scan: PictureScan) {
        gaps = cut.indices(onPage: page).filter { codes[$0] == nil }.map { index in
            guard let guess = expectedCorners(of: index) else { return Gap(index: index, corners: nil) }
            let (centre, slack) = (guess.centre, Self.overhang * guess.side)
            let corners = scan.unread.first { $0.corners.surround(centre) }?.corners ?? guess
            let isInside = corners.allSatisfy {
                min($0.x, $0.y, Double(scan.width) - $0.x, Double(scan.height) - $0.y) >= -slack
            }
            return Gap(index: index, corners: isInside ? corners : nil)
        }
    }

    /// From the nearest code that was read.
    private func expectedCorners(of index: Int) -> [Point]? {
        let place = cut.place(of: index)
        let offsets = codes.keys.sorted().map { other in
            (
                index: other, x: place.column - cut.place(of: other).column,
                y: place.row - cut.place(of: other).row
            )
        }
        guard let nearest = offsets.min(by: { $0.x * $0.x + $0.y * $0.y < $1.x * $1.x + $1.y * $1.y }),
            let code = codes[nearest.index]
        else { return nil }
        let pitch = 1 + Self.gutterModules / Double(modules(ofLikelyVersion: code.version))
        return code.corners.shifted(across: pitch * Double(nearest.x), down: pitch * Double(nearest.y))
    }
}

/// Modules along a code's side; for an unknown version, those of the `standard` density.
func modules(ofLikelyVersion version: Int?) -> Int { modules(ofVersion: version ?? 23) }
