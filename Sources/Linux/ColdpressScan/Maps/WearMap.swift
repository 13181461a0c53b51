/// A picture with its codes tinted and framed in colour. A weak code is also struck through once and an
/// unread one twice, for those who cannot tell the colours apart.
package struct WearMap {
    /// The tint's strength in percent, and a line's width as a share of the code's side.
    private static let tint = 30
    private static let lineWidth = 0.035

    private let width: Int
    private let height: Int
    /// Pixels of the map for each of the picture.
    private let scale: Double
    private var rgb: [UInt8]

    /// Nil if the scan kept no preview.
    package init?(of scan: PictureScan) {
        guard let image = scan.preview, !image.pixels.isEmpty else { return nil }
        (width, height) = (image.width, image.height)
        scale = Double(max(width, height)) / Double(max(scan.width, scan.height))
        rgb = [UInt8](repeating: 0, count: 3 * image.pixels.count)
        for index in rgb.indices { rgb[index] = image.pixels[index / 3] }
    }

    package mutating func mark(_ corners: [Point], as mark: Mark) {
        let corners = corners.map { Point(x: $0.x * scale, y: $0.y * scale) }
        guard corners.side.isFinite else { return }
        let line = max(1.5, Self.lineWidth * corners.side)
        let strokes = [(1, 3), (0, 2)].prefix(mark == .good ? 0 : mark == .weak ? 1 : 2)
        let lines =
            (0..<4).map { Line(corners[$0], corners[($0 + 1) % 4], reach: line) }
            + strokes.map { Line(corners[$0], corners[$1], reach: line / 2) }
        let (colour, columns) = (mark.colour, Self.span(corners.map(\.x), within: width))
        for y in Self.span(corners.map(\.y), within: height) {
            for x in columns {
                let point = Point(x: Double(x) + 0.5, y: Double(y) + 0.5)
                guard corners.surround(point) else { continue }
                let strength = lines.contains { $0.covers(point) } ? 100 : Self.tint
                for channel in 0..<3 {
                    let index = 3 * (y * width + x) + channel
                    rgb[index] = UInt8(
                        (Int(rgb[index]) * (100 - strength) + Int(colour[channel]) * strength) / 100)
                }
            }
        }
    }

    package func png() throws -> [UInt8] {
        var chunk: [UInt8] = []
        chunk.append(bigEndian: UInt32(FileKind.mapLabel.count - 4))
        chunk += FileKind.mapLabel
        chunk.append(bigEndian: crc32(FileKind.mapLabel[...]))
        var png = try PNGPicture.encode(rgb: rgb, width: width, height: height)
        png.insert(contentsOf: chunk, at: FileKind.mapLabelOffset - 4)
        return png
    }

    private static func span(_ values: [Double], within limit: Int) -> Range<Int> {
        let pixels = values.map { Int(min(max($0.rounded(), 0), Double(limit))) }
        return (pixels.min() ?? 0)..<(pixels.max() ?? 0)
    }

    /// The points within some reach of the line through two others.
    private struct Line {
        let from: Point
        let to: Point
        let bound: Double

        init(_ from: Point, _ to: Point, reach: Double) {
            (self.from, self.to, bound) = (from, to, reach * from.distance(to: to))
        }

        func covers(_ point: Point) -> Bool {
            abs((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)) <= bound
        }
    }
}

extension Mark {
    fileprivate var colour: [UInt8] {
        switch self {
        case .good: [0, 170, 70]
        case .weak: [255, 176, 0]
        case .unread: [225, 20, 30]
        }
    }
}
