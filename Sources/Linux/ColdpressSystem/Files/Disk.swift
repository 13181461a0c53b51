/// A folder to restore into, and what its disk can hold. That is found by trying: the type of a file system
/// does not tell, and a memory stick's calls may succeed and do nothing.
package final class Disk {
    /// FAT keeps times to this many seconds.
    private static let coarsestTime: Int64 = 2
    /// Every disk takes a portable ASCII name of this many bytes. eCryptfs takes no more.
    private static let safeNameBytes = 143

    package let folder: Path
    package let hasLinks: Bool
    private var naming: Naming<any Error>

    package var spelling: Spelling { naming.spelling }

    /// Makes `folder` if need be.
    package init(_ folder: Path) throws {
        try FileSystem.createFolders(folder)
        let (spelling, hasLinks) = try Self.trial(in: folder) { place in
            func confuses(_ name: Path, with other: Path) throws -> Bool {
                try Self.create(name, in: place, for: folder) && FileSystem.status(place / other) != nil
            }
            let spelling = try Spelling(
                ignoresCase: confuses("a", with: "A"),
                ignoresComposition: confuses("\u{E9}", with: "e\u{301}"))
            do throws(ColdpressError) {
                try FileSystem.createLink(at: place / "link", to: "a")
            } catch {
                // Any other failure is for a real link to meet and report.
                return (spelling, !error.isUnsupported)
            }
            return (spelling, true)
        }
        (self.folder, self.hasLinks) = (folder, hasLinks)
        naming = Naming(
            spelling, takes: { try Self.takes($0, in: folder, spelling: spelling) },
            namesIn: { (try? FileSystem.names(in: $0 == "." ? folder : folder / $0)) ?? [] })
    }

    /// See `Naming`. `parent` is relative to the folder.
    package func name(for stored: Path, in parent: Path, standsInForLink: Bool = false) throws
        -> Naming<any Error>.Given
    {
        try naming.name(for: stored, in: parent, standsInForLink: standsInForLink)
    }

    /// Sets a mode and a time, and returns what did not hold. That is no reason to withhold the bytes.
    package static func stamp(_ path: Path, mode: UInt16?, modified: Timestamp?) -> [Alteration] {
        if let modified { try? FileSystem.setModified(modified, of: path) }
        if let mode { try? FileSystem.setMode(mode, of: path) }
        guard let status = try? FileSystem.status(path, followingLinks: false) else { return [] }
        var lost: [Alteration] = []
        if let mode, mode != status.mode { lost.append(.permissions(status.mode, wanted: mode)) }
        if let modified,
            abs(Double(modified.seconds) - Double(status.modified.seconds)) > Double(coarsestTime)
        {
            lost.append(.time)
        }
        return lost
    }

    /// A warning, if a secret that is written at `path`, which need not exist yet, cannot be made private.
    package static func exposure(of path: Path) -> String? {
        var folder = path
        while !FileSystem.isFolder(folder), folder.parent != folder { folder = folder.parent }
        let staging = Staging(target: path, in: folder)
        defer { withExtendedLifetime(staging) {} }
        guard let mode = try? staging.createFile().status().mode, mode & 0o044 != 0 else { return nil }
        return .diskExposes(path: path)
    }

    private static func takes(_ name: Path, in folder: Path, spelling: Spelling) throws -> Bool {
        if name.bytes.count <= safeNameBytes, name.bytes.allSatisfy(UTF8.isASCII), name.portable == name {
            return true
        }
        // Such a disk stores text. Other bytes can corrupt it: exfat-fuse makes a slash of C0 AF.
        guard spelling.isExact || String(validating: name.bytes, as: UTF8.self) != nil else { return false }
        return try trial(in: folder) { place in
            // Some drivers drop a last dot, or change a character, in silence.
            try create(name, in: place, for: folder)
                && FileSystem.names(in: place).map(spelling.key) == [spelling.key(name)]
        }
    }

    /// Returns false if the name is refused.
    private static func create(_ name: Path, in place: Path, for folder: Path) throws -> Bool {
        do {
            _ = try File.create(place / name, name: "in \(folder)")
        } catch {
            guard error.isRefusedName else { throw error }
            return false
        }
        return true
    }

    /// Runs `body` with an empty folder that goes afterwards.
    private static func trial<Result>(in folder: Path, _ body: (Path) throws -> Result) throws -> Result {
        let staging = Staging(target: folder, in: folder)
        try staging.createFolder()
        return try withExtendedLifetime(staging) { try body(staging.path) }
    }
}
