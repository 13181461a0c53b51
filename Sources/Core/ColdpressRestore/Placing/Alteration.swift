/// A way in which something was restored other than as it was stored.
package enum Alteration: Sendable {
    case madeRelative(Path)
    /// It has another name, because the disk does not take its own.
    case nameRefused
    /// It has another name, because to the disk its own is that of something else.
    case nameTaken
    /// A text file stands in for a link.
    case linkAsText(to: Path)
    case permissions(UInt16, wanted: UInt16)
    case time

    /// As in JSON.
    package var name: String {
        switch self {
        case .madeRelative, .nameRefused, .nameTaken: "name"
        case .linkAsText: "link"
        case .permissions: "permissions"
        case .time: "time"
        }
    }

    /// Completes a sentence that begins with the file's path.
    package func predicate(stored: Path) -> String {
        switch self {
        case .madeRelative(let name): "was stored as \(name), with an absolute name."
        case .nameRefused: "was stored as \(stored), but this disk does not take that name."
        case .nameTaken: "was stored as \(stored), but this disk takes that for the name of something else."
        case .linkAsText(let target):
            "is a text file in place of \(stored), a link to \(target): this disk has no links."
        case .permissions(let mode, let wanted):
            "has permissions \(Self.octal(mode)), not \(Self.octal(wanted)): this disk does not keep them."
                + (mode & ~wanted & 0o044 != 0 ? " Other users may be able to read it." : "")
        case .time: "could not be given its stored time."
        }
    }

    private static func octal(_ mode: UInt16) -> String {
        "0" + String(mode | 0o1000, radix: 8).dropFirst()
    }
}
