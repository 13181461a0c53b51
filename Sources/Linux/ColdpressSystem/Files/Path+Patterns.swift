import Glibc

extension String {
    /// As a pattern, whether it is for a path: it has a slash inside. `*` crosses slashes, so any other meets only names.
    package var isPatternForPath: Bool { utf8.dropLast().contains(UInt8(ascii: "/")) }
}

extension Path {
    /// Whether it matches a shell pattern, character by character in any locale. `*` also matches slashes.
    package func matches(pattern: String) -> Bool {
        let (subject, pattern) = Self.inSingleBytes(string, pattern) ?? (self, Path(pattern))
        return pattern.withCString { pattern in subject.withCString { fnmatch(pattern, $0, 0) == 0 } }
    }

    /// `fnmatch` is only dependable with a byte for each character. So the pattern's characters beyond ASCII
    /// get the odd bytes from 0x81 in their order, and all others the even bytes between. Nil if those run out.
    private static func inSingleBytes(_ subject: String, _ pattern: String) -> (Path, Path)? {
        let known = Set(pattern.filter { !$0.isASCII })
        guard known.count < 64 else { return nil }
        func narrow(_ character: Character) -> [UInt8] {
            guard !character.isASCII else { return Array(character.utf8) }
            return [UInt8(0x80 + 2 * known.count { $0 < character } + (known.contains(character) ? 1 : 0))]
        }
        return (Path(bytes: subject.flatMap(narrow)), Path(bytes: pattern.flatMap(narrow)))
    }
}
