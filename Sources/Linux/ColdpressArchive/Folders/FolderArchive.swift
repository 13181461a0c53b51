/// Folders, or several files, as one document: a pax tar.
package enum FolderArchive {
    /// In bytes. Version 1.0 stored the name of the input "." before paths of the full length.
    private static let longestEntryName = 2 * Limits.pathBytes

    /// Packs each input under its own name. What could not be packed is in the reports.
    package static func pack(inputs: [Path], options: TreeWalk.Options = .init()) throws
        -> (tar: [UInt8], reports: [FileReport])
    {
        for input in inputs { _ = try FileSystem.existing(input) }
        let walk = try TreeWalk(inputs, options: options)
        var room = Limits.documentBytes - walk.entries.count * Tar.blockSize
        for entry in walk.entries where entry.status.kind == .file {
            guard entry.status.size <= room else { throw tooLarge }
            room -= entry.status.size
        }
        let headers = walk.entries.map { entry in
            Tar.Entry(
                path: entry.path,
                kind: entry.linkTarget.map { .link(to: $0) }
                    ?? (entry.status.kind == .file ? .file : .folder),
                mode: entry.status.mode, modified: entry.status.modified)
        }
        var reports = walk.reports
        var packed = headers.count
        let expected = Limits.documentBytes - room
        room = Limits.documentBytes
        let tar = try Tar.write(headers, expectedBytes: expected) { position in
            try Task.checkCancellation()
            let entry = walk.entries[position]
            let content: [UInt8]?
            do throws(ColdpressError) {
                content = try entry.read(limit: room)?.content
            } catch {
                reports.append(FileReport(unreadable: entry.source, error))
                packed -= 1
                return nil
            }
            guard let content else { throw tooLarge }
            room -= content.count
            return content
        }
        guard tar.count <= Limits.documentBytes else { throw tooLarge }
        guard packed > 0 else {
            throw ColdpressError(
                .system,
                (["There is nothing to back up."] + reports.map(\.description)).joined(separator: " "),
                hint: "Check the inputs, their permissions and what is excluded.", remedy: .checkInputs)
        }
        return (tar, reports)
    }

    /// Unpacks into `folder`, all or nothing, and returns the paths of the archive's topmost entries.
    ///
    /// See `StagedTree.commit(replacing:)` for what becomes of names that exist already.
    package static func unpack(_ tar: [UInt8], into folder: Path, replacing: Bool) throws
        -> (paths: [Path], reports: [FileReport])
    {
        let tree = try StagedTree(on: Disk(folder))
        try stage(tar, in: tree)
        try tree.commit(replacing: replacing)
        return (tree.topNames.map { folder / $0 }, tree.reports)
    }

    /// Whether the bytes are a whole tar archive with something in it.
    package static func isArchive(_ bytes: [UInt8]) -> Bool {
        var count = 0
        return (try? Tar.read(bytes) { _, _, _ in count += 1 }) != nil && count > 0
    }

    static func stage(_ tar: [UInt8], in tree: StagedTree) throws {
        var room = Limits.documentBytes
        var count = 0
        func makeRoom(for size: Int) throws {
            guard size <= room else {
                throw ColdpressError.unsoundArchive(
                    "it expands to more than \(Limits.documentBytes.byteSize)", kind: .overLimit)
            }
            room -= size
        }
        try Tar.read(tar) { entry, size, content in
            try Task.checkCancellation()
            count += 1
            guard count <= Limits.archiveEntries else { throw ColdpressError.tooManyEntries }
            let path = try confined(entry.path)
            if entry.path.isAbsolute { tree.note(.madeRelative(entry.path), of: path) }
            switch entry.kind {
            case .folder where path.bytes.isEmpty:
                break  // "./" is the target itself, whose mode and time are not the archive's business.
            case .folder:
                try tree.addFolder(path, mode: entry.mode, modified: entry.modified)
            case .file:
                try makeRoom(for: size)
                try tree.addFile(path, content: content(), mode: entry.mode, modified: entry.modified)
            case .link(let target):
                try tree.addLink(path, to: target, modified: entry.modified)
            case .hardLink(let target):
                let copy = try tree.content(ofFile: confined(target))
                try makeRoom(for: copy.count)
                try tree.addFile(path, content: copy, mode: entry.mode, modified: entry.modified)
            case .special:
                tree.passOver(special: path)
            }
        }
        try tree.finish()
    }

    /// The name as a relative path that cannot climb.
    private static func confined(_ name: Path) throws -> Path {
        guard name.bytes.count <= longestEntryName else {
            throw ColdpressError.unsoundArchive(
                "a name is longer than \(longestEntryName.grouped) bytes", kind: .overLimit)
        }
        guard !name.components.contains("..") else {
            throw ColdpressError.unsoundArchive("\(name) could lead out of the target folder")
        }
        return Path(components: name.components)
    }

    private static let tooLarge = ColdpressError(
        .overLimit, "The input is larger than \(Limits.documentBytes.byteSize), the limit for one set.",
        hint: "Leave some out, or make a set for each file with a batch.", remedy: .excludeOrBatch)
}

extension ColdpressError {
    static let tooManyEntries = unsoundArchive(
        "it has more than \(Limits.archiveEntries.grouped) entries", kind: .overLimit)
}
