/// Gives each set a place below the batch's folder that any disk takes, FAT, exFAT and NTFS included.
///
/// No place meets another set's, a folder above one or one of the batch's own files, even where case is ignored.
struct OutputNames {
    /// The most bytes that the folders above an output take, so that its path stays far below `PATH_MAX`.
    private static let longestFolders = 768
    private static let endings = (pdf: ".sheets.pdf", pages: ".sheets")

    /// The spelling of every output and of every folder above one, by its folded path.
    private var taken: [String: Path] = [:]

    init(around records: [BatchState.Record]) {
        for record in records { take(record.outputPath) }
    }

    /// Whether `path` ends as the name of a set's PDF, or folder of pages, does.
    static func isOutput(_ path: Path) -> Bool {
        let folded = path.folded
        return folded.utf8.reversed().starts(with: endings.pdf.utf8.reversed())
            || folded.utf8.reversed().starts(with: endings.pages.utf8.reversed())
    }

    /// Whether a name at the top of the batch's folder is that of the index or the combined PDF.
    static func isPaperwork(_ name: Path) -> Bool {
        BatchFolder(path: ".").paperwork.contains(Path(name.folded))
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

    private mutating func take(_ output: Path) {
        var path: Path = "."
        for name in output.components {
            path = path / name
            taken[path.folded] = taken[path.folded] ?? path
        }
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
    /// With the one that stands for bytes that are not UTF-8.
    private static let forbiddenInOutputs = Set(#":?*<>|"\"#.unicodeScalars).union(["\u{7F}", "\u{FFFD}"])
    /// Windows takes these for devices, whatever follows the first dot.
    private static let windowsDevices = Set(
        ["con", "prn", "aux", "nul"] + (0...9).flatMap { ["com\($0)", "lpt\($0)"] })

    /// Equal for paths that some disk takes for one. Going by way of capitals also joins "ς" and "σ".
    fileprivate var folded: String { string.uppercased().lowercased() }

    /// This name with "_" for each character that some disk refuses, and before a name that is hidden or special.
    fileprivate var tamed: Path {
        let scalars = String(decoding: bytes, as: UTF8.self).unicodeScalars.map { scalar in
            scalar < " " || Self.forbiddenInOutputs.contains(scalar) ? "_" : scalar
        }
        let name = String(String.UnicodeScalarView(scalars))
        let stem = name.prefix { $0 != "." }.filter { $0 != " " }.lowercased()
        // A hidden file would be overlooked at the printer.
        let isSpecial = scalars.first == "." || Self.windowsDevices.contains(stem)
        return Path(bytes: ((isSpecial ? "_" : "") + name).utf8)
    }
}
