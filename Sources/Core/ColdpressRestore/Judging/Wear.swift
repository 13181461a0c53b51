/// How well each code of a pile was read. A code's margin runs from 1, as printed, to 0, unreadable.
struct Wear: Sendable {

    /// By index, the best margin that any picture gave: paper is at least as good as its best picture.
    private var margins: [Shelf.Label: [Int: Double]] = [:]
    /// The indices that a picture of paper gave.
    private var printed: [Shelf.Label: Set<Int>] = [:]

    mutating func add(_ scan: PictureScan) {
        for code in scan.codes {
            guard let frame = code.frame else { continue }
            let label = Shelf.Label(frame.setID, frame.cut)
            margins[label, default: [:]][frame.index] = max(margins[label]?[frame.index] ?? 0, code.margin)
            if scan.showsPaper { printed[label, default: []].insert(frame.index) }
        }
    }

    /// Whether each code that was read came from a picture of paper, and not just from a text or a drawn page.
    func showsOnPaper(_ assembly: Assembly) -> Bool {
        printed[Shelf.Label(assembly.setID, assembly.cut)]?.count == assembly.count
    }

    /// The codes that came only as text are not among these.
    func margins(of assembly: Assembly) -> [Int: Double] {
        margins[Shelf.Label(assembly.setID, assembly.cut)] ?? [:]
    }
}

extension FoundCode {
    /// A code with less margin than this is weak: as much wear again, or a poorer picture, loses it.
    package static let weakMargin = 0.5

    /// zbar reads only what our own reader could not, so its codes have none.
    package var margin: Double { strain.map { $0.isNaN ? 0 : min(max(1 - $0, 0), 1) } ?? 0 }
}

extension [Double] {
    /// How much a whole can still take, if these are the margins of its codes and any `needed` of the `printed` give it.
    ///
    /// It is the mean margin of the codes that would go first, up to the one whose loss ends it. A lost code counts as 0.
    func reserve(needed: Int, printed: Int) -> Double {
        guard needed > 0, printed >= needed else { return 0 }
        return sorted().dropLast(needed - 1).reduce(0, +) / Double(printed - needed + 1)
    }

    /// Nil if there are none.
    package var mean: Double? { isEmpty ? nil : reduce(0, +) / Double(count) }
}
