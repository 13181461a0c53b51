/// The modules of a code as measured through a grid, freed from shadows and fading.
struct Samples {
    /// Light and contrast are averaged over about 6 modules each way.
    private static let lightingPasses = 4
    /// Contrast is never taken as less than this share of the code's usual, so that the noise in a blot
    /// is not blown up into confident values.
    private static let leastContrast: Float = 0.25

    /// About +1 for dark and -1 for light: mean 0 and deviation 1 in every neighbourhood.
    let values: Plane
    /// What a difference in light is multiplied by to give a difference in `values`.
    let gain: Plane
    /// How much each module is to be believed, from 0 (margin, blot or glare) to 1.
    let trust: Plane

    init(light: Plane, trust: Plane) {
        let average = LocalAverage(weights: trust.map { $0 + 1e-3 }, passes: Self.lightingPasses)
        let centred = light - average(light).expanded(to: light.side)
        let contrast = average(centred * centred).map { $0.squareRoot() }
        let floor = Self.leastContrast * contrast.median + 1e-6
        gain = contrast.map { -1 / max($0, floor) }.expanded(to: light.side)
        values = centred * gain
        self.trust = trust
    }

    /// The values with a typical blur roughly undone: the first guess, before a filter is trained.
    func sharpened(by amount: Float) -> Plane {
        let cross = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map { Tap(values, dx: $0, dy: $1) }
        return Plane(filtering: cross, by: [1 + amount, -amount, -amount, -amount, -amount])
    }

    /// The correlation of the values with the modules as printed: 1 for a sharp, clean picture.
    func clarity(against truth: Plane, inside: Plane) -> Double {
        let (seen, printed) = (Tap(values * inside), Tap(truth * truth * inside))
        return seen.dot(Tap(truth))
            / (Tap(seen.plane * seen.plane).dot(printed) * printed.dot(printed) + 1e-9).squareRoot()
    }
}

/// Finds what covers a code (blots, glare, torn edges) by its flatness: real data is never flat for long.
enum Blots {
    /// Local activity, as a share of the code's usual, below which modules get no trust and full trust.
    private static let activities: (none: Float, full: Float) = (0.04, 0.16)

    static func trust(in light: Plane, inside: Plane) -> Plane {
        // Steps are taken in grey levels, not light, so that a shadow is less like a blot.
        let grey = light.map { max($0, 0).squareRoot() }
        let steps = [(1, 0), (0, 1)].map {
            Plane(filtering: [Tap(grey), Tap(grey, dx: $0, dy: $1)], by: [1, -1])
        }
        let window = Tap.window(on: steps[0] * steps[0] + steps[1] * steps[1], reach: 1)
        let activity = Plane(filtering: window, by: window.map { _ in 1 })
        let usual = activity.median + 1e-9
        return activity.combined(with: inside) { activity, inside in
            inside
                * ((activity / usual - activities.none) / (activities.full - activities.none)).clamped(
                    to: 0...1)
        }
    }
}
