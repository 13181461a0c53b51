import Foundation

extension Document {
    /// Packs files and folders into one document, with their names, permissions, times and links.
    ///
    /// It throws if anything cannot be read. `warn` hears of a pipe that is left out, or a link that leads out.
    public init(packing inputs: [URL], title: String? = nil, warn: (String) -> Void = { _ in }) throws {
        let (document, reports) = try Self.packing(
            inputs.map(Path.init), name: nil, title: title, options: .init())
        if let error = reports.compactMap(\.error).first { throw error }
        for report in reports { warn(report.description) }
        self = document
    }

    /// `name` is the document's own. The inputs keep theirs inside it.
    package static func packing(_ inputs: [Path], name: Path?, title: String?, options: TreeWalk.Options)
        throws
        -> (document: Document, reports: [FileReport])
    {
        let (tar, reports) = try FolderArchive.pack(inputs: inputs, options: options)
        return (Document(tar: tar, of: inputs.map(TreeWalk.storedName), name: name, title: title), reports)
    }

    /// Puts the document under its stored path in `folder`, all or nothing. A folder's archive is unpacked.
    ///
    /// Nothing is written outside `folder`, or through a link. A file that is there already must have the same
    /// content, unless `replacing`. `warn` hears of what could not be restored as it was stored: a name
    /// that the disk does not take is altered, and permissions may be lost.
    /// - Returns: The file, or the topmost files and folders of an archive.
    @discardableResult
    public func write(into folder: URL, replacing: Bool = false, warn: (String) -> Void = { _ in }) throws
        -> [URL]
    {
        let (tree, paths) = try staged(on: Disk(Path(folder)))
        try tree.commit(replacing: replacing)
        for report in tree.reports { warn(report.description) }
        return paths.map { folder.appending(path: String(decoding: $0.bytes, as: UTF8.self)) }
    }

    /// The document under a temporary name on `disk`, and the paths below its folder that it asks for.
    func staged(on disk: Disk) throws -> (tree: StagedTree, paths: [Path]) {
        let tree = try StagedTree(on: disk)
        guard kind != .folder else {
            try FolderArchive.stage(bytes, in: tree)
            return (tree, tree.topNames)
        }
        let place = try tree.addFile(wantedPath, content: bytes, mode: mode, modified: modifiedAt)
        try tree.finish()
        return (tree, [place])
    }
}
