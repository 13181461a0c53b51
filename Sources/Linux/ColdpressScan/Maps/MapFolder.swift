/// A folder of wear maps: each picture again, with its codes marked by how well they read.
package struct MapFolder {
    /// Bytes of a picture's name that go into its map's, which leaves room for the rest in any file system.
    private static let longestStem = 200

    package let folder: Path
    package private(set) var paths: [Path] = []
    private let replacing: Bool
    private var taken: Set<Spelling.Key> = []

    package init(_ folder: Path, replacing: Bool) throws {
        try FileSystem.checkWritable(folder)
        (self.folder, self.replacing) = (folder, replacing)
    }

    /// Draws the map of `scan`, unless it shows none of our codes or kept no preview.
    package mutating func add(_ scan: PictureScan) throws {
        let marks = scan.marks
        guard !marks.isEmpty, var map = WearMap(of: scan) else { return }
        for (corners, mark) in marks { map.mark(corners, as: mark) }

        let path = freshPath(for: scan)
        try FileSystem.createFolders(folder)
        try FileSystem.checkOutput(path, replacing: replacing)
        try FileSystem.writeAtomically(map.png(), to: path, replacing: replacing)
        paths.append(path)
    }

    /// "IMG_0042.map.png" or "scan-page-3.map.png", with a number added if two pictures would share one.
    private mutating func freshPath(for scan: PictureScan) -> Path {
        let name = Path(scan.source).name.string
        var stem = name.lastIndex(of: ".").map { String(name[..<$0]) } ?? name
        while stem.utf8.count > Self.longestStem { stem.removeLast() }
        stem += scan.page.map { "-page-\($0)" } ?? ""
        var (fresh, copy) = (Path("\(stem).map.png").portable, 1)
        while !taken.insert(Spelling.loosest.key(fresh)).inserted {
            copy += 1
            fresh = Path("\(stem)-\(copy).map.png").portable
        }
        return folder / fresh
    }
}
