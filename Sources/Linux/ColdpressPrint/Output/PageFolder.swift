/// A folder of PNG pages, or of key sheets. It may hold other files, but never the pages of two sets at once.
struct PageFolder: Sendable {
    enum Contents {
        case pages, keySheets
    }

    let path: Path
    let replacing: Bool
    var holds = Contents.pages

    /// Numbers have one width, so that the names sort in the order of the pages.
    static func names(count: Int) -> [Path] {
        (0..<count).map { Path("page-\(($0 + 1).zeroPadded(to: max(3, String(count).count))).png") }
    }

    func check() throws {
        try FileSystem.checkWritable(path)
        guard !replacing, let page = try existingPages().first else { return }
        throw ColdpressError(
            .exists, holds == .pages ? .pagesExist(path: path / page) : .keySheetsExist(path: path / page))
    }

    /// An empty folder for the new pages: inside this one if it exists, since it may be a disk of its own.
    func makeStaging() throws -> Staging {
        let exists = FileSystem.isFolder(path)
        if !exists { try FileSystem.createFolders(path.parent) }
        let staging = Staging(target: path, in: exists ? path : nil)
        try staging.createFolder()
        return staging
    }

    /// Puts the staged pages in the place of any old ones, or leaves the folder as it was.
    ///
    /// - Returns: A way to take that back, while `staging` lives.
    @discardableResult
    func commit(_ names: [Path], from staging: Staging) throws -> () throws -> Void {
        try FileSystem.syncFolder(staging.path)
        guard FileSystem.isFolder(path) else {
            try staging.commit(replacing: false)
            return { try FileSystem.renameAll([(path, staging.path)]) }
        }
        let stale = replacing ? try existingPages() : []
        let moves =
            stale.map { (from: path / $0, to: staging.path / $0.adding(suffix: ".old")) }
            + names.map { (from: staging.path / $0, to: path / $0) }
        try FileSystem.renameAll(moves)
        try FileSystem.syncFolder(path)
        return { try FileSystem.renameAll(moves.reversed().map { ($0.to, $0.from) }) }
    }

    func existingPages() throws -> [Path] {
        guard FileSystem.isFolder(path) else { return [] }
        let pattern = holds == .pages ? /page-[0-9]{3,}\.png/ : /share-[0-9]+\.(?:pdf|png)/
        return try FileSystem.names(in: path).filter { name in
            name.string.wholeMatch(of: pattern) != nil && !FileSystem.isFolder(path / name)
        }
    }
}
