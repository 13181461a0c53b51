/// Five measurements of each module: its middle, and four points around that. Together they average noise
/// away, and show which way the grid should move.
struct Probe {
    /// How far the outer points are from the middle, across and down, in modules.
    private static let reach: Float = 0.25
    /// The most that a node moves at once, in modules.
    private static let longestStep: Float = 0.3

    let middle: Plane
    private let around: Plane
    /// The change in light for each module across, and down.
    private let slopes: (across: Plane, down: Plane)

    var light: Plane { middle.combined(with: around) { 0.4 * $0 + 0.6 * $1 } }

    init(_ grid: Grid, sampler: Sampler) {
        func corner(_ across: Float, _ down: Float) -> Plane {
            let (xs, ys) = grid.moved(across: across * Self.reach, down: down * Self.reach).modules
            return sampler.light(xs: xs, ys: ys)
        }
        let (xs, ys) = grid.modules
        middle = sampler.sharpLight(xs: xs, ys: ys)
        let (a, b, c, d) = (corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1))
        around = (a + b + c + d) * 0.25
        slopes = ((b + d - a - c) * (0.25 / Self.reach), (c + d - a - b) * (0.25 / Self.reach))
    }

    /// Moves each node to where the picture agrees best with `decisions` around it, judged over `passes` of
    /// blur. This follows the paper between alignment patterns.
    func slide(_ grid: Grid, toward decisions: Plane, samples: Samples, passes: Int) -> Grid {
        let weights = decisions * samples.gain * samples.trust
        func agreement(_ plane: Plane) -> Plane { (plane * weights).pooled().blurred(passes: passes) }
        // A step to the top of a parabola. Where that is flat or upside down, as in a blot, steps stay small.
        let curvature = agreement(middle - around) * (1 / (Self.reach * Self.reach))
        let leastCurvature = 0.5 * abs(curvature.upperQuartile) + 1e-6
        func step(_ slope: Plane) -> Plane {
            agreement(slope).combined(with: curvature) {
                ($0 / max($1, leastCurvature)).clamped(to: -Self.longestStep...Self.longestStep)
            }
        }
        return grid.moved(across: step(slopes.across), down: step(slopes.down))
    }
}
