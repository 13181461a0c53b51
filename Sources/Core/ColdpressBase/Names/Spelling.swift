/// Which differences between two names a disk overlooks.
package struct Spelling: Sendable {
    /// Equal for names that are one to the disk.
    package enum Key: Hashable {
        case bytes([UInt8])
        /// Strings are equal however their accents are composed.
        case text(String)
    }

    package static let exact = Spelling(ignoresCase: false, ignoresComposition: false)
    package static let loosest = Spelling(ignoresCase: true, ignoresComposition: true)

    private let ignoresCase: Bool
    /// Whether "é" is the same as "e" followed by an accent.
    private let ignoresComposition: Bool

    package init(ignoresCase: Bool, ignoresComposition: Bool) {
        (self.ignoresCase, self.ignoresComposition) = (ignoresCase, ignoresComposition)
    }

    package var isExact: Bool { !ignoresCase && !ignoresComposition }

    /// Disks differ in their tables of cases. This errs towards taking two names for one, which loses nothing.
    package func key(_ path: Path) -> Key {
        guard !isExact, var text = String(validating: path.bytes, as: UTF8.self) else {
            return .bytes(path.bytes)
        }
        if ignoresCase { text = text.lowercased().uppercased() }
        return ignoresComposition ? .text(text) : .bytes(Array(text.utf8))
    }
}
