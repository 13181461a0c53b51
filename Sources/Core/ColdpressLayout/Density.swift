/// How finely the codes are printed. Finer codes take fewer pages, and a better printer and camera.
public struct Density: Hashable, Sendable {
    /// ``standard``, or a single page of larger codes when the document is short.
    public static let auto = Density(known: "auto")
    /// About 10 KB a page, for poor printers and any phone app.
    public static let safe = Density(known: "safe")
    /// About 24 KB a page, for one casual phone photo of each.
    public static let standard = Density(known: "standard")
    /// About 44 KB a page, for a good photo or a scan.
    public static let dense = Density(known: "dense")
    /// About 105 KB a page, for a printer and a camera that have passed `coldpress calibrate`.
    public static let max = Density(known: "max")
    /// About 231 KB a page, for a laser printer and a 600 dpi scanner that have passed `coldpress calibrate`.
    public static let scanner = Density(known: "scanner")

    /// Every density but `auto`, coarsest first.
    package static let fixed = [safe, standard, dense, max, scanner]
    package static let all = [auto] + fixed

    /// `auto`, `safe`, `standard`, `dense`, `max` or `scanner`.
    package let name: String

    /// The density of that name, in either case.
    package init?(name: String) {
        self.init(known: name.lowercased())
        guard Self.all.contains(self) else { return nil }
    }

    private init(known name: String) {
        self.name = name
    }
}
