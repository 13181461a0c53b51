/// The entries of a folder's archive, as far as they make a tree that stays in its folder and within the limits.
package struct FolderReader {
    package struct Item {
        /// Its path, and a hard link's target, are relative and hold no "..".
        package var entry: Archive.Entry
        package let storedPath: Path
        /// Of a file.
        package var content: [UInt8] = []

        package init(_ entry: Archive.Entry, content: [UInt8] = []) {
            self.entry = entry
            self.content = content
            storedPath = entry.path
        }
    }

    private enum Node: Equatable {
        case folder, link
        case file(size: Int)
    }

    /// In bytes. Version 1.0 stored the name of the input "." before paths of the full length.
    private static let longestName = 2 * Limits.pathBytes
    private static let tooManyEntries = ColdpressError.unsoundArchive(
        .tooManyEntries(limit: Limits.archiveEntries), kind: .overLimit)

    private let reader: ArchiveReader
    private var nodes: [Path: Node] = [:]
    private var (room, count) = (Limits.documentBytes, 0)

    package init(_ tar: [UInt8]) throws(ColdpressError) {
        reader = try ArchiveReader(tar: tar)
    }

    /// Every entry at once, with each hard link as a file of its own.
    package static func items(in tar: [UInt8]) throws(ColdpressError) -> [Item] {
        var reader = try FolderReader(tar)
        var items: [Item] = []
        var contents: [Path: [UInt8]] = [:]
        while var item = try reader.next() {
            if case .hardLink(let target) = item.entry.kind {
                item.entry.kind = .file
                item.content = contents[target] ?? []
            }
            if item.entry.kind == .file { contents[item.entry.path] = item.content }
            items.append(item)
        }
        return items
    }

    package mutating func next() throws(ColdpressError) -> Item? {
        while let (entry, size) = try reader.next() {
            count += 1
            guard count <= Limits.archiveEntries else { throw Self.tooManyEntries }
            var item = Item(entry)
            let path = try Self.confined(entry.path)
            item.entry.path = path
            switch entry.kind {
            case .folder where path.bytes.isEmpty:
                continue  // "./" is the target itself, whose mode and time are not the archive's business.
            case .folder:
                try claimFolders(downTo: path)
            case .file:
                try claim(path, for: .file(size: size))
                item.content = try reader.content(size: size)
            case .link:
                try claim(path, for: .link)
            case .hardLink(let stored):
                let target = try Self.confined(stored)
                guard let node = nodes[target], case .file = node else {
                    throw .unsoundArchive(.strayHardLink(target: target))
                }
                try claim(path, for: node)
                item.entry.kind = .hardLink(to: target)
            case .special:
                break
            }
            return item
        }
        return nil
    }

    private mutating func claim(_ path: Path, for node: Node) throws(ColdpressError) {
        if case .file(let size) = node {
            guard size <= room else {
                throw .unsoundArchive(.expandsTooFar(limit: Limits.documentBytes.byteSize), kind: .overLimit)
            }
            room -= size
        }
        guard !path.bytes.isEmpty else { throw .unsoundArchive(.entryUnnamed) }
        try claimFolders(downTo: path.parent)
        guard nodes.updateValue(node, forKey: path) == nil else {
            throw .unsoundArchive(.entryTwice(path: path))
        }
    }

    private mutating func claimFolders(downTo deepest: Path) throws(ColdpressError) {
        var path = deepest
        while path != ".", nodes[path] != .folder {
            guard nodes.count < Limits.archiveEntries else { throw Self.tooManyEntries }
            guard nodes.updateValue(.folder, forKey: path) == nil else {
                throw .unsoundArchive(.fileUsedAsFolder(path: path))
            }
            path = path.parent
        }
    }

    /// The name as a relative path that cannot climb.
    private static func confined(_ name: Path) throws(ColdpressError) -> Path {
        guard name.bytes.count <= longestName else {
            throw .unsoundArchive(.nameTooLong(limit: longestName), kind: .overLimit)
        }
        guard !name.components.contains("..") else {
            throw .unsoundArchive(.leadsOutOfFolder(name: name))
        }
        return Path(components: name.components)
    }
}
