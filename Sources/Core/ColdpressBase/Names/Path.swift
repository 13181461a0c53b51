/// A file's path, as the bytes that the kernel sees.
///
/// A `String` would not do: it cannot hold a name that is not UTF-8, and it takes the composed and the
/// decomposed "é", which are two files, for one.
package struct Path: Hashable, Comparable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
    private static let slash = UInt8(ascii: "/")
    /// In `string`, a byte that is not UTF-8 stands as this private-use scalar plus its value.
    private static let escapeBase: UInt32 = 0x10FF00

    package let bytes: [UInt8]

    package init(bytes: some Sequence<UInt8>) {
        self.bytes = Array(bytes)
    }

    /// The inverse of `string`.
    package init(_ string: String) {
        bytes = string.unicodeScalars.flatMap { scalar in
            scalar.value >= Self.escapeBase + 0x80
                ? [UInt8(scalar.value - Self.escapeBase)] : Array(scalar.utf8)
        }
    }

    package init(stringLiteral string: String) {
        self.init(string)
    }

    /// Text from which `Path(_:)` gives back the very same bytes.
    package var string: String {
        var scalars = String.UnicodeScalarView()
        var rest = bytes[...]
        while let first = rest.first {
            let length = max(1, (~first).leadingZeroBitCount)
            if let scalar = String(validating: rest.prefix(length), as: UTF8.self)?.unicodeScalars.first,
                scalar.value < Self.escapeBase + 0x80
            {
                scalars.append(scalar)
                rest = rest.dropFirst(length)
            } else {
                scalars.append(Unicode.Scalar(Self.escapeBase + UInt32(first)) ?? "?")
                rest = rest.dropFirst()
            }
        }
        return String(scalars)
    }

    /// The path as it is safe to show.
    package var description: String { String(decoding: bytes, as: UTF8.self).printable }

    package var isAbsolute: Bool { bytes.first == Self.slash }
    package var endsInSlash: Bool { bytes.last == Self.slash }

    /// The names between the slashes, without "." and empty ones.
    package var components: [Path] {
        bytes.split(separator: Self.slash).map(Path.init(bytes:)).filter { $0 != "." }
    }

    /// The folders above a relative path, outermost first, and then the path itself.
    package var withFoldersAbove: [Path] {
        let names = components
        return names.indices.map { Path(components: names[...$0]) }
    }

    /// The last component, or "." if there is none.
    package var name: Path { components.last ?? "." }

    /// The folder that holds the last component.
    package var parent: Path {
        let folders = Path(components: components.dropLast())
        return isAbsolute ? Path(bytes: [Self.slash] + folders.bytes) : folders.bytes.isEmpty ? "." : folders
    }

    package init(components: some Sequence<Path>) {
        self.init(bytes: components.map { $0.bytes }.joined(separator: [Self.slash]))
    }

    package func adding(suffix: String) -> Path {
        Path(bytes: bytes + Path(suffix).bytes)
    }

    package static func / (folder: Path, name: Path) -> Path {
        if folder == "." || folder.bytes.isEmpty { return name }
        return Path(bytes: folder.bytes + (folder.endsInSlash ? [] : [slash]) + name.bytes)
    }

    package static func < (left: Path, right: Path) -> Bool {
        left.bytes.lexicographicallyPrecedes(right.bytes)
    }

    package func withCString<Result>(_ body: (UnsafePointer<CChar>) -> Result) -> Result {
        body(bytes.map(CChar.init(truncatingIfNeeded:)) + [0])
    }
}
