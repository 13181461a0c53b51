import ColdpressBase
import Glibc

/// Files, folders and links, built under a temporary name inside a folder and then moved into it.
///
/// Paths are relative and hold no "..". Links are made last, so nothing is ever written through one.
final class StagedTree {
    enum Node {
        case file
        /// Folders that are only implied by a path have no mode or time.
        case folder(mode: UInt16?, modified: Timestamp?)
        case link(to: Path, modified: Timestamp)
    }

    /// The folder to fill.
    let target: Path
    private(set) var nodes: [Path: Node] = [:]
    private(set) var reports: [FileReport] = []
    private let staging: Staging

    /// Where the tree is until it is committed.
    var root: Path { staging.path }
    var topNames: [Path] { nodes.keys.filter { $0.parent == "." }.sorted() }

    /// Makes `target` if need be.
    init(in target: Path) throws {
        self.target = target
        try FileSystem.createFolders(target)
        staging = Staging(target: target, in: target)
        try staging.createFolder()
    }

    func addFolder(_ path: Path, mode: UInt16, modified: Timestamp) throws {
        try addFolders(downTo: path)
        nodes[path] = .folder(mode: mode, modified: modified)
    }

    func addFile(_ path: Path, content: [UInt8], mode: UInt16?, modified: Timestamp?) throws {
        try claim(path, for: .file)
        let file = try File.create(root / path, name: (target / path).description)
        try file.write(content)
        apply(mode: mode, modified: modified, to: path, under: root)
        try file.sync()
    }

    func addLink(_ path: Path, to destination: Path, modified: Timestamp) throws {
        try claim(path, for: .link(to: destination, modified: modified))
    }

    func content(ofFile path: Path) throws -> [UInt8] {
        guard case .file = nodes[path],
            let content = try File(root / path).readAll(limit: Limits.documentBytes)
        else { throw ColdpressError.unsoundArchive("a hard link leads to \(path), which is no file in it") }
        return content
    }

    /// Makes the links, and returns once the tree is on the disk. Nothing may be added afterwards.
    func finish() throws {
        for case (let path, .link(let destination, let modified)) in nodes {
            try FileSystem.createLink(at: root / path, to: destination)
            apply(mode: nil, modified: modified, to: path, under: root)
        }
        for case (let path, .folder) in nodes { try FileSystem.syncFolder(root / path) }
    }

    /// Gives `path`, and all inside it, another name in the same folder.
    func rename(_ path: Path, to name: Path) throws {
        let renamed = path.parent / name
        try FileSystem.rename(root / path, to: root / renamed, replacing: false)
        try FileSystem.syncFolder(root / path.parent)
        let prefix = path.components
        for (inner, node) in nodes where inner.components.starts(with: prefix) {
            nodes[inner] = nil
            nodes[Path(components: renamed.components + inner.components.dropFirst(prefix.count))] = node
        }
    }

    /// `predicate` completes a sentence that begins with the file's path.
    func report(_ path: Path, _ reason: FileReport.Reason, _ predicate: String) {
        reports.append(FileReport(target / path, reason, "\(target / path) \(predicate)"))
    }

    /// Some file systems, such as a memory stick's, keep no modes. That is no reason to withhold the bytes.
    func apply(mode: UInt16?, modified: Timestamp?, to path: Path, under folder: Path) {
        do {
            if let modified { try FileSystem.setModified(modified, of: folder / path) }
            if let mode { try FileSystem.setMode(mode, of: folder / path) }
        } catch {
            report(path, .altered, "could not be given its stored permissions or time.")
        }
    }

    private func claim(_ path: Path, for node: Node) throws {
        guard !path.bytes.isEmpty else { throw ColdpressError.unsoundArchive("an entry has no name") }
        try addFolders(downTo: path.parent)
        guard nodes.updateValue(node, forKey: path) == nil else {
            throw ColdpressError.unsoundArchive("\(path) is in it twice")
        }
    }

    private func addFolders(downTo path: Path) throws {
        if case .folder = nodes[path] { return }
        var folder: Path = "."
        for name in path.components {
            folder = folder / name
            if case .folder = nodes[folder] { continue }
            guard nodes[folder] == nil else {
                throw ColdpressError.unsoundArchive("\(folder) is a file or a link, but is used as a folder")
            }
            guard nodes.count < Limits.archiveEntries else { throw ColdpressError.tooManyEntries }
            try systemCall("make the folder \(target / folder)") {
                (root / folder).withCString { mkdir($0, 0o700) }
            }
            nodes[folder] = .folder(mode: nil, modified: nil)
        }
    }
}
