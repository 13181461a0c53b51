/// Finds codes by their shape. Blur destroys a finder's stripes long before it hides that a code is a dark
/// square on light paper, so this works where a search for finders does not.
enum SquareSearch {
    /// The shortest side worth a look, in pixels of the level searched.
    private static let smallestSide = 16.0
    /// Ink is at least this much darker than paper, as a share of the paper's grey.
    private static let leastContrast = 0.05
    /// Where dark ends, on the way from the local mean to white. A line beside a gutter greys it, by more or
    /// less as it lies, so two lower ends are tried then.
    private static let darkShares = (usual: [0.5], withoutLines: [0.3, 0.12])
    /// The share of its hull that a blob's four corners must enclose, and of that, the share that is dark.
    private static let leastSquareness = 0.8
    private static let leastFill = 0.4
    /// The longest side over the shortest, in the steepest view worth trying.
    private static let mostElongation = 2.5

    /// A stretch of dark pixels in one row.
    private struct Run {
        let y: Int32
        let start: Int32
        let end: Int32
        /// An earlier run of the same blob, or this run's own index.
        var parent: Int32
    }

    /// Runs that touch, which are added from the last to the first.
    private struct Blob {
        /// From the first dark pixel of each row to its last, from the bottom row up.
        private(set) var rows: [(y: Int32, start: Int32, end: Int32)] = []
        private(set) var area = 0

        init(rows count: Int) { rows.reserveCapacity(count) }

        mutating func add(_ run: Run) {
            area += Int(run.end - run.start)
            if rows.last?.y == run.y {
                rows[rows.count - 1].start = run.start
            } else {
                rows.append((run.y, run.start, run.end))
            }
        }
    }

    /// What is taken for a code.
    enum Look {
        case dark
        /// Dark, once thin lines are wiped out. A streak or a stroke joins the codes that it crosses into one blob.
        case darkWithoutLines
        case light
    }

    /// The nearly square blobs of one level of a pyramid, in that level's pixels, squarest first.
    static func squares(in level: GrayImage, _ look: Look) -> [Quad] {
        let soft = level.softened(inverted: look == .light)
        let (image, shares) =
            look == .darkWithoutLines
            ? (soft.withoutThinLines(), darkShares.withoutLines) : (soft, darkShares.usual)
        let tiles = Tiles(image)
        return shares.flatMap { blobs(of: darkRuns(in: image, tiles: tiles, share: $0)).compactMap(square) }
            .sorted { $0.squareness > $1.squareness }.map { $0.quad }
    }

    /// Dark is anything below a `share` of the way from the local mean to the local white.
    private static func darkRuns(in image: GrayImage, tiles: Tiles, share: Double) -> [Run] {
        var edges = RowEdges(in: image)
        var runs: [Run] = []
        for row in 0..<tiles.rows {
            let tileThresholds = (0..<tiles.columns).map { column in
                let greys = tiles.around(column, row)
                let (white, mean) = (Double(greys.lightest), Double(greys.mean))
                return UInt8(min(mean + share * (white - mean), white * (1 - leastContrast)))
            }
            let thresholds = Tiles.spread(tileThresholds)
            for y in row * Tiles.side..<min((row + 1) * Tiles.side, image.height) {
                edges.find(inRow: y, columns: 0..<image.width, thresholds: thresholds)
                let first = runs.count
                edges.withPlaces { places in
                    runs += (0..<edges.count / 2).lazy.map { run in
                        Run(
                            y: Int32(y), start: places[2 * run], end: places[2 * run + 1],
                            parent: Int32(first + run))
                    }
                }
            }
        }
        return runs
    }

    /// Groups runs that touch, by union-find. Leaves out blobs with too few rows to be a code.
    private static func blobs(of runs: consuming [Run]) -> [Blob] {
        runs.withUnsafeMutableBufferPointer { runs in
            func root(_ index: Int) -> Int {
                var index = index
                while runs[index].parent != index {
                    runs[index].parent = runs[Int(runs[index].parent)].parent
                    index = Int(runs[index].parent)
                }
                return index
            }
            var above = 0
            for index in runs.indices {
                let run = runs[index]
                while (runs[above].y, runs[above].end) <= (run.y - 1, run.start) { above += 1 }
                var (other, own) = (above, index)
                while runs[other].y < run.y && runs[other].start < run.end {
                    let theirs = root(other)
                    runs[max(own, theirs)].parent = Int32(truncatingIfNeeded: min(own, theirs))
                    own = min(own, theirs)
                    other += 1
                }
            }
            // A parent comes before its children, so one pass takes every run to its root.
            for index in runs.indices { runs[index].parent = runs[Int(runs[index].parent)].parent }
        }
        var slots = [Int32](repeating: -1, count: runs.count)
        var blobs: [Blob] = []
        for index in runs.indices.reversed() {
            let (run, top) = (runs[index], Int(runs[index].parent))
            if slots[top] < 0 {
                guard Double(run.y - runs[top].y) >= smallestSide else { continue }
                slots[top] = Int32(blobs.count)
                blobs.append(Blob(rows: Int(run.y - runs[top].y) + 1))
            }
            blobs[Int(slots[top])].add(run)
        }
        return blobs
    }

    private static func square(around blob: Blob) -> (quad: Quad, squareness: Double)? {
        let hull = hull(of: blob)
        let quad = largestQuad(in: hull)
        let hullArea = zip(hull, hull.dropFirst() + hull.prefix(1)).reduce(0) { $0 + $1.0.cross($1.1) / 2 }
        let sides = quad.sideLengths.sorted()
        guard quad.isConvex, sides[0] >= smallestSide, sides[3] <= mostElongation * sides[0],
            quad.area >= leastSquareness * hullArea, Double(blob.area) >= leastFill * quad.area
        else { return nil }
        return (quad, quad.area / hullArea)
    }

    /// The convex hull, clockwise.
    private static func hull(of blob: Blob) -> [Point] {
        Array(unsafeUninitializedCapacity: 2 * blob.rows.count) { hull, count in
            var end = 0
            func extend(chainFrom first: Int, to x: Int32, _ y: Int32) {
                let point = Point(Double(x), Double(y) + 0.5)
                while end > first + 1, (hull[end - 1] - hull[end - 2]).cross(point - hull[end - 1]) <= 0 {
                    end -= 1
                }
                hull[end] = point
                end += 1
            }
            for row in blob.rows { extend(chainFrom: 0, to: row.start, row.y) }
            let top = end
            for row in blob.rows.reversed() { extend(chainFrom: top, to: row.end, row.y) }
            count = end
        }
    }

    /// Takes the points furthest to each side of one diagonal as the other diagonal, until that settles.
    private static func largestQuad(in hull: [Point]) -> Quad {
        func furthest(_ distance: (Point) -> Double) -> Point {
            hull.max { distance($0) < distance($1) } ?? .zero
        }
        let first = furthest { ($0 - hull[0]).length }
        var corners = [first, first, furthest { ($0 - first).length }, first]
        for _ in 0..<3 {
            let diagonal = corners[2] - corners[0]
            corners = [furthest { $0.cross(diagonal) }, corners[2], furthest(diagonal.cross), corners[0]]
        }
        return Quad(corners)
    }
}
