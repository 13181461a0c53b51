/// What can be told of a frame in a millisecond or two, without reading it.
struct Look {
    /// The distance in pixels at which differences are compared with those between neighbours.
    private static let farPixels = 4
    /// About how many rows are measured.
    private static let measuredRows = 128
    /// Grey levels of difference that noise alone can make.
    private static let noiseLevels = 6
    /// Cells along the longer side: of a copy that shows any change of a code, and of one that hides a tremor.
    private static let (fineCells, coarseCells) = (240, 20)
    /// Grey levels by which a fine cell may differ between two frames of an unchanged scene.
    private static let mostRepeatLevels = 10
    /// The scene moves if coarse cells change by more than this share of how much they differ from their mean.
    private static let mostStillChange = 0.25

    /// The mean square of the difference between neighbouring pixels, in the direction where it is less.
    /// Of frames that show the same thing, the best has the most.
    let detail: Double
    /// That against the same for pixels farther apart, which depends little on how much there is to see:
    /// 1/4 or more where edges are crisp, and 1/16 or less where they are smeared.
    let sharpness: Double
    private let fine: GrayImage
    private let coarse: GrayImage

    init(_ image: GrayImage) {
        let (width, far) = (image.width, Self.farPixels)
        let rows = stride(from: 0, to: image.height - far, by: max(1, image.height / Self.measuredRows))
        func energy(step: Int) -> Double {
            var (sum, count) = (0, 1)
            for row in rows {
                let here = (row * width)..<(row * width + max(0, width - far))
                for index in here {
                    let difference = abs(Int(image.pixels[index]) - Int(image.pixels[index + step]))
                    sum += difference > Self.noiseLevels ? difference * difference : 0
                }
                count += here.count
            }
            return Double(sum) / Double(count)
        }
        let directions = [1, width].map { (near: energy(step: $0), far: energy(step: far * $0)) }
        detail = min(directions[0].near, directions[1].near)
        sharpness = directions.map { $0.far > 0 ? $0.near / $0.far : 0 }.min() ?? 0
        fine = image.shrunk(by: image.shrinkFactor(toSide: Self.fineCells))
        coarse = fine.shrunk(by: fine.shrinkFactor(toSide: Self.coarseCells))
    }

    /// Whether nothing but noise tells the two apart.
    func repeats(_ other: Look) -> Bool {
        !fine.pixels.isEmpty && (fine.width, fine.height) == (other.fine.width, other.fine.height)
            && zip(fine.pixels, other.fine.pixels).allSatisfy {
                abs(Int($0) - Int($1)) <= Self.mostRepeatLevels
            }
    }

    /// Whether more than a hand's tremor lies between the two, such as a page being turned.
    func hasMoved(since other: Look) -> Bool {
        guard coarse.pixels.count == other.coarse.pixels.count, !coarse.pixels.isEmpty else { return true }
        let mean = coarse.pixels.reduce(0) { $0 + Int($1) } / coarse.pixels.count
        let spread = coarse.pixels.reduce(0) { $0 + abs(Int($1) - mean) }
        let change = zip(coarse.pixels, other.coarse.pixels).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) }
        return Double(change) > Self.mostStillChange * Double(spread)
    }
}
