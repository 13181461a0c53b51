/// A folder of PNG pages. It may hold other files, but never the pages of two sets at once.
struct PageFolder: Sendable {
    let path: Path
    let replacing: Bool

    /// Numbers have one width, so that the names sort in the order of the pages.
    static func names(count: Int) -> [Path] {
        (0..<count).map { Path("page-\(($0 + 1).zeroPadded(to: max(3, String(count).count))).png") }
    }

    func check() throws {
        try FileSystem.checkWritable(path)
        guard !replacing, let page = try existingPages().first else { return }
        throw ColdpressError(
            .exists, "\(path / page) exists already.",
            hint: "Choose another folder, or add --force to replace its pages.")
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
    func commit(_ names: [Path], from staging: Staging) throws {
        try FileSystem.syncFolder(staging.path)
        guard FileSystem.isFolder(path) else { return try staging.commit(replacing: false) }
        let stale = replacing ? try existingPages() : []
        try FileSystem.renameAll(
            stale.map { (path / $0, staging.path / $0.adding(suffix: ".old")) }
                + names.map { (staging.path / $0, path / $0) })
        try FileSystem.syncFolder(path)
    }

    private func existingPages() throws -> [Path] {
        guard FileSystem.isFolder(path) else { return [] }
        return try FileSystem.names(in: path).filter { name in
            name.string.wholeMatch(of: /page-[0-9]{3,}\.png/) != nil && !FileSystem.isFolder(path / name)
        }
    }
}
