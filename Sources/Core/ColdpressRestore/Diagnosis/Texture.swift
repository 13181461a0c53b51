/// What the greys inside a code's corners are like, whether or not it can be read.
struct Texture {
    /// Lines sampled across a code, each way.
    private static let lines = 16
    /// Modules this far apart are unrelated under any blur that leaves something to see.
    private static let farModules = 4
    /// Grey levels of difference that noise alone can make.
    private static let noiseLevels = 4.0

    /// How much neighbouring modules differ, against modules far apart: near 1 for a sharp code, since its
    /// modules are unrelated, and near 0.5 under a blur of one module. It is the lesser of the two
    /// directions, as shake blurs only one. Nil where all is one tone, as under a blot.
    let sharpness: Double?
    /// How much neighbouring pixels differ, as a share of their grey: the lesser of the two directions.
    /// A picture that is out of focus has little of it, whatever it shows.
    let grain: Double

    /// Nil if the place is outside the picture.
    init?(_ corners: [Point], modules: Int, in image: GrayImage) {
        let radius = Int(min(8, corners.side / Double(modules) / 4))
        var (ratios, isFlat) = ([Double](), false)
        var (steps, greys) = (SIMD2<Double>.zero, 1.0)
        for isDown in [false, true] {
            var (near, far, count) = (0.0, 0.0, 0.0)
            for line in 1...Self.lines {
                let across = Double(line) / Double(Self.lines + 1)
                let points = (0..<modules).compactMap { module in
                    let along = (Double(module) + 0.5) / Double(modules)
                    return corners.projected(isDown ? across : along, isDown ? along : across)
                }
                let pixels = points.compactMap { image.index(of: $0, margin: radius + 1) }
                let levels = pixels.map { image.level(around: $0, radius: radius) }
                for (index, pixel) in pixels.dropLast(Self.farModules).enumerated() {
                    near += abs(levels[index + 1] - levels[index])
                    far += abs(levels[index + Self.farModules] - levels[index])
                    count += 1
                    let grey = Double(image.pixels[pixel])
                    steps[0] += abs(Double(image.pixels[pixel + 1]) - grey)
                    steps[1] += abs(Double(image.pixels[pixel + image.width]) - grey)
                    greys += grey
                }
            }
            guard count > 0 else { continue }
            ratios.append(near / (far + 1))
            isFlat = isFlat || far < Self.noiseLevels * count
        }
        guard let least = ratios.min() else { return nil }
        (sharpness, grain) = (isFlat ? nil : least, steps.min() / greys)
    }
}

extension GrayImage {
    /// Nil for a point that is less than `margin` pixels inside the picture.
    func index(of point: Point, margin: Int) -> Int? {
        let (x, y) = (Int(point.x), Int(point.y))
        return x >= margin && y >= margin && x + margin < width && y + margin < height ? y * width + x : nil
    }

    /// The mean grey within `radius` of a pixel that is at least so far inside the picture.
    func level(around index: Int, radius: Int) -> Double {
        var sum = 0
        for row in -radius...radius {
            for column in -radius...radius { sum += Int(pixels[index + row * width + column]) }
        }
        return Double(sum) / Double((2 * radius + 1) * (2 * radius + 1))
    }
}
