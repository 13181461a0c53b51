/// Two ways to walk along a row and find where it turns dark or light. Both take the row as light outside
/// `columns`, which start on the edge of a tile, and have one setting for each column of tiles.
extension GrayImage {
    /// How far to each side a pixel's surroundings reach, in pixels.
    private static let surroundings = 4
    private static let midGrey: UInt8 = 128

    /// Dark is whatever lies below a threshold.
    @inline(__always)
    func forEachEdge(
        inRow y: Int, columns: Range<Int>, thresholds: [UInt8], _ body: (_ x: Int, _ turnsDark: Bool) -> Void
    ) {
        precondition((0..<height).contains(y) && columns.lowerBound >= 0 && columns.upperBound <= width)
        var isDark = false
        pixels.withUnsafeBufferPointer { pixels in
            for x in stride(from: columns.lowerBound, to: columns.upperBound, by: Tiles.side) {
                let count = min(Tiles.side, columns.upperBound - x)
                let dark = Self.bits(
                    of: pixels, from: y * width + x, count: count, below: thresholds[x / Tiles.side])
                var edges = (dark ^ (dark << 1 | (isDark ? 1 : 0))) & (1 &<< UInt32(count) - 1)
                while edges != 0 {
                    isDark.toggle()
                    body(x + edges.trailingZeroBitCount, isDark)
                    edges &= edges - 1
                }
            }
        }
        if isDark { body(columns.upperBound, false) }
    }

    /// The row turns at a pixel that stands out from its surroundings by a margin. That needs no threshold,
    /// and so works in deep shade and right beside a highlight, but only for narrow stripes.
    @inline(__always)
    func forEachEdge(
        inRow y: Int, columns: Range<Int>, margins: [UInt8], relief: inout [UInt8],
        _ body: (_ x: Int, _ turnsDark: Bool) -> Void
    ) {
        measureRelief(inRow: y, columns: columns, into: &relief)
        var isDark = false
        relief.withUnsafeBufferPointer { relief in
            for x in stride(from: columns.lowerBound, to: columns.upperBound, by: Tiles.side) {
                let (count, margin) = (min(Tiles.side, columns.upperBound - x), margins[x / Tiles.side])
                let dark = Self.bits(of: relief, from: x, count: count, below: Self.midGrey - margin)
                let light = ~Self.bits(of: relief, from: x, count: count, below: Self.midGrey + margin)
                var ahead: UInt32 = 1 &<< UInt32(count) - 1
                while case let turns = (isDark ? light : dark) & ahead, turns != 0 {
                    isDark.toggle()
                    body(x + turns.trailingZeroBitCount, isDark)
                    ahead &= ~(turns ^ (turns - 1))
                }
            }
        }
        if isDark { body(columns.upperBound, false) }
    }

    /// How much lighter each pixel is than its surroundings in the row, with `midGrey` for no difference.
    private func measureRelief(inRow y: Int, columns: Range<Int>, into relief: inout [UInt8]) {
        precondition((0..<height).contains(y) && columns.lowerBound >= 0 && columns.upperBound <= width)
        precondition(relief.count == width && width > 2 * Self.surroundings)
        let (near, far) = (Self.surroundings / 2, Self.surroundings)
        let inner = columns.clamped(to: far..<width - far)
        pixels.withUnsafeBufferPointer { pixels in
            relief.withUnsafeMutableBufferPointer { relief in
                @inline(__always) func measure(_ x: Int, grey: (Int) -> UInt8) {
                    let left = Int16(grey(x &- far)) &+ Int16(grey(x &- near))
                    let right = Int16(grey(x &+ near)) &+ Int16(grey(x &+ far))
                    let level = Int16(grey(x)) &- (left &+ right) &>> 2 &+ Int16(Self.midGrey)
                    relief[x] = UInt8(truncatingIfNeeded: min(max(level, 0), 255))
                }
                let (start, last) = (y * width, width - 1)
                for x in inner { measure(x) { pixels[start &+ $0] } }
                for rim in [columns.clamped(to: 0..<far), columns.clamped(to: width - far..<width)] {
                    for x in rim { measure(x) { pixels[start + min(max($0, 0), last)] } }
                }
            }
        }
    }

    /// One bit for each of up to 16 pixels, set if it is below `threshold`, give or take one grey level.
    @inline(__always)
    private static func bits(
        of pixels: UnsafeBufferPointer<UInt8>, from start: Int, count: Int, below threshold: UInt8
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
