/// All that a check of a pile has found.
package struct Verification: Sendable {
    package var checks: [SetCheck]
    /// Nil unless sets of single files were compared with a tree.
    package var tree: TreeComparison?

    /// Whether there is an original, and the sets do not hold it.
    package var differs: Bool { tree.map { !$0.isSame } ?? checks.matchNothing }

    /// The sets that must stay, whatever an index says of them: each is the only paper of what a file holds now.
    package var standIns: [SetID: Path] { tree?.standIns ?? [:] }

    /// Judges each of the `held` documents by the file at its own path, unless an archive holds the whole tree.
    mutating func compare(_ held: [TreeComparison.Held], with original: Original) {
        let singles = Set(held.map(\.setID))
        guard !checks.contains(where: { $0.matches == true && !singles.contains($0.health.status.id) }),
            let tree = original.comparison(with: held)
        else { return }
        self.tree = tree
        let findings = Dictionary(tree.sets.map { ($0.setID, $0) }) { first, _ in first }
        for index in checks.indices where singles.contains(checks[index].health.status.id) {
            let finding = findings[checks[index].health.status.id]
            checks[index].originalName = finding?.path.description ?? original.name
            checks[index].differences =
                switch finding?.state {
                case .matches: []
                case .differs: [String.contentChanged]
                case .gone: [String.fileIsGone]
                case .missing, nil: [String.holdsNoneOfThem]
                }
        }
    }
}
