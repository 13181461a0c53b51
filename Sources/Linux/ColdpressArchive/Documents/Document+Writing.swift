import Foundation

extension Document {
    /// Writes the content to a file, whole or not at all, with its stored permissions and time of change.
    public func write(to file: URL, replacing: Bool = false) throws {
        try write(to: Path(file), replacing: replacing)
    }

    /// The same. `warn` hears of permissions or a time that the disk did not keep, as a memory stick may not.
    public func write(to file: URL, replacing: Bool = false, warn: (String) -> Void) throws {
        for report in try write(to: Path(file), replacing: replacing) { warn(report.description) }
    }

    @discardableResult
    package func write(to path: Path, replacing: Bool) throws -> [FileReport] {
        try FileSystem.checkOutput(path, replacing: replacing)
        let staging = Staging(target: path)
        let file = try staging.createFile()
        try file.write(bytes)
        let lost = Disk.stamp(
            staging.path, mode: (kind == .folder ? nil : mode) ?? 0o600, modified: modifiedAt)
        try file.sync()
        try staging.commit(replacing: replacing)
        return lost.map { FileReport(path, stored: self.path, $0) }
    }

    /// Writes the content to a file in `folder`, under the last name of its path or one that the disk takes.
    package func write(asFileIn folder: Path, replacing: Bool) throws -> (path: Path, reports: [FileReport]) {
        let (name, change) = try Disk(folder).name(for: wantedPath.name, in: ".")
        let renaming = change.map { [FileReport(folder / name, stored: wantedPath, $0)] } ?? []
        return (folder / name, try write(to: folder / name, replacing: replacing) + renaming)
    }
}
