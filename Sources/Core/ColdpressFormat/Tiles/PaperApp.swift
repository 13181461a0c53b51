/// The app as the kit prints it: a start code, which reads a loader, which reads the app. `make web` builds all three.
package struct PaperApp: Sendable {
    /// The tiles on each page of the app, and on each start page.
    package static let (appGrid, loaderGrid) = ((columns: 15, rows: 19), (columns: 9, rows: 4))
    package static let tilesOnPage = appGrid.columns * appGrid.rows
    private static let markPrefix = kitMarkPrefix + "app "

    /// A `data:` address.
    package let start: String
    package let loader: TileStream
    package let app: TileStream

    /// From its three parts, each behind its length in four bytes, and the SHA-256 of all that. Nil if it is damaged.
    package init?(bytes: [UInt8]) {
        var reader = ByteReader(bytes[...], subject: "")
        let parts = (0..<3).compactMap { _ in try? Array(reader.bytes(reader.integer(UInt32.self))) }
        guard parts.count == 3, sha256(Array(bytes.dropLast(32))).elementsEqual(bytes.suffix(32)) else {
            return nil
        }
        start = String(decoding: parts[0], as: UTF8.self)
        loader = TileStream(parts[1])
        app = TileStream(parts[2])
        guard loader.blocks <= Self.loaderGrid.columns * Self.loaderGrid.rows,
            (pageCount - 2) * Self.tilesOnPage <= 4096
        else { return nil }
    }

    /// Two start pages, and between them enough for the app once any one is lost and a twentieth of the rest.
    package var pageCount: Int { 3 + (20 * app.blocks).dividedRoundingUp(by: 19 * Self.tilesOnPage) }

    /// The text of the small code on a page.
    package func mark(ofPage page: Int) -> String { "\(Self.markPrefix)\(page) of \(pageCount)" }

    /// Nil for any other text than that of a page's small code.
    package static func place(ofMark text: String) -> (page: Int, count: Int)? {
        guard text.hasPrefix(markPrefix) else { return nil }
        let numbers = text.split(separator: " ").compactMap { Int8($0) }
        return numbers.count == 2 ? (Int(numbers[0]), Int(numbers[1])) : nil
    }

    /// Those of the two streams that a start code is for. Nil for any other text.
    package static func names(inStart text: String) -> (loader: UInt32, kit: UInt32)? {
        guard text.hasPrefix("data:text/html,"), text.hasSuffix("-->"),
            let both = UInt64(text.dropLast(3).suffix(16), radix: 16)
        else { return nil }
        return (UInt32(both >> 32), UInt32(truncatingIfNeeded: both))
    }
}
