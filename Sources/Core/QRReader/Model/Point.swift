/// A place in a picture, in pixels from its top-left corner: the first pixel's centre is (0.5, 0.5).
package struct Point: Sendable, Hashable {
    package var x: Double
    package var y: Double

    package init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }
}

extension Point {
    static let zero = Point(0, 0)

    init(_ x: Double, _ y: Double) { self.init(x: x, y: y) }

    init(middleOfModule x: Int, _ y: Int) { self.init(Double(x) + 0.5, Double(y) + 0.5) }

    var length: Double { dot(self).squareRoot() }

    func dot(_ other: Point) -> Double { x * other.x + y * other.y }

    /// Positive when `other` points clockwise of `self`, as seen in the picture.
    func cross(_ other: Point) -> Double { x * other.y - y * other.x }

    static func + (a: Point, b: Point) -> Point { Point(a.x + b.x, a.y + b.y) }
    static func - (a: Point, b: Point) -> Point { Point(a.x - b.x, a.y - b.y) }
    static func * (a: Point, factor: Double) -> Point { Point(a.x * factor, a.y * factor) }
}
