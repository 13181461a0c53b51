/// Makes large pictures wait their turn, so that those being read together stay within a budget.
actor MemoryGate {
    private let budget: Int
    private var used = 0
    private var waiting: [(bytes: Int, resume: CheckedContinuation<Void, Never>)] = []

    init(budget: Int) {
        self.budget = budget
    }

    /// Returns when `bytes` fit in the budget, or when nothing else is running. First come, first served.
    func enter(_ bytes: Int) async {
        await withCheckedContinuation {
            waiting.append((bytes, $0))
            admit()
        }
    }

    func leave(_ bytes: Int) {
        used -= bytes
        admit()
    }

    private func admit() {
        while let next = waiting.first, used == 0 || used + next.bytes <= budget {
            used += next.bytes
            waiting.removeFirst().resume.resume()
        }
    }
}
