/// Recognises a page of codes too blurred or too small for a reader to lock on: it is still a number of
/// equal, mottled squares between lighter lines.
enum DarkSquares {
    /// This many equal squares do not happen by chance.
    static let leastCount = 4
    /// Longer sides, in pixels, at which a code is an even grey and the lines between codes still show.
    private static let workingSides = [500, 250, 1000]
    /// The reach of the local mean, in working pixels: wider than the lines, narrower than a code.
    private static let reach = 6
    /// Grey levels by which a line stands above its surroundings.
    private static let lineContrasts = [3, 10]
    /// The fewest working pixels in a square.
    private static let leastArea = 150
    /// Mottling is judged on this many spots each way.
    private static let spots = 15
    /// A code's greys spread to both sides of their median by this share of the step up to the lines, under any
    /// blur that leaves those. The cells of a cutting mat or a wall are one tone, perhaps with marks of another.
    private static let leastMottling = 0.13

    /// The corners of the squares, if there are enough of one size.
    static func grid(in image: GrayImage) -> [[Point]]? {
        let first = image.shrinkFactor(toSide: workingSides.max() ?? 1)
        let largest = image.shrunk(by: first)
        for side in workingSides {
            let second = largest.shrinkFactor(toSide: side)
            let (small, factor) = (largest.shrunk(by: second), first * second)
            let (local, wide) = (means(small, reach: 1), means(small, reach: reach))
            for contrast in lineContrasts {
                let squares = squares(zip(local, wide).map { $0 < $1 + contrast }, width: small.width)
                guard let typical = squares.map({ $0.side }).median else { continue }
                let alike = squares.filter { abs($0.side - typical) < 0.2 * typical }
                guard alike.count >= leastCount,
                    2 * alike.count(where: { isMottled($0, in: small) }) > alike.count
                else { continue }
                return alike.map { $0.map { Point(x: $0.x * Double(factor), y: $0.y * Double(factor)) } }
            }
        }
        return nil
    }

    private static func isMottled(_ square: [Point], in image: GrayImage) -> Bool {
        func grey(_ u: Double, _ v: Double) -> Double? {
            square.projected(u, v).flatMap { image.index(of: $0, margin: 0) }.map { Double(image.pixels[$0]) }
        }
        // The rim is left out, since a blurred line reaches into it.
        let places = (0..<spots).map { 0.2 + 0.6 * Double($0) / Double(spots - 1) }
        let greys = places.flatMap { v in places.compactMap { grey($0, v) } }.sorted()
        // From just inside one side to well beyond it.
        let line = stride(from: 0.95, to: 1.12, by: 0.01).compactMap { grey($0, 0.5) }.max()
        guard let line, let median = greys.median else { return false }
        let spread = min(median - greys[greys.count / 10], greys[greys.count * 9 / 10] - median)
        return spread > max(0, leastMottling * (line - median))
    }

    /// The mean level within `reach` of each pixel.
    private static func means(_ image: GrayImage, reach: Int) -> [Int] {
        let (width, height) = (image.width, image.height)
        var totals = [Int](repeating: 0, count: (width + 1) * (height + 1))
        func total(_ x: Int, _ y: Int) -> Int { totals[y * (width + 1) + x] }
        for y in 0..<height {
            for x in 0..<width {
                totals[(y + 1) * (width + 1) + x + 1] =
                    Int(image.pixels[y * width + x]) + total(x, y + 1) + total(x + 1, y) - total(x, y)
            }
        }
        return image.pixels.indices.map { index in
            let (left, right) = (max(0, index % width - reach), min(width, index % width + reach + 1))
            let (top, bottom) = (max(0, index / width - reach), min(height, index / width + reach + 1))
            let sum = total(right, bottom) - total(left, bottom) - total(right, top) + total(left, top)
            return sum / ((right - left) * (bottom - top))
        }
    }

    /// The connected regions of `mask` that are about square.
    private static func squares(_ mask: [Bool], width: Int) -> [[Point]] {
        var open = mask
        var squares: [[Point]] = []
        for seed in open.indices where open[seed] {
            var (region, done) = ([seed], 0)
            open[seed] = false
            func visit(_ index: Int) {
                guard open.indices.contains(index), open[index] else { return }
                open[index] = false
                region.append(index)
            }
            while done < region.count {
                let index = region[done]
                done += 1
                visit(index - width)
                visit(index + width)
                if index % width > 0 { visit(index - 1) }
                if index % width < width - 1 { visit(index + 1) }
            }
            guard region.count >= leastArea, region.count < mask.count / leastCount,
                let square = square(
                    region.map { Point(x: Double($0 % width) + 0.5, y: Double($0 / width) + 0.5) })
            else { continue }
            squares.append(square)
        }
        return squares
    }

    /// The square that has a corner at the region's furthest point, if the region fills it and little else.
    private static func square(_ region: [Point]) -> [Point]? {
        let centre = region.centre
        guard let far = region.max(by: { $0.distance(to: centre) < $1.distance(to: centre) }) else {
            return nil
        }
        let (x, y) = (far.x - centre.x, far.y - centre.y)
        let corners = [(x, y), (-y, x), (-x, -y), (y, -x)].map { Point(x: centre.x + $0, y: centre.y + $1) }
        let inside = Double(region.count(where: corners.surround))
        return inside > 0.7 * corners.side * corners.side && inside > 0.9 * Double(region.count)
            ? corners : nil
    }
}
