import Foundation
import Synchronization

/// Spreads work over the cores while keeping its order, and its memory, in hand.
package enum Parallel {
    /// How many pieces of work run at once, for the current task and its children.
    @TaskLocal package static var jobs = ProcessInfo.processInfo.activeProcessorCount

    /// Lends the core up to `jobs` threads, and word of this task's cancellation. The runner must not be kept.
    package static func lend<Result>(jobs: Int = 1, _ work: (Runner) throws -> Result) rethrows -> Result {
        try withUnsafeCurrentTask { current in
            nonisolated(unsafe) let task = current  // Asking about cancellation is safe from any thread.
            let spread: Runner.Spread = { count, work in
                let next = Atomic(0)
                DispatchQueue.concurrentPerform(iterations: min(jobs, count)) { _ in
                    while case let number = next.add(1, ordering: .relaxed).oldValue, number < count {
                        work(number)
                    }
                }
            }
            return try work(
                Runner(shouldStop: { task?.isCancelled == true }, spread: jobs > 1 ? spread : nil))
        }
    }

    /// Runs `work` on each input, `jobs` at a time, and hands the results to `consume` in the inputs' order.
    ///
    /// At most `jobs + 1` results exist at once. The first error, or cancellation, stops the rest.
    package static func stream<Input: Sendable, Output: Sendable>(
        _ inputs: some Sequence<Input>,
        isolation: isolated (any Actor)? = #isolation,
        work: @escaping @Sendable (Input) async throws -> Output,
        consume: (Output) async throws -> Void
    ) async throws {
        let width = max(1, jobs)
        try await withThrowingTaskGroup(of: (Int, Output).self) { group in
            var inputs = inputs.makeIterator()
            var finished: [Int: Output] = [:]
            var started = 0
            var consumed = 0
            while true {
                try Task.checkCancellation()
                while started - consumed - finished.count < width, started - consumed <= width,
                    let input = inputs.next()
                {
                    group.addTask { [started] in (started, try await work(input)) }
                    started += 1
                }
                if let output = finished.removeValue(forKey: consumed) {
                    consumed += 1
                    try await consume(output)
                } else if let (position, output) = try await group.next() {
                    finished[position] = output
                } else {
                    return
                }
            }
        }
    }
}
