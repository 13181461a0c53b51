/// What pictures have shown of printed kits that hold the app, of this version or another.
package struct FoundKit: Sendable {
    /// How well the most nearly whole of them reads.
    package struct Health: Sendable {
        package let verdict: SetHealth.Verdict
        /// The least of three: that of the start code, and those of the loader's and the app's tiles.
        package let margin: Double
        package let tilesRead: Int
        package let tileCount: Int
        /// Whether its start code was read, and the loader that this names.
        package let starts: Bool
        package let unseenPages: [Int]
        /// Why the verdict is not good, and what to do.
        package let advice: String?
    }

    /// By number, the best reading of each tile of a stream.
    private typealias Tiles = [Int: FoundTile]

    private struct Parts: Sendable {
        var loader: Tiles = [:]
        var app: Tiles = [:]
        /// The name of the loader, by the start code, and that code's best margin.
        var start: (loader: UInt32, margin: Double)?
        /// Those whose start code was read.
        var startPages: Set<Int> = []
    }

    private var kits: [UInt32: Parts] = [:]
    /// By the small code of any page.
    private var markedPageCount: Int?

    /// Returns whether the picture gave anything new.
    mutating func add(_ scan: PictureScan) -> Bool {
        var isNew = false
        let texts = scan.codes.filter { $0.isOfPaperApp }
        let marks = texts.compactMap { PaperApp.place(ofMark: $0.text) }
        markedPageCount = marks.first?.count ?? markedPageCount
        for code in texts {
            guard let names = PaperApp.names(inStart: code.text) else { continue }
            var parts = kits[names.kit] ?? Parts()
            for mark in marks where parts.startPages.insert(mark.page).inserted { isNew = true }
            if parts.start?.margin ?? -1 < code.margin {
                (parts.start, isNew) = ((names.loader, code.margin), true)
            }
            kits[names.kit] = parts
        }
        for found in scan.tiles {
            func keep(in tiles: inout Tiles) {
                guard tiles[found.tile.number]?.margin ?? -1 < found.margin else { return }
                (tiles[found.tile.number], isNew) = (found, true)
            }
            if found.tile.isLoader {
                keep(in: &kits[found.tile.kit, default: Parts()].loader)
            } else {
                keep(in: &kits[found.tile.kit, default: Parts()].app)
            }
        }
        return isNew
    }

    /// Nil if nothing of a kit was seen. The loader and the app are put together, and proved against their names.
    package var health: Health? {
        let (kit, parts) = kits.max { $0.value.app.count < $1.value.app.count } ?? (0, Parts())
        guard
            let pageCount = (parts.app.first ?? parts.loader.first)?.value.tile.pageCount ?? markedPageCount,
            pageCount > 2
        else { return nil }
        let tileCount = (pageCount - 2) * PaperApp.tilesOnPage
        let seen = parts.startPages.filter { $0 == 1 || $0 == pageCount }
            .union(parts.app.keys.map { 2 + $0 / PaperApp.tilesOnPage })
        let unseen = (1...pageCount).filter { !seen.contains($0) }
        let isLoaderTrue = parts.start.flatMap { Self.prove(parts.loader, as: $0.loader) }
        let isAppTrue = Self.prove(parts.app, as: kit)
        let isWhole = isLoaderTrue == true && isAppTrue == true
        let margins = [
            Self.reserve(of: parts.app, printed: tileCount), parts.start?.margin ?? 0,
            Self.reserve(of: parts.loader, printed: PaperApp.loaderGrid.columns * PaperApp.loaderGrid.rows),
        ]
        let margin = isWhole ? margins.min() ?? 0 : 0
        let advice: String? =
            if isLoaderTrue == false || isAppTrue == false {
                .kitDoesNotAddUp
            } else if !unseen.isEmpty {
                .kitPagesMissing(count: unseen.count, pages: unseen.listedAsRanges())
            } else if isLoaderTrue == nil {
                .kitDoesNotStart
            } else if margin < FoundCode.weakMargin {
                .kitIsWeak
            } else {
                kits.count > 1 ? .kitsAreMixed : nil
            }
        return Health(
            verdict: !isWhole ? .notRestorable : advice == nil ? .good : .reprintSoon, margin: margin,
            tilesRead: parts.app.count, tileCount: tileCount, starts: isLoaderTrue == true,
            unseenPages: unseen,
            advice: advice)
    }

    /// Whether all the tiles, the spare ones too, are of the stream with that name. Nil if they are too few to tell.
    private static func prove(_ found: Tiles, as name: UInt32) -> Bool? {
        let tiles = found.values.map { $0.tile }
        guard let stream = TileStream(solving: tiles) else { return nil }
        return stream.name == name
            && tiles.allSatisfy {
                $0 == stream.tile($0.number, kit: $0.kit, pageCount: $0.pageCount, isLoader: $0.isLoader)
            }
    }

    private static func reserve(of tiles: Tiles, printed: Int) -> Double {
        tiles.values.map { $0.margin }.reserve(needed: tiles.first?.value.tile.blocks ?? 0, printed: printed)
    }
}
