/// Filters over the 5 x 5 window round each module. They have no meaning on a rim two modules wide, where
/// they give zero or wrap round to another row; callers give the rim no weight.
extension Plane {
    /// How many modules a filter reaches each way.
    static let reach = 2
    /// The steps from a module to each of those in its window, row after row.
    static let window = (-reach...reach).flatMap { dy in (-reach...reach).map { (dx: $0, dy: dy) } }

    /// The sum over each module's window, with one weight for each place in it.
    func filtered(by weights: [Float]) -> Plane {
        typealias Lanes = SIMD16<Float>
        let taps = zip(Self.window, weights).filter { $1 != 0 }.map {
            (offset: $0.dy * side + $0.dx, weight: $1)
        }
        let rim = Self.reach * (side + 1)
        let last = values.count - rim - Lanes.scalarCount
        precondition(last >= rim)
        return values.withUnsafeBytes { source in
            Plane(side: side) { result in
                result[..<rim].initialize(repeating: 0)
                result[(result.count - rim)...].initialize(repeating: 0)
                for group in stride(from: rim, to: last + Lanes.scalarCount, by: Lanes.scalarCount) {
                    let start = min(group, last)
                    var sums = Lanes.zero
                    for (offset, weight) in taps {
                        sums +=
                            weight
                            * source.loadUnaligned(fromByteOffset: (start &+ offset) &* 4, as: Lanes.self)
                    }
                    UnsafeMutableRawBufferPointer(result).storeBytes(
                        of: sums, toByteOffset: start &* 4, as: Lanes.self)
                }
            }
        }
    }

    @inline(__always)
    func filtered(_ weight: (_ dx: Int, _ dy: Int) -> Float) -> Plane {
        filtered(by: Self.window.map(weight))
    }

    /// Each value times `middle`, plus its four nearest neighbours times `beside`.
    func filtered(middle: Float, beside: Float) -> Plane {
        filtered { $0 == 0 && $1 == 0 ? middle : abs($0) + abs($1) == 1 ? beside : 0 }
    }

    /// This plane plus a weighted sum of others.
    func adding(_ planes: [Plane], times weights: ArraySlice<Float>) -> Plane {
        zip(planes, weights).reduce(self) { sum, term in sum.combined(with: term.0) { $0 + term.1 * $1 } }
    }
}

/// Evenly spaced rows of a plane, without its rim: enough for statistics, at a fraction of the cost.
struct Excerpt {
    /// About how many values are taken. Fitting thirty weights to so many costs under 1% in added noise.
    private static let enough = 4000

    private var values: [Float]

    /// The values that lie `dx` and `dy` from the modules taken, at most `Plane.reach` each way.
    init(_ plane: Plane, dx: Int = 0, dy: Int = 0) {
        let width = plane.side - 2 * Plane.reach
        let rows = min(width, Self.enough / width + 1)
        values = Array(unsafeUninitializedCapacity: rows * width) { values, count in
            plane.values.withUnsafeBytes { source in
                for row in 0..<rows {
                    let start = (Plane.reach + row * width / rows + dy) * plane.side + Plane.reach + dx
                    UnsafeMutableRawBufferPointer(
                        UnsafeMutableBufferPointer(rebasing: values[(row * width)...])
                    )
                    .copyMemory(from: .init(rebasing: source[4 * start..<4 * (start + width)]))
                }
            }
            count = rows * width
        }
    }

    var median: Float { values.roughQuantile(0.5) }

    /// One excerpt for each place in the window.
    static func window(on plane: Plane) -> [Excerpt] { Plane.window.map { Excerpt(plane, dx: $0, dy: $1) } }

    @inline(__always)
    private init(count: Int, value: (Int) -> Float) {
        values = Array(unsafeUninitializedCapacity: count) { values, filled in
            for i in 0..<count { values[i] = value(i) }
            filled = count
        }
    }

    @inline(__always)
    func map(_ transform: (Float) -> Float) -> Excerpt {
        values.withUnsafeBufferPointer { a in Excerpt(count: a.count) { transform(a[$0]) } }
    }

    static func * (a: Excerpt, b: Excerpt) -> Excerpt {
        precondition(a.values.count == b.values.count)
        return a.values.withUnsafeBufferPointer { a in
            b.values.withUnsafeBufferPointer { b in Excerpt(count: a.count) { a[$0] * b[$0] } }
        }
    }

    /// Inlined, it loses its vector instructions in WebAssembly.
    @inline(never)
    func dot(_ other: Excerpt) -> Float {
        typealias Lanes = SIMD16<Float>
        precondition(other.values.count == values.count)
        let groups = values.count / Lanes.scalarCount
        let sums = values.withUnsafeBytes { a in
            other.values.withUnsafeBytes { b in
                // Outside the closure, this would go through memory at every step in WebAssembly.
                var sums = Lanes.zero
                for group in 0..<groups {
                    let offset = group &* MemoryLayout<Lanes>.size
                    sums +=
                        a.loadUnaligned(fromByteOffset: offset, as: Lanes.self)
                        * b.loadUnaligned(fromByteOffset: offset, as: Lanes.self)
                }
                return sums
            }
        }
        return (groups * Lanes.scalarCount..<values.count).reduce(sums.sum()) {
            $0 + values[$1] * other.values[$1]
        }
    }
}

/// Finds the weighted sum of some inputs that comes nearest to a target, by weighted least squares.
struct LeastSquares {
    /// Added to the diagonal, as a share of it, so that flat or repetitive input still has a solution.
    private static let ridge = 1e-4

    private let weighted: [Excerpt]
    private let system: LinearSystem

    init?(inputs: [Excerpt], importance: Plane) {
        let importance = Excerpt(importance)
        let weighted = inputs.map { $0 * importance }
        let system = LinearSystem(size: inputs.count) { row, column in
            Double(weighted[row].dot(inputs[column])) * (row == column ? 1 + Self.ridge : 1)
        }
        guard let system else { return nil }
        self.weighted = weighted
        self.system = system
    }

    func weights(toward target: Plane) -> [Float] {
        let target = Excerpt(target)
        return system.solve(weighted.map { Double($0.dot(target)) }).map(Float.init)
    }
}
