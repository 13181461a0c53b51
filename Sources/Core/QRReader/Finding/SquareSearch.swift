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
        return shares.flatMap { blobs(of: darkRuns(in: image, share: $0)).compactMap(square) }
            .sorted { $0.squareness > $1.squareness }.map { $0.quad }
    }

    /// Dark is anything below a `share` of the way from the local mean to the local white.
    private static func darkRuns(in image: GrayImage, share: Double) -> [Run] {
        let tiles = Tiles(image)
        var runs: [Run] = []
        for row in 0..<tiles.rows {
            let thresholds = (0..<tiles.columns).map { column in
                let greys = tiles.around(column, row)
                let (white, mean) = (Double(greys.lightest), Double(greys.mean))
                return UInt8(min(mean + share * (white - mean), white * (1 - leastContrast)))
            }
            for y in row * Tiles.side..<min((row + 1) * Tiles.side, image.height) {
                var start = 0
                image.forEachEdge(inRow: y, columns: 0..<image.width, thresholds: thresholds) {
                    x, turnsDark in
                    if turnsDark {
                        start = x
                        return
                    }
                    runs.append(
                        Run(y: Int32(y), start: Int32(start), end: Int32(x), parent: Int32(runs.count)))
                }
            }
        }
        return runs
    }

    /// Groups runs that touch, by union-find. Leaves out blobs with too few rows to be a code.
    private static func blobs(of runs: consuming [Run]) -> [[Run]] {
        func root(_ index: Int, in runs: inout [Run]) -> Int {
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
            var other = above
            while runs[other].y < run.y && runs[other].start < run.end {
                let (a, b) = (root(other, in: &runs), root(index, in: &runs))
                runs[max(a, b)].parent = Int32(min(a, b))
                other += 1
            }
        }
        var slots = [Int32](repeating: -1, count: runs.count)
        var blobs: [[Run]] = []
        for index in runs.indices.reversed() {
            let top = root(index, in: &runs)
            if slots[top] < 0 {
                guard Double(runs[index].y - runs[top].y) >= smallestSide else { continue }
                slots[top] = Int32(blobs.count)
                blobs.append([])
            }
            blobs[Int(slots[top])].append(runs[index])
        }
        return blobs
    }

    private static func square(around blob: [Run]) -> (quad: Quad, squareness: Double)? {
        let hull = hull(of: blob)
        let quad = largestQuad(in: hull)
        let hullArea = zip(hull, hull.dropFirst() + hull.prefix(1)).reduce(0) { $0 + $1.0.cross($1.1) / 2 }
        let darkArea = blob.reduce(0) { $0 + Double($1.end - $1.start) }
        let sides = quad.sideLengths.sorted()
        guard quad.isConvex, sides[0] >= smallestSide, sides[3] <= mostElongation * sides[0],
            quad.area >= leastSquareness * hullArea, darkArea >= leastFill * quad.area
        else { return nil }
        return (quad, quad.area / hullArea)
    }

    /// The convex hull, clockwise, of runs that come from the bottom row up.
    private static func hull(of blob: [Run]) -> [Point] {
        var (lefts, rights) = ([Point](), [Point]())
        for run in blob {
            let y = Double(run.y) + 0.5
            if lefts.last?.y == y { lefts.removeLast() } else { rights.append(Point(Double(run.end), y)) }
            lefts.append(Point(Double(run.start), y))
        }
        func convexChain(_ points: [Point]) -> [Point] {
            points.reduce(into: []) { chain, point in
                while let last = chain.last, chain.count > 1,
                    (last - chain[chain.count - 2]).cross(point - last) <= 0
                { chain.removeLast() }
                chain.append(point)
            }
        }
        return convexChain(lefts) + convexChain(rights.reversed())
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
