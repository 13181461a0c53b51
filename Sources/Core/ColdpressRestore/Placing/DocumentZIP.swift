/// Documents as one ZIP that any computer unpacks whole, and only into its own folder.
///
/// Names are treated as on a memory stick, the strictest of disks, and links become text files.
package struct DocumentZIP {
    private typealias Member = (entry: Archive.Entry, content: [UInt8])

    package private(set) var bytes: [UInt8] = []
    /// A sentence for each thing that is not in it as it was stored.
    package private(set) var notes: [String] = []

    /// Where each set of a single file is, and whether that is because a newer one has its name.
    package private(set) var files: [(setID: SetID, path: Path, isOlder: Bool)] = []

    /// Every file in it, with the set that it came from.
    package private(set) var contents: [(setID: SetID, path: Path, content: [UInt8])] = []

    package private(set) var clashes: [Clash] = []

    private var naming = Naming<Never>(
        .loosest, takes: { $0.portable == $0 && $0.bytes.count <= Path.longestName }, namesIn: { _ in [] })
    private var versions = Versions(.loosest)

    /// Of two under one lock that want one path, the newer backup gets it. What has no time of its own gets `now`.
    package init(
        _ documents: [(setID: SetID, document: Document)], openings: [SetID: Opening],
        successors: [SetID: SetID], now: Timestamp
    )
        throws(ColdpressError)
    {
        func rank(_ item: (setID: SetID, document: Document)) -> Versions.Rank {
            Versions.Rank(item.document, of: item.setID, openedBy: openings[item.setID] ?? .unencrypted)
        }
        let sets = documents.sorted { rank($0) > rank($1) }.map {
            ($0.setID, members(of: $0.document, now: now))
        }
        clashes = Clash.all(
            among: sets.map { setID, content in
                let paths = content.0.map { content.isFolder ? $0.entry.path.components[0] : $0.entry.path }
                return Clash.Claim(setID, opening: openings[setID] ?? .unencrypted, paths: Array(Set(paths)))
            })
        let disputed = Set(clashes.flatMap { $0.disputed })
        let writer = try ArchiveWriter(.zip)
        for (setID, (members, isFolder)) in sets {
            let isDisputed = disputed.contains(setID)
            let places = members.map { place(of: $0.entry) }
            // A folder claims its topmost names, and a file its whole path.
            let claims = Set(places.map { isFolder ? $0.path.components[0] : $0.path }).sorted()
            let given = Dictionary(
                uniqueKeysWithValues: zip(
                    claims,
                    versions.claim(claims, for: setID, isDisputed: isDisputed, successor: successors[setID])
                        .paths))
            for claim in claims where given[claim] != claim && !isDisputed {
                notes.append(.olderVersionOf(path: given[claim] ?? claim, newer: claim))
            }
            for (var member, (place, change)) in zip(members, places) {
                let stored = member.entry.path
                let names = place.components
                member.entry.path =
                    isFolder
                    ? Path(components: [given[names[0]] ?? names[0]] + names.dropFirst())
                    : given[place] ?? place
                if !isFolder {
                    files.append((setID, member.entry.path, member.entry.path != place && !isDisputed))
                }
                if let change { notes.append(change.sentence(about: member.entry.path, stored: stored)) }
                if case .link(let target) = member.entry.kind {
                    (member.entry.kind, member.entry.mode, member.content) = (
                        .file, 0o600, target.bytes + [0x0A]
                    )
                }
                try writer.add(member.entry, content: member.content)
                if member.entry.kind == .file { contents.append((setID, member.entry.path, member.content)) }
            }
        }
        bytes = try writer.finish()
    }

    /// An archive that cannot be unpacked is handed over as it is.
    private mutating func members(of document: Document, now: Timestamp) -> ([Member], isFolder: Bool) {
        var path = document.wantedPath
        if document.kind == .folder {
            do {
                return (try members(ofTar: document.bytes), true)
            } catch {
                path = path.adding(suffix: ".tar")
                notes.append(.keptAsTar(cause: error.message, path: path))
            }
        }
        let entry = Archive.Entry(
            path: path, kind: .file, mode: document.mode ?? 0o600,
            modified: document.modifiedAt ?? document.createdAt ?? now)
        return ([(entry, document.bytes)], false)
    }

    private mutating func members(ofTar tar: [UInt8]) throws(ColdpressError) -> [Member] {
        var members: [Member] = []
        var folders: Set<Path> = []
        for item in try FolderReader.items(in: tar) {
            let path = item.entry.path
            if item.storedPath.isAbsolute {
                notes.append(Alteration.madeRelative(item.storedPath).sentence(about: path, stored: path))
            }
            if item.entry.kind == .special {
                notes.append(.specialNotRestored(path: path))
            } else if item.entry.kind != .folder || folders.insert(path).inserted {
                members.append((item.entry, item.content))
            }
        }
        return members
    }

    /// The last of the changes on the way is the one that is told.
    private mutating func place(of entry: Archive.Entry) -> (path: Path, change: Alteration?) {
        var (place, change): (Path, Alteration?) = (".", nil)
        let names = entry.path.components
        for (depth, name) in names.enumerated() {
            var standIn: Alteration?
            if depth == names.count - 1, case .link(let target) = entry.kind {
                standIn = .linkAsText(to: target)
            }
            let given = naming.name(for: name, in: place, standsInForLink: standIn != nil)
            (place, change) = (place / given.name, standIn ?? given.change ?? change)
        }
        return (place, change)
    }
}
