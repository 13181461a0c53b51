/// What long work takes from its host: a way to ask whether to stop, and a way to use more cores.
package struct Runner: Sendable {
    /// Calls `work` once with each number below `count`, on any threads, and returns when all calls have.
    package typealias Spread = @Sendable (_ count: Int, _ work: @Sendable (Int) -> Void) -> Void

    /// One thread, to the end.
    package static let plain = Runner(shouldStop: { false }, spread: nil)

    package let shouldStop: @Sendable () -> Bool
    private let spread: Spread?

    package init(shouldStop: @escaping @Sendable () -> Bool, spread: Spread?) {
        (self.shouldStop, self.spread) = (shouldStop, spread)
    }

    /// The results are in the order of the inputs.
    package func map<Input: Sendable, Output: Sendable>(
        _ inputs: [Input], _ work: @Sendable (Input) -> Output
    ) -> [Output] {
        guard let spread, inputs.count > 1 else { return inputs.map(work) }
        return Array(unsafeUninitializedCapacity: inputs.count) { buffer, count in
            nonisolated(unsafe) let outputs = buffer  // Each call writes its own element.
            spread(inputs.count) { outputs.initializeElement(at: $0, to: work(inputs[$0])) }
            count = inputs.count
        }
    }
}
