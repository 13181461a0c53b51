extension GrayImage {
    /// Reports each place where a row turns dark or light, taking it as light outside `columns`.
    /// `thresholds` has one grey for each column of tiles.
    @inline(__always)
    func forEachEdge(
        inRow y: Int, columns: Range<Int>, thresholds: [UInt8], _ body: (_ x: Int, _ turnsDark: Bool) -> Void
    ) {
        precondition((0..<height).contains(y) && columns.lowerBound >= 0 && columns.upperBound <= width)
        var isDark = false
        pixels.withUnsafeBufferPointer { pixels in
            var x = columns.lowerBound
            while x < columns.upperBound {
                let end = min((x / Tiles.side + 1) * Tiles.side, columns.upperBound)
                let (threshold, start) = (thresholds[x / Tiles.side], y * width + x)
                let dark = Self.darkBits(of: pixels, from: start, count: end - x, threshold: threshold)
                var edges = (dark ^ (dark << 1 | (isDark ? 1 : 0))) & (1 &<< UInt32(end - x) - 1)
                while edges != 0 {
                    isDark.toggle()
                    body(x + edges.trailingZeroBitCount, isDark)
                    edges &= edges - 1
                }
                x = end
            }
        }
        if isDark { body(columns.upperBound, false) }
    }

    /// One bit for each of up to 16 pixels, set if it is below `threshold`, give or take one grey level.
    @inline(__always)
    private static func darkBits(
        of pixels: UnsafeBufferPointer<UInt8>, from start: Int, count: Int, threshold: UInt8
    ) -> UInt32 {
        guard count == 16 else {
            return (0..<count).reduce(0) { $0 | (pixels[start + $1] < threshold ? 1 : 0) << UInt32($1) }
        }
        // Eight pixels to a word. Each is halved, to free its top bit for the borrow from a subtraction,
        // and a multiplication then gathers the eight top bits.
        let (ones, tops): (UInt64, UInt64) = (0x0101_0101_0101_0101, 0x8080_8080_8080_8080)
        func bits(_ offset: Int) -> UInt32 {
            let greys = UnsafeRawBufferPointer(pixels).loadUnaligned(
                fromByteOffset: start &+ offset, as: UInt64.self)
            let isDark = ~((greys.littleEndian >> 1 | tops) &- ones &* UInt64(threshold >> 1)) & tops
            return UInt32(truncatingIfNeeded: (isDark &* 0x0002_0408_1020_4081) >> 56)
        }
        return bits(0) | bits(8) << 8
    }
}
