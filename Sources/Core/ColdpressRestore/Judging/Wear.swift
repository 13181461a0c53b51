/// How well each code of a pile was read. A code's margin runs from 1, as printed, to 0, unreadable.
struct Wear: Sendable {
    private struct Identity: Hashable {
        let setID: SetID
        let cut: Cut
    }

    /// By index, the best margin that any picture gave: paper is at least as good as its best picture.
    private var margins: [Identity: [Int: Double]] = [:]
    /// The indices that a picture of paper gave.
    private var printed: [Identity: Set<Int>] = [:]

    mutating func add(_ scan: PictureScan) {
        for code in scan.codes {
            guard let frame = code.frame else { continue }
            let identity = Identity(setID: frame.setID, cut: frame.cut)
            margins[identity, default: [:]][frame.index] = max(
                margins[identity]?[frame.index] ?? 0, code.margin)
            if scan.showsPaper { printed[identity, default: []].insert(frame.index) }
        }
    }

    /// Whether each code that was read came from a picture of paper, and not just from a text or a drawn page.
    func showsOnPaper(_ assembly: Assembly) -> Bool {
        printed[Identity(setID: assembly.setID, cut: assembly.cut)]?.count == assembly.count
    }

    /// The codes that came only as text are not among these.
    func margins(of assembly: Assembly) -> [Int: Double] {
        margins[Identity(setID: assembly.setID, cut: assembly.cut)] ?? [:]
    }
}

extension FoundCode {
    /// A code with less margin than this is weak: as much wear again, or a poorer picture, loses it.
    package static let weakMargin = 0.5

    /// zbar reads only what our own reader could not, so its codes have none.
    package var margin: Double { strain.map { $0.isNaN ? 0 : min(max(1 - $0, 0), 1) } ?? 0 }
}

extension [Double] {
    /// Of codes with these margins, the mean of the weakest whose loss would lose the whole. A lost one counts as 0.
    func reserve(needed: Int, printed: Int) -> Double {
        guard needed > 0, printed >= needed else { return 0 }
        return sorted().dropLast(needed - 1).reduce(0, +) / Double(printed - needed + 1)
    }

    /// Nil if there are none.
    package var mean: Double? { isEmpty ? nil : reduce(0, +) / Double(count) }
}
