/// Measures linear light between pixels, at the level of the pyramid that suits one code.
struct Sampler {
    /// A coarser level averages noise away, and is taken while it leaves this many pixels a module.
    private static let leastPitch = 2.8

    private let image: GrayImage
    private let scale: Float
    /// All ones for a light-on-dark code, which is then measured as its negative.
    private let flip: UInt32
    /// What is taken to lie beyond the picture's edge: the paper.
    private var beyond: Float = 0

    /// A sampler for a code that shows `size` modules a side within `quad`.
    init(_ pyramid: Pyramid, over quad: Quad, size: Double, isInverted: Bool) {
        let pitch = (quad.sideLengths.min() ?? 0) / size
        let level = pyramid.levels.indices.last { pitch >= Self.leastPitch * Double(1 << $0) } ?? 0
        image = pyramid.levels[level]
        scale = 1 / Float(1 << level)
        flip = isInverted ? .max : 0
        let (start, diagonal) = (quad.corners[0], quad.corners[2] - quad.corners[0])
        beyond = (0...16).reduce(0) { max($0, light(at: start + diagonal * (Double($1) / 16))) }
    }

    /// From about 0 for black to 1 for white.
    func light(at point: Point) -> Float {
        image.pixels.withUnsafeBytes { light(Float(point.x), Float(point.y), in: $0) }
    }

    /// The light at each of the points whose coordinates are in `xs` and `ys`.
    func light(xs: Plane, ys: Plane) -> Plane {
        image.pixels.withUnsafeBytes { pixels in xs.combined(with: ys) { light($0, $1, in: pixels) } }
    }

    /// The light on a square lattice of `side` points each way.
    func light(from origin: Point, across: Point, down: Point, side: Int) -> Plane {
        image.pixels.withUnsafeBytes { pixels in
            Plane(side: side) { result in
                for row in 0..<side {
                    var point = origin + down * Double(row)
                    for column in 0..<side {
                        result[row &* side &+ column] = light(Float(point.x), Float(point.y), in: pixels)
                        point = point + across
                    }
                }
            }
        }
    }

    /// Bicubic interpolation. Any coordinates are safe, even those that are not numbers.
    @inline(__always)
    private func light(_ x: Float, _ y: Float, in pixels: UnsafeRawBufferPointer) -> Float {
        let (u, v) = (x * scale - 0.5, y * scale - 0.5)
        guard u >= 1, v >= 1, u < Float(image.width &- 3), v < Float(image.height &- 3) else {
            return lightNearEdge(u, v)
        }
        let (column, row) = (Int(u), Int(v))
        let (corner, down) = ((row &- 1) &* image.width &+ column &- 1, Self.weights(v - Float(row)))
        func line(_ index: Int) -> SIMD4<Float> {
            let greys = pixels.loadUnaligned(fromByteOffset: corner &+ index &* image.width, as: UInt32.self)
            return Self.linear(greys ^ flip) * down[index]
        }
        let sums = (line(0) + line(1) + line(2) + line(3)) * Self.weights(u - Float(column))
        return (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    @inline(never)
    private func lightNearEdge(_ u: Float, _ v: Float) -> Float {
        guard u >= -0.5, v >= -0.5, u <= Float(image.width) - 0.5, v <= Float(image.height) - 0.5 else {
            return beyond
        }
        let (left, top) = (u.rounded(.down), v.rounded(.down))
        var sums = SIMD4<Float>.zero
        for line in 0..<4 {
            let start = (Int(top) - 1 + line).clamped(to: 0...image.height - 1) * image.width
            let greys = (0..<4).reduce(UInt32(0)) {
                $0 | UInt32(image.pixels[start + (Int(left) - 1 + $1).clamped(to: 0...image.width - 1)])
                    << (8 * $1)
            }
            sums += Self.linear(greys.littleEndian ^ flip) * Self.weights(v - top)[line]
        }
        return (sums * Self.weights(u - left)).sum()
    }

    /// Blur mixes light, not grey levels, so gamma is undone first. Squaring is near enough to 2.2.
    @inline(__always)
    private static func linear(_ greys: UInt32) -> SIMD4<Float> {
        let levels = SIMD4<Float>(
            SIMD4<Int32>(truncatingIfNeeded: unsafeBitCast(greys, to: SIMD4<UInt8>.self)))
        return levels * levels * (1 / (255 * 255))
    }

    /// The weights of four pixels in a row, for a point `t` past the second: Keys's cubic with a = -0.75.
    @inline(__always)
    private static func weights(_ t: Float) -> SIMD4<Float> {
        let cubic = SIMD4<Float>(-0.75, 1.25, -1.25, 0.75)
        let quadratic = SIMD4<Float>(1.5, -2.25, 1.5, -0.75)
        let linear = SIMD4<Float>(-0.75, 0, 0.75, 0)
        return ((cubic * t + quadratic) * t + linear) * t + SIMD4(0, 1, 0, 0)
    }
}
