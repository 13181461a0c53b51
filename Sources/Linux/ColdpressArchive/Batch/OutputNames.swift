/// Gives each set a place below the batch's folder that any disk takes, FAT, exFAT and NTFS included.
///
/// No place meets another set's, a folder above one or one of the batch's own files, even where case is ignored.
struct OutputNames {
    /// The most bytes that the folders above an output take, so that its path stays far below `PATH_MAX`.
    private static let longestFolders = 768
    private static let endings = (pdf: ".sheets.pdf", pages: ".sheets")

    /// The spelling of every output and of every folder above one, by its folded path.
    private var taken: [Spelling.Key: Path] = [:]

    init(around records: [BatchState.Record]) {
        for record in records { take(record.outputPath) }
    }

    /// Whether `path` ends as the name of a set's PDF, or folder of pages, does.
    static func isOutput(_ path: Path) -> Bool {
        let folded = path.string.uppercased().lowercased()
        return folded.utf8.reversed().starts(with: endings.pdf.utf8.reversed())
            || folded.utf8.reversed().starts(with: endings.pages.utf8.reversed())
    }

    /// Whether a name at the top of the batch's folder is that of the index or the combined PDF.
    static func isPaperwork(_ name: Path) -> Bool {
        BatchFolder(path: ".").paperwork.contains { $0.folded == name.folded }
    }

    /// A place that mirrors `label` or, without one, gives nothing away. A set may keep its `earlier` place.
    mutating func assign(_ label: Path?, number: Int, isPNG: Bool, earlier: Path?) -> Path {
        let label = label ?? Path("set-\(number.zeroPadded(to: 3))")
        let folder = Self.folder(mirroring: label)
        let respelled = folder.components.reduce(Path(".")) { taken[($0 / $1).folded] ?? $0 / $1 }
        var clashes = 0
        while true {
            let mark = clashes == 0 ? "" : clashes == 1 ? ".\(number)" : ".\(number)-\(clashes)"
            let ending = mark + (isPNG ? Self.endings.pages : Self.endings.pdf)
            let name = label.name.tamed.fitted(before: Array(ending.utf8))
            if let earlier, earlier == folder / name || earlier == respelled / name { return earlier }
            if taken[(respelled / name).folded] == nil {
                take(respelled / name)
                return respelled / name
            }
            clashes += 1
        }
    }

    mutating func take(_ output: Path) {
        for path in output.withFoldersAbove where taken[path.folded] == nil { taken[path.folded] = path }
    }

    /// The folders above `label`, without those that lie too deep.
    private static func folder(mirroring label: Path) -> Path {
        var folder: Path = "."
        for original in label.components.dropLast() {
            var name = original.tamed.fitted(before: [])
            let endsBadly = name.bytes.last == UInt8(ascii: ".") || name.bytes.last == UInt8(ascii: " ")
            if endsBadly || isOutput(name) || folder == "." && isPaperwork(name) {
                name = name.fitted(before: Array("_".utf8))
            }
            guard (folder / name).bytes.count <= longestFolders else { break }
            folder = folder / name
        }
        return folder
    }
}

extension Path {
    /// Equal for paths that some disk takes for one.
    fileprivate var folded: Spelling.Key { Spelling.loosest.key(self) }

    /// This name as any disk takes it, and not hidden, since a hidden file would be overlooked at the printer.
    fileprivate var tamed: Path {
        // The ending keeps a last dot from being taken for the end of the name.
        let name = adding(suffix: ".-").portable.bytes.dropLast(2)
        return Path(bytes: (name.first == UInt8(ascii: ".") ? Array("_".utf8) : []) + name)
    }
}
