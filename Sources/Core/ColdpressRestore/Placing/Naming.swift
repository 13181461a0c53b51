/// Gives each stored name one of its own on a disk: the same, unless the disk refuses it or takes it for another.
///
/// An altered name is marked with a hash of the stored one. So it is the same in every run, and a later run
/// does not give it to something else.
package struct Naming<Failure: Error> {
    package typealias Given = (name: Path, change: Alteration?)

    private struct Folder {
        /// What was there beforehand.
        let present: Set<Path>
        let presentKeys: Set<Spelling.Key>
        var givenKeys: Set<Spelling.Key> = []
        /// By stored name, with a slash after that of a link's stand-in.
        var given: [Path: Given] = [:]
    }

    package let spelling: Spelling
    /// Whether the disk keeps a name as it is. It must take short names of ASCII letters, digits and "-".
    private let takes: (Path) throws(Failure) -> Bool
    private let namesIn: (_ folder: Path) -> [Path]
    private var folders: [Path: Folder] = [:]

    package init(
        _ spelling: Spelling, takes: @escaping (Path) throws(Failure) -> Bool,
        namesIn: @escaping (Path) -> [Path]
    ) {
        (self.spelling, self.takes, self.namesIn) = (spelling, takes, namesIn)
    }

    /// `folder` is made of names that were given. A link's stand-in never has the link's name, under which it
    /// would pass for the file that the link leads to.
    package mutating func name(for stored: Path, in folder: Path, standsInForLink: Bool) throws(Failure)
        -> Given
    {
        var state = folders.removeValue(forKey: folder) ?? newFolder(folder)
        defer { folders[folder] = state }
        let request = standsInForLink ? stored.adding(suffix: "/") : stored
        if let given = state.given[request] { return given }

        var (name, change): Given = (stored, nil)
        var attempt = 0
        while true {
            let key = spelling.key(name)
            if state.givenKeys.contains(key)
                || state.presentKeys.contains(key) && !state.present.contains(name)
            {
                change = change ?? .nameTaken
            } else if try (attempt == 0 && standsInForLink ? false : takes(name)) == false {
                change = change ?? .nameRefused
            } else {
                state.givenKeys.insert(key)
                state.given[request] = (name, change)
                return (name, change)
            }
            attempt += 1
            name = Self.altered(stored, attempt: attempt, standsInForLink: standsInForLink)
        }
    }

    private func newFolder(_ folder: Path) -> Folder {
        let present = spelling.isExact ? [] : namesIn(folder)
        return Folder(present: Set(present), presentKeys: Set(present.map(spelling.key)))
    }

    /// "a_b.renamed-6783A31E.txt" for "a:b.txt". After that, names that keep nothing of the stored one.
    private static func altered(_ stored: Path, attempt: Int, standsInForLink: Bool) -> Path {
        let hash = Array(sha256(stored.bytes).prefix(4)).hex.uppercased()
        let mark = "\(standsInForLink ? "link" : "renamed")-\(hash)"
        guard attempt == 1 else { return Path("\(mark)-\(attempt)") }
        return standsInForLink
            ? stored.portable.fitted(before: Array(".\(mark).txt".utf8)) : stored.portable.marked(".\(mark)")
    }
}
