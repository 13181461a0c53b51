/// What to keep on a memory stick in the binder, and to mail to relatives. None of it is secret.
package struct Stick {

    private let folder: Path
    private let app: [UInt8]
    private let replacing: Bool

    /// Throws now what writing would throw later.
    package init(_ folder: Path, app: [UInt8], replacing: Bool) throws {
        self.folder = folder
        self.app = app
        self.replacing = replacing
        try FileSystem.checkWritable(folder)
        for file in FileSystem.isFolder(folder) ? files : [] {
            try FileSystem.checkOutput(file, replacing: replacing)
        }
    }

    package var files: [Path] { StickFile.allCases.map { folder / Path($0.name) } }

    /// No file gets its name until all are written, so a full stick is left as it was.
    package func write(kit printout: Printout, directions: Directions) async throws {
        let contents = HeirsGuide(directions).stick(
            app: app, kit: try await printout.pdf { _ in }, script: PackageResources.rescue_py,
            formats: PackageResources.Formats_md)
        try FileSystem.createFolders(folder)
        let stagings = try contents.map { name, bytes in try Staging(target: folder / name, holding: bytes) }
        try Staging.uninterrupted { for staging in stagings { try staging.commit(replacing: replacing) } }
    }
}
