/// Undoes blur with a filter that the code trains itself: the one that best turns the samples into the
/// current decisions. Nothing about the camera is assumed.
struct Equaliser {
    private let taps: [Tap]
    private let fit: FilterFit
    private let drift: LocalAverage

    init?(_ samples: Samples) {
        // The square of the middle sample lets the filter allow for ink that spreads or shrinks.
        let values = samples.values
        taps = Tap.window(on: values) + [Tap(values * values), Tap(Plane(side: values.side, repeating: 1))]
        guard let fit = FilterFit(taps: taps, importance: samples.trust) else { return nil }
        self.fit = fit
        drift = LocalAverage(weights: samples.trust, passes: 1)
    }

    /// Better soft values than those that gave `decisions`.
    func softValues(trainedOn decisions: Plane) -> Plane {
        let filtered = Plane(filtering: taps, by: fit.weights(toward: decisions))
        return filtered - drift(filtered - decisions).expanded(to: filtered.side)
    }
}

extension Plane {
    /// +1 or -1 for each soft value, except where `known` already says which.
    func decisions(given known: Plane) -> Plane {
        combined(with: known) { soft, known in known != 0 ? known : soft > 0 ? 1 : -1 }
    }
}
