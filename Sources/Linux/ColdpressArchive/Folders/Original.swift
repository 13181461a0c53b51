/// A file or a folder, as it is now, to compare a restored document with. Only content is compared, not
/// times or permissions.
package struct Original: Sendable {
    private enum Content {
        case bytes([UInt8])
        /// All that `backup` would pack, by the paths that it would store.
        case tree([Path: Item])
    }

    private struct Item {
        let kind: Archive.Entry.Kind
        let digest: [UInt8]
        /// For a reduced copy on the sheets, the digest of what it was made from.
        var original: [UInt8]?

        init(kind: Archive.Entry.Kind, content: [UInt8]?) {
            (self.kind, digest, original) = (
                kind, content.map(sha256) ?? [], content.flatMap(ReducedCopy.original)
            )
        }

        /// Whether this, on the sheets, stands for a file on the disk.
        func holds(_ file: Item) -> Bool { kind == file.kind && [digest, original].contains(file.digest) }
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
            tree[entry.path] = Item(kind: entry.kind, content: content)
        }
        (name, self.content) = (inputs.map(\.description).listed(), .tree(tree))
        soleFile = Self.soleFile(of: Self.withoutTop(tree))
    }

    /// Nil unless this is a tree, and some of the documents belong to it.
    package func comparison(with held: [TreeComparison.Held]) -> TreeComparison? {
        guard case .tree(let tree) = content else { return nil }
        let names = Set(tree.keys.map(\.name))
        return TreeComparison(
            held.map { $0.asOriginal(among: names) },
            digests: tree.filter { $0.value.kind == .file }.mapValues(\.digest),
            tops: Set(tree.keys.compactMap(\.components.first)))
    }

    /// Each way in which `document` differs, as a clause. None if it is the same.
    package func differences(from document: Document) throws -> [String] {
        switch content {
        case .bytes(let bytes)
        where bytes == document.bytes || sha256(bytes) == ReducedCopy.original(of: document.bytes):
            return []
        case .bytes(let bytes) where document.kind == .folder:
            guard let file = try Self.soleFile(of: Self.items(in: document.bytes)) else {
                return [String.sheetsHoldFolder]
            }
            return file.holds(Item(kind: .file, content: bytes)) ? [] : [String.contentChanged]
        case .bytes(let bytes):
            let common = zip(bytes, document.bytes).prefix(while: ==).count
            return [String.differsFromByte(common: common + 1, bytes: bytes.count)]
        case .tree where document.kind != .folder:
            guard let file = soleFile else { return [String.sheetsHoldFile] }
            return Item(kind: .file, content: document.bytes).holds(file) ? [] : [String.contentChanged]
        case .tree(let tree):
            let now = Self.withoutTop(tree)
            var then = try Self.items(in: document.bytes)
            for (path, item) in then where item.original != nil && now[path] == nil {
                guard
                    let original = ReducedCopy.originalPaths(of: path).first(where: {
                        now[$0] != nil && then[$0] == nil
                    })
                else { continue }
                then[original] = then.removeValue(forKey: path)
            }
            return Set(now.keys).union(then.keys).sorted().filter { path in
                now[path].map { then[path]?.holds($0) } != true
            }.map { path in
                now[path] == nil
                    ? .onlyOnSheets(path: path)
                    : then[path] == nil ? .notOnSheets(path: path) : .pathChanged(path: path)
            }
        }
    }

    /// The one file of an archive that holds nothing else, but for a folder around it.
    private static func soleFile(of items: [Path: Item]) -> Item? {
        items.count == 1 ? items.values.first { $0.kind == .file } : nil
    }

    private static func items(in tar: [UInt8]) throws -> [Path: Item] {
        var items: [Path: Item] = [:]
        var reader = try FolderReader(tar)
        while let item = try reader.next() {
            switch item.entry.kind {
            case .hardLink(let target): items[item.entry.path] = items[target]
            case .special: continue
            case let kind:
                items[item.entry.path] = Item(kind: kind, content: kind == .file ? item.content : nil)
            }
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
