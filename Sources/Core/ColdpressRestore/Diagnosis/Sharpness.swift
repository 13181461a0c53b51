/// Measures of a picture that work where no code can be read.
enum Sharpness {
    /// Lines sampled across a code, each way.
    private static let lines = 16
    /// Modules this far apart are unrelated under any blur that leaves something to see.
    private static let farModules = 4
    /// Grey levels of difference that noise alone can make.
    private static let noiseLevels = 4.0

    /// How much neighbouring modules differ, against modules far apart: near 1 for a sharp code, since its
    /// modules are unrelated, and near 0.5 under a blur of one module. It is the lesser of the two
    /// directions, as shake blurs only one.
    static func of(_ corners: [Point], modules: Int, in image: GrayImage) -> Double? {
        let radius = Int(min(8, corners.side / Double(modules) / 4))
        return [false, true].compactMap { isDown -> Double? in
            var (near, far, count) = (0.0, 0.0, 0.0)
            for line in 1...lines {
                let levels = (0..<modules).compactMap { module -> Double? in
                    let (along, across) = (
                        (Double(module) + 0.5) / Double(modules), Double(line) / Double(lines + 1)
                    )
                    return corners.projected(isDown ? across : along, isDown ? along : across)
                        .flatMap { level(around: $0, radius: radius, in: image) }
                }
                for index in levels.indices.dropLast(farModules) {
                    near += abs(levels[index + 1] - levels[index])
                    far += abs(levels[index + farModules] - levels[index])
                    count += 1
                }
            }
            guard count > 0 else { return nil }
            return far < noiseLevels * count ? 0 : near / far
        }.min()
    }

    /// Whether the picture is more than one even tone.
    static func hasContrast(_ image: GrayImage) -> Bool {
        guard let darkest = image.pixels.min(), let lightest = image.pixels.max() else { return false }
        return Double(lightest - darkest) > 8 * noiseLevels
    }

    private static func level(around point: Point, radius: Int, in image: GrayImage) -> Double? {
        let (x, y) = (Int(point.x), Int(point.y))
        guard x >= radius, y >= radius, x + radius < image.width, y + radius < image.height else {
            return nil
        }
        var sum = 0
        for row in (y - radius)...(y + radius) {
            for column in (x - radius)...(x + radius) { sum += Int(image.pixels[row * image.width + column]) }
        }
        return Double(sum) / Double((2 * radius + 1) * (2 * radius + 1))
    }
}
