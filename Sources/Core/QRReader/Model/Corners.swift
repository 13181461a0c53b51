/// The geometry of a code's four corners, which go round from its top left.
extension [Point] {
    package var centre: Point {
        reduce(.zero, +) * (1 / Double(count))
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
            if (to - from).cross(point - from) > 0 { right = true } else { left = true }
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
    package func projected(_ u: Double, _ v: Double) -> Point? {
        Homography(from: 0, to: 1, onto: Quad(self)).inView(Point(u, v))
    }
}

extension Point {
    package func distance(to other: Point) -> Double { (self - other).length }
}
