import ColdpressBase

/// Which differences between two names a disk overlooks.
struct Spelling {
    /// Equal for names that are one to the disk.
    enum Key: Hashable {
        case bytes([UInt8])
        /// Strings are equal however their accents are composed.
        case text(String)
    }

    static let loosest = Spelling(ignoresCase: true, ignoresComposition: true)

    var ignoresCase = false
    /// Whether "é" is the same as "e" followed by an accent.
    var ignoresComposition = false

    var isExact: Bool { !ignoresCase && !ignoresComposition }

    /// Disks differ in their tables of cases. This errs towards taking two names for one, which loses nothing.
    func key(_ path: Path) -> Key {
        guard !isExact, var text = String(validating: path.bytes, as: UTF8.self) else {
            return .bytes(path.bytes)
        }
        if ignoresCase { text = text.lowercased().uppercased() }
        return ignoresComposition ? .text(text) : .bytes(Array(text.utf8))
    }
}
