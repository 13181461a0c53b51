/// Sets that want one name, and that different secrets opened.
///
/// Anyone can make a set of any name and date, and slip it among the pages. So a later date counts only between
/// sets that one secret opened. Otherwise the name goes to the secret that proves most or, in a tie, to nobody.
package struct Clash: Sendable {
    /// A set, and the paths that it wants.
    package struct Claim {
        let setID: SetID
        let opening: Opening
        let paths: [Path]

        package init(_ setID: SetID, opening: Opening, paths: [Path]) {
            self.setID = setID
            self.opening = opening
            self.paths = paths
        }
    }

    package let path: Path
    /// The sets that keep their names. They are all under one lock.
    package let keepers: [SetID]
    /// The sets that get the names of `Path.disputed(by:)`.
    package let disputed: [SetID]

    /// Names that look alike clash too, and so does a path with one that lies below it.
    package static func all(among claims: [Claim]) -> [Clash] {
        let wanted = Set(claims.flatMap { $0.paths }.map(Spelling.loosest.key))
        var groups: [Spelling.Key: (path: Path, claims: [Claim])] = [:]
        for claim in claims {
            for path in claim.paths {
                let names = path.components
                let starts = names.indices.lazy.map { Path(components: names[...$0]) }
                let top = starts.first { wanted.contains(Spelling.loosest.key($0)) } ?? path
                groups[Spelling.loosest.key(top), default: (top, [])].claims.append(claim)
            }
        }
        return groups.values.compactMap { Clash(over: $0.path, among: $0.claims) }.sorted {
            $0.path < $1.path
        }
    }

    private init?(over path: Path, among claims: [Claim]) {
        let openings = Set(claims.map { $0.opening })
        guard openings.count > 1 else { return nil }
        let highest = openings.map { $0.standing }.max()
        let best = openings.filter { $0.standing == highest }
        let keeper = best.count == 1 ? best.first : nil
        self.path = path
        keepers = Set(claims.filter { $0.opening == keeper }.map { $0.setID }).sorted()
        disputed = Set(claims.filter { $0.opening != keeper }.map { $0.setID }).sorted()
    }

    /// What the person must be told.
    package var error: ColdpressError {
        func named(_ sets: [SetID]) -> String {
            sets.map { $0.description }.listed()
        }
        let outcome =
            keepers.isEmpty
            ? String.nobodyKeepsName
            : String.nameStaysWith(count: keepers.count, keepers: named(keepers))
        return ColdpressError(
            .wrongPassword, .clash(path: path, sets: named(keepers + disputed), outcome: outcome))
    }
}

extension Path {
    /// "will.disputed-7F3A-91C2.txt" for "will.txt".
    package func disputed(by setID: SetID) -> Path {
        name.marked(".disputed-\(setID.description.prefix(9))")
    }
}
