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

    /// The stored path or, for a document without one, a name made from its title.
    ///
    /// A vault's batch stores this, so a change to it would have its sets printed again.
    package var restorePath: Path {
        if let path { return path }
        let stem = Path(plainNameFrom: title, leavingRoomFor: 24) ?? (kind == .text ? "secret" : "document")
        return kind == .text ? stem.adding(suffix: ".txt") : stem
    }

    /// Where a restore puts the document, if the disk lets it.
    var wantedPath: Path { path ?? restorePath.portable }

    /// Whether the content is text that cannot steer a terminal.
    package var isSafeToShow: Bool {
        String(validating: bytes, as: UTF8.self)?.replacing("\r\n", with: "\n").unicodeScalars
            .allSatisfy { !$0.steersDisplay || $0 == "\n" || $0 == "\t" } ?? false
    }
}
