/// Undoes blur with a filter that the code trains itself: the one that best turns the samples into the
/// current decisions. Nothing about the camera is assumed.
struct Equaliser {
    private let values: Plane
    /// A constant, and the square of the sample, which allows for ink that spreads or shrinks.
    private let extras: [Plane]
    private let fit: LeastSquares
    private let drift: LocalAverage

    init?(_ samples: Samples) {
        values = samples.values
        extras = [values * values, Plane(side: values.side, repeating: 1)]
        let inputs = Excerpt.window(on: values) + extras.map { Excerpt($0) }
        guard let fit = LeastSquares(inputs: inputs, importance: samples.trust) else { return nil }
        self.fit = fit
        drift = LocalAverage(weights: samples.trust, passes: 1)
    }

    /// Better soft values than those that gave `decisions`.
    func softValues(trainedOn decisions: Plane) -> Plane {
        let weights = fit.weights(toward: decisions)
        let filtered = values.filtered(by: weights).adding(extras, times: weights.suffix(extras.count))
        return filtered - drift(filtered - decisions).expanded(to: filtered.side)
    }
}

extension Plane {
    /// +1 or -1 for each soft value, except where `known` already says which.
    func decisions(given known: Plane) -> Plane {
        combined(with: known) { soft, known in known != 0 ? known : soft > 0 ? 1 : -1 }
    }
}
