/// Folders, or several files, as one document: a pax tar.
package enum FolderArchive {
    /// Packs each input under its own name. What could not be packed is in the reports.
    package static func pack(inputs: [Path], options: TreeWalk.Options = .init()) throws
        -> (tar: [UInt8], reports: [FileReport])
    {
        for input in inputs { _ = try FileSystem.existing(input) }
        let walk = try TreeWalk(inputs, options: options)
        var room = Limits.documentBytes - walk.entries.count * Archive.blockSize
        for entry in walk.entries where entry.status.kind == .file {
            guard entry.status.size <= room else { throw tooLarge }
            room -= entry.status.size
        }
        let headers = walk.entries.map { entry in
            Archive.Entry(
                path: entry.path, kind: entry.kind, mode: entry.status.mode, modified: entry.status.modified)
        }
        var reports = walk.reports
        var packed = headers.count
        let expected = Limits.documentBytes - room
        room = Limits.documentBytes
        let writer = try ArchiveWriter(.tar, for: headers, expectedBytes: expected)
        for (entry, header) in zip(walk.entries, headers) {
            try Task.checkCancellation()
            let content: [UInt8]?
            do throws(ColdpressError) {
                content = header.kind == .file ? try entry.read(limit: room)?.content : []
            } catch {
                reports.append(FileReport(unreadable: entry.source, error))
                packed -= 1
                continue
            }
            guard let content else { throw tooLarge }
            room -= content.count
            try writer.add(header, content: content)
        }
        let tar = try writer.finish()
        guard tar.count <= Limits.documentBytes else { throw tooLarge }
        guard packed > 0 else {
            throw ColdpressError(.system, .nothingToBackUp(details: reports.map { " \($0)" }.joined()))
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
        do {
            let reader = try ArchiveReader(tar: bytes)
            guard try reader.next() != nil else { return false }
            while try reader.next() != nil {}
            return true
        } catch {
            return false
        }
    }

    /// Whether an archive has anything but folders in it.
    package static func holdsContent(_ tar: [UInt8]) -> Bool {
        guard let reader = try? ArchiveReader(tar: tar) else { return false }
        while let (entry, _) = try? reader.next() {
            if entry.kind != .folder { return true }
        }
        return false
    }

    static func stage(_ tar: [UInt8], in tree: StagedTree) throws {
        var reader = try FolderReader(tar)
        while let item = try reader.next() {
            try Task.checkCancellation()
            let (entry, path) = (item.entry, item.entry.path)
            if item.storedPath.isAbsolute { tree.note(.madeRelative(item.storedPath), of: path) }
            switch entry.kind {
            case .folder:
                try tree.addFolder(path, mode: entry.mode, modified: entry.modified)
            case .file:
                try tree.addFile(path, content: item.content, mode: entry.mode, modified: entry.modified)
            case .link(let target):
                try tree.addLink(path, to: target, modified: entry.modified)
            case .hardLink(let target):
                try tree.addFile(
                    path, content: tree.content(ofFile: target), mode: entry.mode, modified: entry.modified)
            case .special:
                tree.passOver(special: path)
            }
        }
        try tree.finish()
    }

    private static let tooLarge = ColdpressError(
        .overLimit, .inputTooLarge(limit: Limits.documentBytes.byteSize))
}
