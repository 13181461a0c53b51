/// How stored pixels are turned for viewing, as EXIF and TIFF number it.
///
/// Codes are read however they lie, so pixels are never turned for reading: only the results are.
package struct Orientation: Sendable {
    package static let upright = Orientation(1)

    /// Applied in this order.
    private let swapsAxes: Bool
    private let flipsX: Bool
    private let flipsY: Bool

    package init(_ number: Int) {
        swapsAxes = (5...8).contains(number)
        flipsX = [2, 3, 6, 7].contains(number)
        flipsY = [3, 4, 7, 8].contains(number)
    }

    /// From the first directory of an EXIF block, which is laid out as a TIFF file.
    package init(exif: [UInt8]) {
        self.init(TIFFDirectory.first(in: exif)?.orientation ?? 1)
    }

    func viewedSize(of image: GrayImage) -> (width: Int, height: Int) {
        swapsAxes ? (image.height, image.width) : (image.width, image.height)
    }

    /// Where a point of the stored `image` is seen.
    func viewed(_ point: Point, in image: GrayImage) -> Point {
        let (width, height) = viewedSize(of: image)
        let (x, y) = swapsAxes ? (point.y, point.x) : (point.x, point.y)
        return Point(x: flipsX ? Double(width) - x : x, y: flipsY ? Double(height) - y : y)
    }

    package func viewed(_ image: GrayImage) -> GrayImage {
        guard swapsAxes || flipsX || flipsY else { return image }
        let (width, height) = viewedSize(of: image)
        var pixels = image.pixels
        for y in 0..<height {
            for x in 0..<width {
                let (u, v) = (flipsX ? width - 1 - x : x, flipsY ? height - 1 - y : y)
                pixels[y * width + x] = image.pixels[swapsAxes ? u * image.width + v : v * image.width + u]
            }
        }
        return GrayImage(width: width, height: height, pixels: pixels)
    }
}
