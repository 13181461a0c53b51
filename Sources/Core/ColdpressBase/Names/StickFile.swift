/// The files on the memory stick that is kept with a binder.
package enum StickFile: String, CaseIterable, Sendable {
    case note = "READ-ME-FIRST.txt"
    case app = "coldpress.html"
    case kit = "rescue-kit.pdf"
    case script = "rescue.py"
    case formats = "Formats.md"

    package var name: String { rawValue }
}
