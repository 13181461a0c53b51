/// Five stripes that a line crosses, which may be the 1:1:3:1:1 of a finder.
struct Stripes {
    /// Wider stripes, in pixels a module, are left to the next level of the pyramid.
    static let widestPitch: Int32 = 7
    /// An edge that has not been met yet, and is too far off to be part of any finder.
    private static let nowhere: Int32 = -1_000

    /// The six edges along the line, in pixels and in order, in the first six lanes.
    var edges = SIMD8<Int32>(repeating: nowhere)

    /// A pixel in the middle stripe.
    var middle: Int { Int(edges[2] + edges[3]) / 2 }
    var centre: Double { Double(edges[1] + edges[2] + edges[3] + edges[4]) / 4 }
    /// The width of one module, if they are a finder's.
    var pitch: Double { Double(twelveModules) / 12 }

    private var twelveModules: Int32 { edges[4] &- edges[0] &+ edges[5] &- edges[1] }

    /// Stripes are measured in pairs, from one edge to the next of its kind, which spreading ink does not change.
    /// A pair may be out by 0.4 of a module and half a pixel.
    var areFinder: Bool {
        let twelve = twelveModules
        /// In twelfths of a pixel.
        @inline(__always) func error(_ first: Int, _ modules: Int32) -> UInt32 {
            (12 &* (edges[first + 2] &- edges[first]) &- modules &* twelve).magnitude
        }
        let worst = max(max(error(0, 2), error(1, 4)), max(error(2, 4), error(3, 2)))
        return 5 &* worst <= 2 &* twelve.magnitude &+ 30 && twelve <= 12 * Self.widestPitch
            && 6 &* (edges[3] &- edges[2]) >= twelve
    }

    /// Moves on to the next edge of a row, and says whether a finder ends there.
    @inline(__always)
    mutating func endFinder(at x: Int) -> Bool {
        edges = SIMD8(edges[1], edges[2], edges[3], edges[4], edges[5], Int32(truncatingIfNeeded: x), 0, 0)
        return areFinder
    }
}
