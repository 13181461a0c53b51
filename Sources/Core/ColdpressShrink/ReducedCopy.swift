/// What marks a reduced copy: its name, and a sentence near its start that names the original by its hash.
package enum ReducedCopy {
    private static let tag = " (reduced copy)"
    private static let lead = Array("Reduced by coldpress from a file whose SHA-256 is ".utf8)

    /// "will (reduced copy).pdf". An ending that changes stays before the brackets, so that no two originals meet.
    package static func path(of copy: [UInt8], from original: Path) -> Path {
        let ending = Array((copy.starts(with: "%PDF".utf8) ? ".pdf" : ".jpg").utf8)
        let stem =
            original.name.bytes.suffix(ending.count).elementsEqual(ending)
            ? original.name.bytes.dropLast(ending.count) : original.name.bytes[...]
        let name = Path(bytes: stem).fitted(before: Array(tag.utf8) + ending)
        return Path(components: original.components.dropLast() + [name])
    }

    /// What the original of a copy at this path may be called. None for any other path.
    package static func originalPaths(of path: Path) -> [Path] {
        let (stem, ending) = (path.bytes.dropLast(4 + tag.utf8.count), path.bytes.suffix(4))
        return path.bytes.dropLast(4).suffix(tag.utf8.count).elementsEqual(tag.utf8)
            ? [Path(bytes: stem + ending), Path(bytes: stem)] : []
    }

    static func sentence(naming digest: [UInt8]) -> [UInt8] { lead + digest.hex.utf8 }

    /// The SHA-256 of the original. Nil for any other file.
    package static func original(of copy: [UInt8]) -> [UInt8]? {
        guard let start = copy.indices.prefix(128).first(where: { copy[$0...].starts(with: lead) }) else {
            return nil
        }
        return [UInt8](hex: String(decoding: copy.dropFirst(start + lead.count).prefix(64), as: UTF8.self))
    }
}

extension Document {
    /// How many of its files are reduced copies.
    package var reducedCopies: Int {
        guard kind == .folder else { return ReducedCopy.original(of: bytes) == nil ? 0 : 1 }
        guard let reader = try? ArchiveReader(tar: bytes) else { return 0 }
        var count = 0
        while let (entry, size) = try? reader.next() {
            guard !ReducedCopy.originalPaths(of: entry.path).isEmpty, size <= pieces.length else { continue }
            if (try? reader.content(size: size)).flatMap(ReducedCopy.original) != nil { count += 1 }
        }
        return count
    }
}
