/// A file or a folder, as it is now, to compare a restored document with. Only content is compared, not
/// times or permissions.
package struct Original: Sendable {
    private enum Content {
        case bytes([UInt8])
        /// All that `backup` would pack, by the paths that it would store.
        case tree([Path: Item])
    }

    private struct Item: Equatable {
        let kind: Archive.Entry.Kind
        let digest: [UInt8]
    }

    package let name: String
    private let content: Content
    /// The one file of a tree that holds nothing else.
    private var soleFile: Item?

    package init(reading file: File) throws {
        (name, content) = (file.name, .bytes(try Document(reading: file, storedAs: nil).bytes))
    }

    /// One file is in memory at a time, so the tree may be larger than any set.
    package init(walking inputs: [Path], options: TreeWalk.Options) throws {
        for input in inputs { _ = try FileSystem.existing(input) }
        let walk = try TreeWalk(inputs, options: options)
        // A file that cannot be read now may be just as absent from the backup, and must not pass for a match.
        if let error = walk.reports.lazy.compactMap(\.error).first { throw error }
        guard !walk.entries.isEmpty else {
            throw ColdpressError(.system, .nothingToCompare)
        }
        var tree: [Path: Item] = [:]
        for entry in walk.entries {
            try Task.checkCancellation()
            // A file that is too large for a set gets no digest, and so matches none.
            let content = entry.kind == .file ? try entry.read(limit: Limits.documentBytes)?.content : nil
            tree[entry.path] = Item(kind: entry.kind, digest: content.map { sha256($0) } ?? [])
        }
        (name, self.content) = (inputs.map(\.description).listed(), .tree(tree))
        soleFile = Self.soleFile(of: Self.withoutTop(tree))
    }

    /// Nil unless this is a tree, and some of the documents belong to it.
    package func comparison(with held: [TreeComparison.Held]) -> TreeComparison? {
        guard case .tree(let tree) = content else { return nil }
        return TreeComparison(
            held, digests: tree.filter { $0.value.kind == .file }.mapValues(\.digest),
            tops: Set(tree.keys.compactMap(\.components.first)))
    }

    /// Each way in which `document` differs, as a clause. None if it is the same.
    package func differences(from document: Document) throws -> [String] {
        switch content {
        case .bytes(let bytes) where bytes == document.bytes:
            return []
        case .bytes(let bytes) where document.kind == .folder:
            guard let file = try Self.soleFile(of: Self.items(in: document.bytes)) else {
                return [String.sheetsHoldFolder]
            }
            return file.digest == sha256(bytes) ? [] : [String.contentChanged]
        case .bytes(let bytes):
            let common = zip(bytes, document.bytes).prefix(while: ==).count
            return [String.differsFromByte(common: common + 1, bytes: bytes.count)]
        case .tree where document.kind != .folder:
            guard let file = soleFile else { return [String.sheetsHoldFile] }
            return file.digest == sha256(document.bytes) ? [] : [String.contentChanged]
        case .tree(let tree):
            let (now, then) = (Self.withoutTop(tree), try Self.items(in: document.bytes))
            return Set(now.keys).union(then.keys).sorted().filter { now[$0] != then[$0] }.map { path in
                "\(path) \(now[path] == nil ? "is only on the sheets" : then[path] == nil ? "is not on the sheets" : "has changed")"
            }
        }
    }

    /// The one file of an archive that holds nothing else, but for a folder around it.
    private static func soleFile(of items: [Path: Item]) -> Item? {
        items.count == 1 ? items.values.first { $0.kind == .file } : nil
    }

    private static func items(in tar: [UInt8]) throws -> [Path: Item] {
        var items: [Path: Item] = [:]
        var room = Limits.documentBytes
        let reader = try ArchiveReader(tar: tar)
        while let (entry, size) = try reader.next() {
            guard size <= room else {
                throw ColdpressError.unsoundArchive(
                    .expandsTooFar(limit: Limits.documentBytes.byteSize), kind: .overLimit)
            }
            room -= max(0, size)
            let digest = entry.kind == .file ? sha256(try reader.content(size: size)) : []
            items[Path(components: entry.path.components)] = Item(kind: entry.kind, digest: digest)
        }
        return withoutTop(items)
    }

    /// By path below the one top folder, if there is just one, so that a renamed or moved folder compares equal.
    private static func withoutTop(_ tree: [Path: Item]) -> [Path: Item] {
        let items = tree.map { (names: $0.key.components, item: $0.value) }
        let hasOneTop = Set(items.map(\.names.first)).count == 1
        let dropped = hasOneTop && items.allSatisfy { $0.names.count > 1 || $0.item.kind == .folder } ? 1 : 0
        let below = items.filter { $0.names.count > dropped }
        return Dictionary(below.map { (Path(components: $0.names.dropFirst(dropped)), $0.item) }) { $1 }
    }
}
