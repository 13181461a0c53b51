/// Measures linear light between pixels, at the level of the pyramid that suits one code.
struct Sampler {
    /// A coarser level averages noise away, and is taken while it leaves this many pixels a module.
    private static let leastPitch = 2.8
    /// The paper's light is judged from a lattice of this many points each way, less the lightest few.
    private static let survey = (side: 6, highlights: 2)
    /// Light is cut off at this multiple of the paper's, or one glint would outweigh a whole pattern.
    private static let headroom: Float = 2

    private let image: GrayImage
    private let scale: Double
    private let isInverted: Bool
    /// The light taken to lie beyond the picture's edge: the paper's.
    private var beyond: Float = 0
    private var ceiling: Float = 1

    /// A sampler for a code that shows `size` modules a side within `quad`.
    init(_ pyramid: Pyramid, over quad: Quad, size: Double, isInverted: Bool) {
        let pitch = (quad.sideLengths.min() ?? 0) / size
        let level = pyramid.levels.indices.last { pitch >= Self.leastPitch * Double(1 << $0) } ?? 0
        image = pyramid.levels[level]
        scale = 1 / Double(1 << level)
        self.isInverted = isInverted
        let (corners, step) = (quad.corners, 1 / Double(Self.survey.side))
        let (across, down) = ((corners[1] - corners[0]) * step, (corners[3] - corners[0]) * step)
        let origin = quad.centre - (across + down) * (Double(Self.survey.side - 1) / 2)
        var lightest = SIMD4<Float>.zero
        for var value in light(from: origin, across: across, down: down, side: Self.survey.side).values {
            for rank in 0...Self.survey.highlights {
                (lightest[rank], value) = (max(lightest[rank], value), min(lightest[rank], value))
            }
        }
        beyond = lightest[Self.survey.highlights]
        ceiling = Self.headroom * beyond
    }

    /// From 0 for black to 1 for white.
    func light(at point: Point) -> Float { withKernel { $0.bilinear(point) } }

    /// The light at each of the points whose coordinates are in `xs` and `ys`.
    func light(xs: Plane, ys: Plane) -> Plane {
        withKernel { kernel in xs.combined(with: ys) { kernel.bilinear(Point(Double($0), Double($1))) } }
    }

    /// The same, but slower and without the blur that straight-line interpolation adds.
    func sharpLight(xs: Plane, ys: Plane) -> Plane {
        withKernel { kernel in xs.combined(with: ys) { kernel.bicubic(Point(Double($0), Double($1))) } }
    }

    /// The light at `count` points in a line.
    func light(from origin: Point, along step: Point, count: Int) -> [Float] {
        withKernel { kernel in (0..<count).map { kernel.bilinear(origin + step * Double($0)) } }
    }

    /// The light on a square lattice of `side` points each way.
    func light(from origin: Point, across: Point, down: Point, side: Int) -> Plane {
        withKernel { kernel in
            Plane(side: side) { result in
                for row in 0..<side {
                    var point = origin + down * Double(row)
                    for column in 0..<side {
                        result[row &* side &+ column] = kernel.bilinear(point)
                        point = point + across
                    }
                }
            }
        }
    }

    @inline(__always)
    private func withKernel<Result>(_ body: (Kernel) -> Result) -> Result {
        image.pixels.withUnsafeBufferPointer {
            body(
                Kernel(
                    pixels: $0, width: image.width, height: image.height, scale: scale,
                    black: isInverted ? 1 : 0, beyond: beyond, ceiling: ceiling))
        }
    }
}

/// Interpolation over unchecked pixels. Any coordinates are safe, even those that are not numbers.
private struct Kernel {
    let pixels: UnsafeBufferPointer<UInt8>
    let width: Int
    let height: Int
    let scale: Double
    /// The grey of ink, from 0 to 1. A light-on-dark code is measured as its negative.
    let black: Float
    let beyond: Float
    let ceiling: Float

    /// The pixel whose centre is at or before a coordinate, and the 256ths past it. Adding 1.5 x 2^44
    /// leaves just that in a double's low bits; what does not fit comes out far beyond any picture.
    @inline(__always)
    private func split(_ coordinate: Double) -> (pixel: Int, fraction: Int) {
        let pivot = 0x1.8p44
        let fixed = Int64(
            truncatingIfNeeded: (coordinate * scale + (pivot - 0.5)).bitPattern &- pivot.bitPattern)
        return (Int(clamping: fixed &>> 8), Int(truncatingIfNeeded: fixed) & 0xFF)
    }

    /// Whether a square of `side` pixels from this corner is within the picture.
    @inline(__always)
    private func holds(_ x: Int, _ y: Int, side: Int) -> Bool {
        UInt(bitPattern: x) <= UInt(bitPattern: width &- side)
            && UInt(bitPattern: y) <= UInt(bitPattern: height &- side)
    }

    /// Blur mixes light, not grey levels, so gamma is undone. Squaring is near enough to 2.2.
    @inline(__always)
    private func light(ofGrey grey: Float) -> Float { min((grey - black) * (grey - black), ceiling) }

    @inline(__always)
    func bilinear(_ point: Point) -> Float {
        var ((x, right), (y, down)) = (split(point.x), split(point.y))
        if !holds(x, y, side: 2) {
            guard x >= -1, x < width, y >= -1, y < height else { return beyond }
            (x, right) = x < 0 ? (0, 0) : x == width &- 1 ? (x &- 1, 256) : (x, right)
            (y, down) = y < 0 ? (0, 0) : y == height &- 1 ? (y &- 1, 256) : (y, down)
        }
        func row(_ start: Int) -> Int {
            Int(pixels[start]) &<< 8 &+ (Int(pixels[start &+ 1]) &- Int(pixels[start])) &* right
        }
        let (upper, lower) = (row(y &* width &+ x), row((y &+ 1) &* width &+ x))
        return light(ofGrey: Float(upper &<< 8 &+ (lower &- upper) &* down) * (1 / (255 * 256 * 256)))
    }

    @inline(__always)
    func bicubic(_ point: Point) -> Float {
        let ((x, right), (y, down)) = (split(point.x), split(point.y))
        guard holds(x &- 1, y &- 1, side: 4) else { return bilinear(point) }
        let (across, downward) = (Self.cubicWeights(Int64(right)), Self.cubicWeights(Int64(down)))
        @inline(__always) func row(_ offset: Int) -> Int64 {
            let start = (y &+ offset) &* width &+ x
            return Int64(pixels[start &- 1]) &* across.0 &+ Int64(pixels[start]) &* across.1
                &+ Int64(pixels[start &+ 1]) &* across.2 &+ Int64(pixels[start &+ 2]) &* across.3
        }
        let sum =
            row(-1) &* downward.0 &+ row(0) &* downward.1 &+ row(1) &* downward.2 &+ row(2) &* downward.3
        return light(ofGrey: (Float(sum) * (0x1p-52 / 255)).clamped(to: 0...1))
    }

    /// Keys's cubic with a = -0.75, for a point `t` 256ths past the second of four pixels. The weights add
    /// up to 2^26, so sums of them need 64 bits.
    @inline(__always)
    private static func cubicWeights(_ t: Int64) -> (Int64, Int64, Int64, Int64) {
        let s = 256 &- t
        let (first, last) = (-3 &* t &* s &* s, -3 &* s &* t &* t)
        let eased = 4 &* t &* t &* (768 &- 2 &* t)
        return (first, 1 << 26 &- eased &- last, eased &- first, last)
    }
}
