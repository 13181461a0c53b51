/// A picture as 8-bit grey levels, gamma-encoded as files store them: 0 is black.
package struct GrayImage: Sendable {
    package let width: Int
    package let height: Int
    /// `width * height` levels, row after row from the top.
    package var pixels: [UInt8]

    package init(width: Int, height: Int, pixels: [UInt8]) {
        precondition(width >= 0 && height >= 0 && pixels.count == width * height)
        self.width = width
        self.height = height
        self.pixels = pixels
    }
}
