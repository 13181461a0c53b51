extension Document {
    /// A file, a link or a folder that a document holds.
    package typealias Part = FolderReader.Item

    /// Those of a folder's archive, each hard link as a file of its own. Any other document is one file.
    package func parts() throws -> [Part] {
        guard kind != .folder else { return try FolderReader.items(in: bytes) }
        let entry = Archive.Entry(
            path: wantedPath, kind: .file, mode: mode ?? 0o600, modified: modifiedAt ?? .now)
        return [Part(entry, content: bytes)]
    }

    /// The document with only the parts that match a pattern, and the folders above those. Nil if none does.
    package func keeping(_ patterns: [String]) throws -> Document? {
        guard !patterns.isEmpty else { return self }
        let parts = try parts()
        let wanted = Set(
            parts.map(\.entry.path).filter { $0.isNamed(by: patterns) }.flatMap(\.withFoldersAbove))
        guard kind == .folder, !wanted.isEmpty else { return wanted.isEmpty ? nil : self }
        return try holding(parts.filter { wanted.contains($0.entry.path) })
    }

    /// With a reduced copy in the place of each scan and photo that has a smaller one. `tell` hears of each.
    package func shrunk(tell: (String) -> Void) throws -> Document {
        guard kind == .folder else {
            let (document, remark) = try reduced()
            remark.map(tell)
            return document
        }
        let parts = try parts()
        var taken = Set(parts.map(\.entry.path))
        return try holding(
            parts.map { part in
                let (file, remark) = try Document(bytes: part.content, kind: .file, path: part.entry.path)
                    .reduced()
                var entry = part.entry
                entry.path = file.restorePath
                guard entry.path == part.entry.path || taken.insert(entry.path).inserted else {
                    tell(.copyNameTaken(path: part.entry.path, name: entry.path.name))
                    return part
                }
                remark.map(tell)
                return Part(entry, content: file.bytes)
            })
    }

    /// For each file, the most pages that it would take by itself.
    package func costs(with options: SheetOptions) throws -> [Cost] {
        var options = options
        options.typedCopy = false
        return try parts().filter { $0.entry.kind == .file }.map { part in
            let file = Document(bytes: part.content, kind: .file, path: nil)
            return Cost(part.entry.path, pages: try BackupPlan(file, options: options).pageCount)
        }
    }

    private func holding(_ parts: [Part]) throws -> Document {
        let writer = try ArchiveWriter(.tar, for: parts.map(\.entry))
        for part in parts { try writer.add(part.entry, content: part.content) }
        var document = self
        document.bytes = try writer.finish()
        return document
    }
}

extension Path {
    /// A folder's pattern stands for all that is in it.
    fileprivate func isNamed(by patterns: [String]) -> Bool {
        patterns.contains { given in
            let pattern = Path(components: Path(given).components)
            let subjects = given.isPatternForPath ? withFoldersAbove : components
            return subjects.contains { $0 == pattern || $0.matches(pattern: pattern.string) }
        }
    }
}
