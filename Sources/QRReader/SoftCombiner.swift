/// Decodes codes that no single picture gives, by adding up what several pictures say of each module.
package struct SoftCombiner: Sendable {
    /// Two views of one code correlate by more than this; different codes, by a few hundredths.
    private static let leastLikeness = 0.25
    /// About how many modules are compared to tell that.
    private static let comparedModules = 1500
    /// The oldest sums are forgotten beyond this many modules in all, which is 32 MB.
    private static let mostModules = 8_000_000
    /// No one picture may be surer of a module than this, or glare would outvote a clear view.
    private static let surest: Float = 2

    private let options: Reader.Options
    /// One for each code still unread, oldest first.
    private var sums: [Plane] = []

    package init(_ options: Reader.Options = Reader.Options()) {
        self.options = options
    }

    /// Takes the unread codes of one picture, and returns those that now decode, placed as in that picture.
    package mutating func add(_ unread: [UnreadSymbol]) -> [Symbol] {
        let symbols = unread.compactMap { add($0) }
        var modules = sums.reduce(0) { $0 + $1.values.count }
        while modules > Self.mostModules { modules -= sums.removeFirst().values.count }
        return symbols
    }

    private mutating func add(_ unread: UnreadSymbol) -> Symbol? {
        guard let values = unread.softValues,
            let version = Version.all.first(where: { $0.number == unread.version })
        else { return nil }
        let layout = Layout(version)
        var soft = Plane(side: layout.side)
        for (index, value) in values.enumerated() {
            soft[module: index % version.size, index / version.size] = value.clamped(
                to: -Self.surest...Self.surest)
        }

        let likenesses = sums.map { Self.likeness($0, soft, layout: layout) }
        guard let match = sums.indices.max(by: { likenesses[$0] < likenesses[$1] }),
            likenesses[match] >= Self.leastLikeness
        else {
            sums.append(soft)
            return nil
        }
        let sum = sums.remove(at: match) + soft
        var decoder = Decoder(layout, vouch: options.vouch)
        guard let result = decoder.decode(sum, thorough: true) else {
            sums.append(sum)
            return nil
        }
        // No picture was enough alone, so the code has no margin, however little correction the sum needed.
        let used = result.correctionUsed(by: sum)
        return Decoded(result, quad: Quad(unread.corners), correctionUsed: used, clarity: 0).symbol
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
