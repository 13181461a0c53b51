/// Frames, sorted by their set and its cut.
struct Shelf: Sendable {
    /// A set that was reprinted at another density has one ID and two cuts, whose codes do not mix.
    struct Label: Hashable {
        private let setID: SetID
        private let cut: Cut

        init(_ setID: SetID, _ cut: Cut) {
            self.setID = setID
            self.cut = cut
        }
    }

    /// In the order of their first frames.
    private(set) var assemblies: [Assembly] = []
    private var places: [Label: Int] = [:]

    var isEmpty: Bool { assemblies.isEmpty }

    /// What this shelf has of the same set and cut.
    subscript(like other: Assembly) -> Assembly? {
        places[Label(other.setID, other.cut)].map { assemblies[$0] }
    }

    /// Returns whether the frame was new.
    @discardableResult
    mutating func add(_ frame: Frame) -> Bool {
        let label = Label(frame.setID, frame.cut)
        if let place = places[label] { return assemblies[place].add(frame) }
        places[label] = assemblies.count
        assemblies.append(Assembly(frame))
        return true
    }

    mutating func remove(_ frames: Set<Frame>) {
        assemblies = assemblies.map { $0.without(frames) }
    }
}
