/// Decodes codes that no single picture gives, by adding up what several pictures say of each module.
package struct SoftCombiner: Sendable {
    /// Two views of one code correlate by more than this; unrelated codes, by a few hundredths.
    private static let leastLikeness = 0.25
    /// About how many modules are compared to tell that.
    private static let comparedModules = 1500
    /// The most earlier views that are added to a new one, and the most that are tried with it singly.
    private static let mostPartners = (together: 12, singly: 4)
    /// The oldest views are forgotten beyond this many modules in all, which is 32 MB.
    private static let mostModules = 8_000_000
    /// No one picture may be surer of a module than this, or one confident mistake would outvote the rest.
    private static let surest: Float = 2

    /// Soft values from earlier pictures, oldest first. They are kept apart because different codes can be
    /// much alike, and a wrong match must not spoil a right one.
    private var views: [Plane] = []

    package init() {}

    /// Takes the unread codes of one picture, and returns those that now decode, placed as in that picture.
    package mutating func add(_ unread: [UnreadSymbol], reader: Reader = Reader()) -> [Symbol] {
        var (symbols, kept) = ([Symbol](), [Plane]())
        for code in unread where !reader.runner.shouldStop() {
            guard let values = code.softValues,
                let version = Version.all.first(where: { $0.number == code.version })
            else { continue }
            let layout = Layout(version)
            var view = Plane(side: layout.side)
            for (index, value) in values.enumerated() {
                view[module: index % version.size, index / version.size] = value.clamped(
                    to: -Self.surest...Self.surest)
            }
            if let symbol = combine(view, layout: layout, at: Quad(code.corners), vouch: reader.vouch) {
                symbols.append(symbol)
            } else {
                kept.append(view)
            }
        }
        views += kept
        var modules = views.reduce(0) { $0 + $1.values.count }
        while modules > Self.mostModules { modules -= views.removeFirst().values.count }
        return symbols
    }

    private mutating func combine(_ view: Plane, layout: Layout, at quad: Quad, vouch: @escaping Reader.Vouch)
        -> Symbol?
    {
        let likenesses = views.map { Self.likeness($0, view, layout: layout) }
        let partners = views.indices.filter { likenesses[$0] >= Self.leastLikeness }
            .sorted { likenesses[$0] > likenesses[$1] }.prefix(Self.mostPartners.together)
        let groups =
            partners.prefix(Self.mostPartners.singly).map { [$0] }
            + partners.indices.dropFirst().map { Array(partners[...$0]) }

        for group in groups {
            let sum = group.reduce(view) { $0 + views[$1] }
            var decoder = Decoder(layout, vouch: vouch)
            guard let result = decoder.decode(sum, thorough: true) else { continue }
            for index in group.sorted(by: >) { views.remove(at: index) }
            // No picture was enough alone, so the code has no margin, however well the sum decoded.
            return Decoded(result, quad: quad, correctionUsed: result.correctionUsed(by: sum), clarity: 0)
                .symbol
        }
        return nil
    }

    private static func likeness(_ a: Plane, _ b: Plane, layout: Layout) -> Double {
        guard a.side == b.side else { return 0 }
        var correlation = Correlation()
        let modules = layout.dataModules
        for position in stride(from: 0, to: modules.count, by: modules.count / comparedModules + 1) {
            let index = Int(modules[position].index)
            correlation.add(a.values[index], b.values[index])
        }
        return correlation.value
    }
}
