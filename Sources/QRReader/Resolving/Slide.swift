extension Grid {
    /// How far to each side the grid is tried, in modules. It is also the most that a node moves at once.
    private static let probe: Float = 0.3

    /// Moves each node to where the picture agrees best with `decisions` around it, judged over `passes` of
    /// blur. This follows the paper between alignment patterns.
    func slid(toward decisions: Plane, light: Plane, samples: Samples, sampler: Sampler, passes: Int) -> Grid
    {
        let weights = decisions * samples.gain * samples.trust
        func loss(across: Float, down: Float) -> Plane {
            ((light - moved(across: across, down: down).light(from: sampler)) * weights).pooled().blurred(
                passes: passes)
        }
        func step(_ before: Plane, _ after: Plane) -> Plane {
            // The top of a parabola. Where that is flat or upside down, as in a blot, steps stay small.
            let leastCurvature = 0.5 * abs((before + after).median) + 1e-6
            return before.combined(with: after) { before, after in
                Self.probe
                    * ((before - after) / (2 * max(before + after, leastCurvature))).clamped(to: -1...1)
            }
        }
        return moved(
            across: step(loss(across: -Self.probe, down: 0), loss(across: Self.probe, down: 0)),
            down: step(loss(across: 0, down: -Self.probe), loss(across: 0, down: Self.probe)))
    }
}
