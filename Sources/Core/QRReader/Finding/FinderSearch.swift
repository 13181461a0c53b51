/// A finder pattern seen in the picture.
struct Finder {
    var centre: Point
    /// A seventh of its width along rows and columns, in pixels. That is one module if it is upright.
    var pitch: Double
    let isInverted: Bool
    /// How many scan lines crossed it.
    var sightings = 1
}

/// Finds finder patterns by their 1:1:3:1:1 stripes: the way to sharp codes that have no clear outline.
struct FinderSearch {

    /// Wider stripes, in pixels, are left to the next level of the pyramid.
    private static let widestPitch = 7.0
    /// More sightings than this in one level are texture, not codes.
    private static let mostFinders = 1500

    private let image: GrayImage
    private let scale: Double
    private var finders: [Finder] = []

    /// The finders in one level, which is `scale` times smaller than the picture, in the picture's pixels.
    static func finders(in level: GrayImage, scale: Double, outside coverage: Coverage)
        -> [Finder]
    {
        let tiles = Tiles(level)
        var search = FinderSearch(image: level, scale: scale)
        for row in 0..<tiles.rows where search.finders.count < mostFinders {
            search.scan(row, of: tiles, outside: coverage)
        }
        return search.finders
    }

    private mutating func scan(_ row: Int, of tiles: Tiles, outside coverage: Coverage) {
        var thresholds = [UInt8](repeating: 0, count: tiles.columns)
        var stretches: [Range<Int>] = []
        for column in 0..<tiles.columns where tiles[column, row].range >= Tiles.leastRange {
            let centre = Point(Double(column) + 0.5, Double(row) + 0.5) * (Double(Tiles.side) * scale)
            guard !coverage.contains(centre) else { continue }
            let near = max(column - 1, 0)..<min(column + 2, tiles.columns)
            if let last = stretches.last, last.upperBound >= near.lowerBound {
                stretches[stretches.count - 1] = last.lowerBound..<near.upperBound
            } else {
                stretches.append(near)
            }
        }
        for column in stretches.joined() {
            let greys = tiles.around(column, row)
            thresholds[column] = greys.darkest + UInt8(greys.range / 2)
        }
        let image = image
        for y in stride(from: row * Tiles.side, to: min((row + 1) * Tiles.side, image.height), by: 2) {
            for stretch in stretches {
                let columns =
                    stretch.lowerBound * Tiles.side..<min(stretch.upperBound * Tiles.side, image.width)
                var edges = Edges(repeating: -Double(image.width))
                image.forEachEdge(inRow: y, columns: columns, thresholds: thresholds) { x, turnsDark in
                    edges = Edges(edges[1], edges[2], edges[3], edges[4], edges[5], Double(x), 0, 0)
                    guard edges[0] >= 0, Self.pitch(of: edges) != nil else { return }
                    let middle = Int(edges[2] + edges[3]) / 2
                    confirm(
                        x: middle, y: y, threshold: thresholds[middle / Tiles.side], isInverted: turnsDark)
                }
            }
        }
    }

    /// The six edges of five stripes, in order, in the first six lanes.
    private typealias Edges = SIMD8<Double>

    /// The width of one module, if the stripes are a finder's. They are measured in pairs, from one edge to
    /// the next of its kind, which spreading ink does not change.
    private static func pitch(of edges: Edges) -> Double? {
        let pitch = (edges[4] - edges[0] + edges[5] - edges[1]) / 12
        let slack = 0.4 * pitch + 0.5
        func spans(_ first: Int, _ modules: Double) -> Bool {
            abs(edges[first + 2] - edges[first] - modules * pitch) <= slack
        }
        let isStriped = spans(0, 2) && spans(1, 4) && spans(2, 4) && spans(3, 2)
        return isStriped && pitch <= widestPitch && edges[3] - edges[2] >= 2 * pitch ? pitch : nil
    }

    /// Keeps a sighting if the column, the row and a diagonal through it all show the stripes.
    private mutating func confirm(x: Int, y: Int, threshold: UInt8, isInverted: Bool) {
        func cross(_ x: Int, _ y: Int, _ dx: Int, _ dy: Int) -> (offset: Double, pitch: Double)? {
            var edges = Edges.zero
            for direction in [-1, 1] {
                var (step, stripe) = (0, 0)
                while stripe < 3 {
                    step += direction
                    guard Double(abs(step)) < 5 * Self.widestPitch else { return nil }
                    let (u, v) = (x + step * dx, y + step * dy)
                    let isInk =
                        u >= 0 && u < image.width && v >= 0 && v < image.height
                        && (image.pixels[v * image.width + u] < threshold) != isInverted
                    guard isInk == (stripe == 1) else { continue }
                    edges[direction < 0 ? 2 - stripe : 3 + stripe] = Double(direction < 0 ? step + 1 : step)
                    stripe += 1
                }
            }
            return Self.pitch(of: edges).map { ((edges[1] + edges[2] + edges[3] + edges[4]) / 4, $0) }
        }
        guard let column = cross(x, y, 0, 1) else { return }
        let middle = Double(y) + column.offset
        guard let row = cross(x, Int(middle), 1, 0),
            max(row.pitch / column.pitch, column.pitch / row.pitch) < 2,
            cross(x, Int(middle), 1, 1) ?? cross(x, Int(middle), 1, -1) != nil
        else { return }
        let centre = Point(Double(x) + row.offset, middle) * scale
        finders.merge(
            Finder(centre: centre, pitch: (row.pitch + column.pitch) / 2 * scale, isInverted: isInverted))
    }
}

extension [Finder] {
    /// Adds a finder, or averages it into an earlier sighting of the same one.
    mutating func merge(_ new: Finder) {
        let match = lastIndex { old in
            abs(old.centre.y - new.centre.y) < 1.5 * old.pitch
                && abs(old.centre.x - new.centre.x) < 1.5 * old.pitch
                && old.isInverted == new.isInverted && abs(old.pitch - new.pitch) < 0.5 * old.pitch
        }
        guard let match else { return append(new) }
        self[match].sightings += new.sightings
        let share = Double(new.sightings) / Double(self[match].sightings)
        self[match].centre = self[match].centre * (1 - share) + new.centre * share
        self[match].pitch += (new.pitch - self[match].pitch) * share
    }
}
