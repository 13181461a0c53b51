/// A place in a picture, in pixels from its top-left corner: the first pixel's centre is (0.5, 0.5).
package struct Point: Sendable, Hashable {
    package var x: Double
    package var y: Double

    package init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }
}
