extension StagedTree {
    /// What a commit has to do, worked out before anything is touched.
    private struct Plan {
        /// By their places.
        let nodes: [Path: Node]
        var moves: [(path: Path, displaces: Bool)] = []
        /// Folders that exist already, and receive what the staged ones hold.
        var merged: Set<Path> = []
        /// Those of them that must be made writable meanwhile, with the modes that they have.
        var readOnly: [(path: Path, mode: UInt16)] = []
    }

    /// Moves the tree into its target, all or nothing. Returns false if all of it was there already.
    ///
    /// Folders that exist are added to, and never removed. A file or link with the same content is left as
    /// it is. One with other content fails the commit, unless `replacing`. An existing link is never followed.
    @discardableResult
    func commit(replacing: Bool) throws -> Bool {
        let plan = try plan(replacing: replacing)
        let displaced = Staging(target: target, in: target)
        try Staging.uninterrupted {
            let opened = plan.moves.isEmpty ? [] : plan.readOnly
            for (path, mode) in opened { try? FileSystem.setMode(mode | 0o200, of: target / path) }
            defer { for (path, mode) in opened { try? FileSystem.setMode(mode, of: target / path) } }
            try carryOut(plan, replacing: replacing, displacingTo: displaced)
        }
        withExtendedLifetime(displaced) {}
        for folder in Set(plan.moves.map(\.path.parent)) { try FileSystem.syncFolder(target / folder) }
        // Innermost first and only now, because a folder's mode may forbid moving or entering it.
        for (path, entry) in entries.sorted(by: { $0.key > $1.key }) {
            guard case .folder(let mode?, let modified) = entry.node,
                replacing || !plan.merged.contains(entry.place)
            else { continue }
            stamp(path, at: target / entry.place, mode: mode, modified: modified)
        }
        return !plan.moves.isEmpty
    }

    private func carryOut(_ plan: Plan, replacing: Bool, displacingTo displaced: Staging) throws {
        if plan.moves.count == 1, let path = plan.moves.first?.path, case .file = plan.nodes[path] {
            // With nothing to undo, one rename leaves no moment at which the name is missing.
            return try FileSystem.rename(root / path, to: target / path, replacing: replacing)
        }
        if plan.moves.contains(where: \.displaces) { try displaced.createFolder() }
        var moves: [(from: Path, to: Path)] = []
        for (path, displaces) in plan.moves {
            if displaces { moves.append((target / path, displaced.path / Path(String(moves.count)))) }
            moves.append((root / path, target / path))
        }
        try FileSystem.renameAll(moves)
    }

    private func plan(replacing: Bool) throws -> Plan {
        var plan = Plan(nodes: Dictionary(entries.values.map { ($0.place, $0.node) }) { $1 })
        var pending = Array(topNames.reversed())
        while let path = pending.popLast() {
            guard let existing = try FileSystem.status(target / path, followingLinks: false) else {
                plan.moves.append((path, false))
                continue
            }
            if existing.kind == .folder {
                guard case .folder(let mode, _) = plan.nodes[path] else {
                    throw ColdpressError(.exists, .folderInTheWay(target: target / path))
                }
                plan.merged.insert(path)
                // A folder that its owner has shut, and whose mode is not the backup's to give, stays shut.
                if existing.mode & 0o200 == 0, let mode, replacing || mode & 0o200 == 0 {
                    plan.readOnly.append((path, existing.mode))
                }
                pending += try FileSystem.names(in: root / path).reversed().map { path / $0 }
            } else if replacing {
                plan.moves.append((path, true))
            } else if !FileSystem.haveSameContent(root / path, target / path) {
                throw ColdpressError(
                    .exists, .somethingInTheWay(target: target / path, isLink: existing.kind == .link))
            }
        }
        return plan
    }
}

extension FileSystem {
    /// Whether two files, links or whole folders hold the same. What cannot be read counts as different.
    static func haveSameContent(_ first: Path, _ second: Path) -> Bool {
        var pending = [(first, second)]
        do {
            while let (first, second) = pending.popLast() {
                let one = try existing(first, followingLinks: false)
                let other = try existing(second, followingLinks: false)
                switch (one.kind, other.kind) {
                case (.file, .file):
                    guard one.size == other.size, let content = try File(first).readAll(limit: one.size),
                        try File(second).readAll(limit: one.size) == content
                    else { return false }
                case (.link, .link):
                    guard try linkTarget(first) == linkTarget(second) else { return false }
                case (.folder, .folder):
                    let inside = try names(in: first)
                    guard try inside == names(in: second) else { return false }
                    pending += inside.map { (first / $0, second / $0) }
                default:
                    return false
                }
            }
        } catch {
            return false
        }
        return true
    }
}
