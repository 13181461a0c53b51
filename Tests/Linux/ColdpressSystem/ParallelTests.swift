import ColdpressSystem
import Synchronization
import Testing

@Test func parallelWorkKeepsItsOrderAndItsWidth() async throws {
    let load = Mutex((now: 0, most: 0))
    var results: [Int] = []
    try await Parallel.$jobs.withValue(3) {
        try await Parallel.stream(0..<200) { number in
            load.withLock { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
            // The first three wait for each other, so work that is not side by side never reaches three.
            for _ in 0..<10_000 where number < 3 && load.withLock({ $0.most }) < 3 {
                try await Task.sleep(for: .milliseconds(1))
            }
            for _ in 0..<number % 7 { await Task.yield() }
            load.withLock { $0.now -= 1 }
            return number
        } consume: {
            results.append($0)
        }
    }
    #expect(results == Array(0..<200))
    #expect(load.withLock { $0.most } == 3)
}

@Test func aRunnerKeepsTheOrderAndTellsEveryThreadOfCancellation() async {
    let answers = await Task {
        withUnsafeCurrentTask { $0?.cancel() }
        return Parallel.lend(jobs: 4) { runner in runner.map(Array(0..<500)) { runner.shouldStop() ? $0 : -1 }
        }
    }.value
    #expect(answers == Array(0..<500))
}
