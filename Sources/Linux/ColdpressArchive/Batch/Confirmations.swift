import Glibc

/// What a check of the paper has confirmed, and the state has yet to take in: an empty file for each.
///
/// The state is encrypted, and a check needs no password. Nor does it need the folder's lock this way.
struct Confirmations {
    private static let holdName = "hold"

    private var files: [Path] = []
    private(set) var sets: Set<SetID> = []
    /// The latest edition of the index among them.
    private(set) var edition: Int?
    /// Whether a check has seen that an old set is the only paper of a file.
    private(set) var holdsOldSets = false

    var isEmpty: Bool { files.isEmpty }

    init(in batch: BatchFolder) throws {
        for name in FileSystem.isFolder(batch.confirmed) ? try FileSystem.names(in: batch.confirmed) : [] {
            if let id = SetID(name.string) {
                sets.insert(id)
            } else if let number = name.string.wholeMatch(of: /index-([0-9]+)/).flatMap({ Int($0.1) }) {
                edition = max(edition ?? 0, number)
            } else if name.string == Self.holdName {
                holdsOldSets = true
            } else {
                continue
            }
            files.append(batch.confirmed / name)
        }
    }

    /// Returns once they are on the disk.
    static func add(_ sets: [SetID], edition: Int?, holding: Bool, to batch: BatchFolder) throws {
        let names =
            (holding ? [holdName] : []) + sets.map(\.description) + (edition.map { ["index-\($0)"] } ?? [])
        guard !names.isEmpty else { return }
        try FileSystem.createFolders(batch.confirmed)
        for name in names {
            _ = try File(batch.confirmed / Path(name), flags: O_WRONLY | O_CREAT | O_NOFOLLOW)
        }
        try FileSystem.syncFolder(batch.confirmed)
    }

    /// Those that have come since these were read stay.
    func remove() throws {
        for file in files { try FileSystem.remove(file) }
    }
}

/// What a check of the paper has told a batch.
package struct Confirmation: Sendable {
    /// The sets of the batch that were read well, from pictures of paper.
    package let sets: [SetID]
    /// The others of its current sets of which something was read.
    package let refused: [SetCheck]
    package let hasIndex: Bool
    /// The old sets that the binder can do without from now on.
    package let toDestroy: [BinderIndex.Superseded]
    /// With `onlyNew`: the sets that were confirmed earlier, and were not seen.
    package let unchecked: Set<SetID>

    /// Judges the `checks` against the `index` of the batch in `folder`, and leaves word there.
    ///
    /// If any of the old sets is in `keeping`, none can go before the next run.
    package init(
        recording checks: [SetCheck], keeping: Set<SetID>, onlyNew: Bool, audit: Audit, index: BatchIndex,
        in folder: BatchFolder
    ) throws {
        var succession = folder.succession
        let listing = index.listing
        let current = Set(listing.sets.map(\.setID))
        let known = current.union(listing.superseded.map(\.setID) + (succession?.retired.map(\.setID) ?? []))
        sets = checks.filter(\.isConfirmed).map(\.health.status.id).filter(known.contains)
        refused = checks.filter { !$0.isConfirmed && current.contains($0.health.status.id) }
        let edition = audit.editionsOnPaper.filter { $0.batch == listing.edition.batch }.map(\.number).max()
        hasIndex = edition == listing.edition.number
        let isHeld = succession?.retired.contains { keeping.contains($0.setID) } ?? false
        try Confirmations.add(sets, edition: edition, holding: isHeld, to: folder)

        let all = try Confirmations(in: folder)
        if all.holdsOldSets { succession?.unsettle() }
        let released = succession?.confirm(all.sets, edition: all.edition) ?? []
        let members = succession?.current ?? []
        let numbers = Dictionary(members.map { ($0.item, $0.number) }) { $1 }
        let onPaper = members.filter { $0.isOnPaper && current.contains($0.setID) }
        unchecked = onlyNew ? Set(onPaper.map(\.setID)).subtracting(checks.map(\.health.status.id)) : []
        // What this check finds absent or worn outweighs an earlier confirmation.
        let trusted = unchecked.union(sets)
        let lost = onPaper.filter { !trusted.contains($0.setID) }
        toDestroy = released.filter { succession?.mayNeed($0, without: lost) == false }.map {
            .init(setID: $0.setID, number: numbers[$0.item] ?? $0.number, isReplaced: numbers[$0.item] != nil)
        }
    }
}
