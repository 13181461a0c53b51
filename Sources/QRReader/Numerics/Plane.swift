/// A square of numbers, row after row: one for each module of a code, or one for each cell of modules.
///
/// The unchecked loops over whole planes are here and in `Plane+Cells`; each checks its sizes first.
struct Plane: Sendable {
    let side: Int
    var values: [Float]

    init(side: Int, repeating value: Float = 0) {
        self.side = side
        values = Array(repeating: value, count: side * side)
    }

    /// `fill` must write every value.
    @inline(__always)
    init(side: Int, fill: (UnsafeMutableBufferPointer<Float>) -> Void) {
        self.side = side
        values = Array(unsafeUninitializedCapacity: side * side) { buffer, count in
            fill(buffer)
            count = side * side
        }
    }

    subscript(x: Int, y: Int) -> Float {
        get { values[y * side + x] }
        set { values[y * side + x] = newValue }
    }

    @inline(__always)
    func map(_ transform: (Float) -> Float) -> Plane {
        combined(with: self) { value, _ in transform(value) }
    }

    @inline(__always)
    func combined(with other: Plane, _ combine: (Float, Float) -> Float) -> Plane {
        precondition(other.side == side)
        return values.withUnsafeBufferPointer { a in
            other.values.withUnsafeBufferPointer { b in
                Plane(side: side) { result in
                    for i in 0..<a.count { result[i] = combine(a[i], b[i]) }
                }
            }
        }
    }

    static func + (a: Plane, b: Plane) -> Plane { a.combined(with: b, +) }
    static func - (a: Plane, b: Plane) -> Plane { a.combined(with: b, -) }
    static func * (a: Plane, b: Plane) -> Plane { a.combined(with: b, *) }
    static func * (a: Plane, factor: Float) -> Plane { a.map { $0 * factor } }

    var median: Float {
        // Every seventh value is plenty, and does not fall into step with the rows.
        let some = stride(from: 0, to: values.count, by: 7).map { values[$0] }.sorted()
        return some[some.count / 2]
    }
}

/// One input of a filter: a plane, read at a fixed distance from the module being worked out.
struct Tap {
    /// How many modules a tap may reach each way. Filters leave out a rim this wide.
    static let reach = 2

    let plane: Plane
    fileprivate let offset: Int

    init(_ plane: Plane, dx: Int = 0, dy: Int = 0) {
        precondition(abs(dx) <= Self.reach && abs(dy) <= Self.reach && plane.side > 2 * Self.reach)
        self.plane = plane
        offset = dy * plane.side + dx
    }

    /// The taps of a square window, row after row.
    static func window(on plane: Plane, reach: Int = reach) -> [Tap] {
        (-reach...reach).flatMap { dy in (-reach...reach).map { Tap(plane, dx: $0, dy: dy) } }
    }

    /// The indices that every tap can be read at. They include the left and right rims, where taps wrap
    /// round to another row: callers give those no weight.
    fileprivate var span: Range<Int> {
        let rim = Self.reach * (plane.side + 1)
        return rim..<plane.values.count - rim
    }

    /// The sum over all modules of this tap times `other`.
    func dot(_ other: Tap) -> Double {
        precondition(other.plane.side == plane.side)
        typealias Lanes = SIMD16<Float>
        let span = span
        return plane.values.withUnsafeBytes { a in
            other.plane.values.withUnsafeBytes { b in
                var sums = Lanes.zero
                var i = span.lowerBound
                while i &+ Lanes.scalarCount <= span.upperBound {
                    sums +=
                        a.loadUnaligned(fromByteOffset: (i &+ offset) &* 4, as: Lanes.self)
                        * b.loadUnaligned(fromByteOffset: (i &+ other.offset) &* 4, as: Lanes.self)
                    i &+= Lanes.scalarCount
                }
                return (i..<span.upperBound).reduce(Double(sums.sum())) {
                    $0 + Double(plane.values[$1 + offset] * other.plane.values[$1 + other.offset])
                }
            }
        }
    }
}

extension Plane {
    /// The weighted sum of `taps`, of which there is at least one.
    init(filtering taps: [Tap], by weights: [Float]) {
        self.init(side: taps[0].plane.side)
        for (tap, weight) in zip(taps, weights) {
            precondition(tap.plane.side == side)
            let (span, offset) = (tap.span, tap.offset)
            values.withUnsafeMutableBufferPointer { result in
                tap.plane.values.withUnsafeBufferPointer { source in
                    for i in span { result[i] += weight * source[i &+ offset] }
                }
            }
        }
    }
}

/// Finds the filter over some taps that comes nearest to a target, by weighted least squares.
struct FilterFit {
    /// Added to the diagonal, as a share of it, so that flat or repetitive input still has a solution.
    private static let ridge = 1e-4

    private let weighted: [Tap]
    private let system: LinearSystem

    /// `importance` must be zero on the rim.
    init?(taps: [Tap], importance: Plane) {
        let weighted = taps.map { Tap(Plane(filtering: [$0], by: [1]) * importance) }
        let system = LinearSystem(size: taps.count) { row, column in
            weighted[row].dot(taps[column]) * (row == column ? 1 + Self.ridge : 1)
        }
        guard let system else { return nil }
        self.weighted = weighted
        self.system = system
    }

    func weights(toward target: Plane) -> [Float] {
        system.solve(weighted.map { $0.dot(Tap(target)) }).map(Float.init)
    }
}
