/// An unread code between two that were read. A sharp fold through it leaves each side in the plane of its neighbour.
struct Bridge: Sendable {
    /// Two flat views meet within this many modules if a fold is all that lies between them.
    private static let widestJoint = 3.0

    let placement: Placement
    /// The code as the neighbour at its top or left would have it, and as the opposite one would.
    private let (near, far): (Homography, Homography)
    /// One module from the first towards the second.
    private let step: Point

    /// One for each way in which the code at `placement` has like codes on both sides.
    static func all(over placement: Placement, among decoded: [Decoded]) -> [Bridge] {
        let (quad, neighbours) = (placement.quad, placement.neighbours)
        /// The view from the code that lies on that side.
        func view(from side: Int) -> Homography? {
            let centre = neighbours[side].quad.centre
            let code = decoded.first {
                $0.symbol.version == placement.version.number && $0.quad.contains(centre)
            }
            let guess = code.map { placement.settled(on: $0.quad).neighbours[(side + 2) % 4] }
            return guess?.quad.contains(quad.centre) == true ? guess?.view : nil
        }
        return [Point(1, 0), Point(0, 1)].enumerated().compactMap { side, step in
            guard let near = view(from: side + 2), let far = view(from: side) else { return nil }
            return Bridge(placement: placement, near: near, far: far, step: step)
        }
    }

    /// Nil if the two views do not meet.
    func makeGrid() -> Grid? {
        let across = Point(step.y, step.x)
        /// Where the two views come closest on a line that runs from one neighbour to the other.
        func fold(at offset: Double) -> (place: Double, gap: Double) {
            let start = across * offset
            let gaps = (0...placement.version.size).map { place in
                let point = start + step * Double(place)
                return (place: Double(place), gap: (near(point) - far(point)).length)
            }
            return gaps.min { $0.gap < $1.gap } ?? (0, .infinity)
        }
        let middle = fold(at: placement.size / 2)
        guard middle.gap < Self.widestJoint * placement.quad.pitch(of: placement.version) else { return nil }
        let (first, last) = (fold(at: 0).place, fold(at: placement.size).place)
        return Grid(size: placement.version.size) { points in
            points.map { point in
                let edge = first + (last - first) * point.dot(across) / placement.size
                return point.dot(step) < edge ? near(point) : far(point)
            }
        }
    }
}
