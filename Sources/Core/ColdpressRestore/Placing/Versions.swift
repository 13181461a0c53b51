/// Settles which set gets a path that several want. The first to claim it keeps it, so the highest `Rank` goes first.
package struct Versions {
    /// Anyone can give a set any date, so what its lock proves counts first. The ID only breaks ties.
    package struct Rank: Comparable, Sendable {
        private let order: (Opening.Standing, Timestamp, SetID)

        package init(_ document: Document, of setID: SetID, openedBy opening: Opening) {
            order = (opening.standing, document.createdAt ?? Timestamp(seconds: .min), setID)
        }

        package static func == (one: Rank, other: Rank) -> Bool { one.order == other.order }
        package static func < (one: Rank, other: Rank) -> Bool { one.order < other.order }
    }

    /// What one set gets.
    package struct Share {
        /// One for each that was claimed.
        package var paths: [Path] = []
        /// The new names of the claimed paths, or of folders above them, that had to give way.
        package var renamings: [Path: Path] = [:]
        /// The first set that it gave way to.
        package var successor: SetID?
    }

    private let spelling: Spelling
    /// Who has each path that was given out, and each folder above such a path.
    private var owners: [Spelling.Key: (setID: SetID, path: Path, isAbove: Bool)] = [:]

    package init(_ spelling: Spelling) {
        self.spelling = spelling
    }

    /// A set gets none of the names that it wants if it `isDisputed` in a `Clash`, or an index names its `successor`.
    package mutating func claim(_ paths: [Path], for setID: SetID, isDisputed: Bool, successor: SetID?)
        -> Share
    {
        var share = Share()
        for path in paths {
            var (wanted, given): (Path, Path) = (".", ".")
            let names = path.components
            for (depth, name) in names.enumerated() {
                let (folder, isAbove) = (given, depth < names.count - 1)
                wanted = wanted / name
                given = folder / (isDisputed && !isAbove ? name.disputed(by: setID) : name)
                // The name is kept for the newer set, so no set with an earlier date gets it either.
                if let successor, !isAbove, !isDisputed, owners[spelling.key(given)] == nil {
                    owners[spelling.key(given)] = (successor, given, false)
                }
                var clashes = 0
                while let owner = owners[spelling.key(given)],
                    !(isAbove && owner.isAbove && owner.path == given)
                {
                    clashes += 1
                    share.successor = share.successor ?? owner.setID
                    // Folders get no ID, so that the files of an older batch stay together.
                    let mark = ".older" + (isAbove ? "" : "-\(setID.description.prefix(9))")
                    given = folder / name.marked(mark + (clashes > 1 ? "-\(clashes)" : ""))
                }
                if given.name != name { share.renamings[wanted] = given.name }
                let key = spelling.key(given)
                owners[key] = owners[key] ?? (setID, given, isAbove)
            }
            share.paths.append(given)
        }
        return share
    }
}
