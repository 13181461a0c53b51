/// How much of a dark module is printed. Toner and ink spread, so that dark areas come out larger than drawn.
public struct Ink: Hashable, Sendable {
    /// All of it.
    public static let full = Ink(known: "full")
    /// One 600 dpi dot less at the right and the bottom of every dark area, which the spread fills in again.
    public static let light = Ink(known: "light")
    package static let all = [full, light]

    /// `full` or `light`.
    package let name: String

    /// The ink of that name, in either case.
    package init?(name: String) {
        self.init(known: name.lowercased())
        guard Self.all.contains(self) else { return nil }
    }

    private init(known name: String) {
        self.name = name
    }
}

extension CodeGrid {
    /// Only at `max` does light ink decide whether an inkjet can be read. At `scanner` it can ruin thin print.
    package var usualInk: Ink { moduleDots == Self.max.moduleDots ? .light : .full }
}
