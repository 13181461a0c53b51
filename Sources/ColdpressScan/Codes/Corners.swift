import QRReader

/// The geometry of a code's four corners, which go round from its top left.
extension [Point] {
    package var centre: Point {
        Point(x: map(\.x).reduce(0, +) / Double(count), y: map(\.y).reduce(0, +) / Double(count))
    }

    /// The mean length of the sides.
    package var side: Double {
        indices.map { self[$0].distance(to: self[($0 + 1) % count]) }.reduce(0, +) / Double(count)
    }

    /// Whether `point` is inside, whichever way round the corners go.
    package func surround(_ point: Point) -> Bool {
        var (left, right) = (false, false)
        for index in indices {
            let (from, to) = (self[index], self[index + 1 == count ? 0 : index + 1])
            let turn = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
            if turn > 0 { right = true } else { left = true }
        }
        return left != right
    }

    /// The corners of a code `across` and `down` code widths from this one, in the same perspective.
    /// Nil if that lies near or beyond the horizon.
    package func shifted(across: Double, down: Double, scale: Double = 1) -> [Point]? {
        let corners = [(0.0, 0.0), (scale, 0), (scale, scale), (0, scale)].compactMap {
            projected(across + $0, down + $1)
        }
        return corners.count == 4 ? corners : nil
    }

    /// Where the perspective that takes the unit square to these corners takes (`u`, `v`).
    func projected(_ u: Double, _ v: Double) -> Point? {
        let (a, b, c, d) = (self[0], self[1], self[2], self[3])
        let (skewX, skewY) = (a.x - b.x + c.x - d.x, a.y - b.y + c.y - d.y)
        let determinant = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y)
        let g = (skewX * (d.y - c.y) - skewY * (d.x - c.x)) / determinant
        let h = (skewY * (b.x - c.x) - skewX * (b.y - c.y)) / determinant
        let depth = g * u + h * v + 1
        let x = ((b.x - a.x + g * b.x) * u + (d.x - a.x + h * d.x) * v + a.x) / depth
        let y = ((b.y - a.y + g * b.y) * u + (d.y - a.y + h * d.y) * v + a.y) / depth
        return depth > 0.1 && abs(x) < 1e9 && abs(y) < 1e9 ? Point(x: x, y: y) : nil
    }
}

extension Point {
    func distance(to other: Point) -> Double {
        ((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y)).squareRoot()
    }
}
