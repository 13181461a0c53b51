/// A symmetric, positive definite system of equations, factored once (Cholesky) and solved many times.
package struct LinearSystem {
    private let size: Int
    private var factor: [Double]

    /// Nil if the system is singular. `entry` is asked only for the lower triangle.
    package init?(size: Int, entry: (_ row: Int, _ column: Int) -> Double) {
        self.size = size
        factor = Array(repeating: 0, count: size * size)
        for row in 0..<size {
            for column in 0...row {
                var rest = entry(row, column)
                for k in 0..<column { rest -= factor[row * size + k] * factor[column * size + k] }
                if column < row {
                    factor[row * size + column] = rest / factor[column * size + column]
                } else {
                    guard rest > 0 else { return nil }
                    factor[row * size + row] = rest.squareRoot()
                }
            }
        }
    }

    package func solve(_ rightSide: [Double]) -> [Double] {
        var x = rightSide
        for row in 0..<size {
            for k in 0..<row { x[row] -= factor[row * size + k] * x[k] }
            x[row] /= factor[row * size + row]
        }
        for row in (0..<size).reversed() {
            for k in row + 1..<size { x[row] -= factor[k * size + row] * x[k] }
            x[row] /= factor[row * size + row]
        }
        return x
    }
}

/// Pearson's correlation of pairs that come one at a time.
struct Correlation {
    private var count = 0.0
    private var sums = SIMD2<Double>.zero
    private var squares = SIMD2<Double>.zero
    private var products = 0.0

    mutating func add(_ a: Float, _ b: Float) {
        let pair = SIMD2(Double(a), Double(b))
        count += 1
        sums += pair
        squares += pair * pair
        products += pair.x * pair.y
    }

    /// From -1 to 1; 0 if either side is constant.
    var value: Double {
        let spreads = squares * count - sums * sums
        guard spreads.min() > 1e-6 else { return 0 }
        return (products * count - sums.x * sums.y) / (spreads.x * spreads.y).squareRoot()
    }
}

extension Comparable {
    func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}
