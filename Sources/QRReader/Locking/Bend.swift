/// How far the paper has moved each point of a code from where a flat view would put it, in modules.
///
/// This is a Gaussian process over a fixed list of sites. Each measurement at one site improves the
/// prediction at the others and says how sure that is, which tells where to look next and how widely.
struct Bend {
    /// Standard deviations, before any measurement: of a shift or a tilt, in modules; of a curl, as a
    /// share of the code's size; and of a wrinkle, in modules.
    private static let shift = 3.0
    private static let curl = (tight: 0.012, loose: 0.035)
    private static let wrinkle = 0.5
    /// How far a wrinkle reaches, in modules.
    private static let wrinkleLength = 35.0

    private let sites: [Point]
    private let size: Double
    private let curl: Double
    private var covariances: [Double] = []
    private var measurements: [(site: Point, offset: Point, variance: Double)] = []
    /// The expected offset at each site.
    private(set) var predictions: [Point]

    init(sites: [Point], size: Double, isLoose: Bool) {
        self.sites = sites
        self.size = size
        curl = size * (isLoose ? Self.curl.loose : Self.curl.tight)
        predictions = sites.map { _ in .zero }
        covariances = sites.flatMap { a in sites.map { prior(a, $0) } }
    }

    /// The standard deviation of a site's prediction, in modules.
    func doubt(at site: Int) -> Double { max(0, covariances[site * sites.count + site]).squareRoot() }

    mutating func measure(_ offset: Point, at site: Int, error: Double) {
        measurements.append((sites[site], offset, error * error))
        let count = sites.count
        let shared = Array(covariances[site * count..<(site + 1) * count])
        let surprise = offset - predictions[site]
        for row in 0..<count {
            let gain = shared[row] / (shared[site] + error * error)
            predictions[row] = predictions[row] + surprise * gain
            for column in 0..<count { covariances[row * count + column] -= gain * shared[column] }
        }
    }

    /// The expected offset at any points.
    func offsets(at points: [Point]) -> [Point] {
        var offsets = points.map { _ in Point.zero }
        let system = LinearSystem(size: measurements.count) { a, b in
            prior(measurements[a].site, measurements[b].site) + (a == b ? measurements[a].variance : 0)
        }
        guard let system else { return offsets }
        let weights = zip(
            system.solve(measurements.map(\.offset.x)), system.solve(measurements.map(\.offset.y)))
        for (measurement, (x, y)) in zip(measurements, weights) {
            for index in points.indices {
                offsets[index] = offsets[index] + Point(x, y) * prior(measurement.site, points[index])
            }
        }
        return offsets
    }

    /// The covariance of the offsets at two points, before any measurement.
    @inline(__always)
    private func prior(_ a: Point, _ b: Point) -> Double {
        let middle = Point(size / 2, size / 2)
        let alike = (a - middle).dot(b - middle) * (4 / (size * size))
        let reach = Self.wrinkleLength * Self.wrinkleLength
        return Self.shift * Self.shift * (1 + alike) + curl * curl * alike * alike
            + Self.wrinkle * Self.wrinkle * reach / (reach + (a - b).dot(a - b))
    }
}
