/// Files, folders and links, built under a temporary name inside a folder and then moved into it.
///
/// Stored paths are as `FolderReader` lets them pass. Each has a place below the folder, which is the same path unless
/// a name had to change. Links are made last, so nothing is ever written through one.
final class StagedTree {
    enum Node {
        case file
        /// Folders that are only implied by a path have no mode or time.
        case folder(mode: UInt16?, modified: Timestamp?)
        case link(to: Path, modified: Timestamp)
    }

    /// By stored path.
    private(set) var entries: [Path: (node: Node, place: Path)] = [:]
    private var alterations: [(path: Path, alteration: Alteration)] = []
    private var specials: [Path] = []
    private let disk: Disk
    private let staging: Staging

    /// The folder to fill.
    var target: Path { disk.folder }
    /// Where the tree is until it is committed.
    var root: Path { staging.path }
    var topNames: [Path] { entries.values.map(\.place).filter { $0.parent == "." }.sorted() }

    /// What is under another name comes after lost permissions and times, which may run to a line a file.
    var reports: [FileReport] {
        let all = alterations.map { FileReport(target / place(of: $0.path), stored: $0.path, $0.alteration) }
        let isMoved = { (report: FileReport) in ["name", "link"].contains(report.alteration?.name) }
        return all.filter { !isMoved($0) } + all.filter(isMoved)
            + specials.map { target / $0 }.map {
                FileReport($0, .special, .specialNotRestored(path: $0))
            }
    }

    init(on disk: Disk) throws {
        self.disk = disk
        staging = Staging(target: disk.folder, in: disk.folder)
        try staging.createFolder()
    }

    func addFolder(_ path: Path, mode: UInt16, modified: Timestamp) throws {
        try addFolders(downTo: path)
        entries[path]?.node = .folder(mode: mode, modified: modified)
    }

    /// Returns the file's place. Without a mode it is private.
    @discardableResult
    func addFile(_ path: Path, content: [UInt8], mode: UInt16?, modified: Timestamp?) throws -> Path {
        try claim(path, for: .file)
        try write(content, for: path, mode: mode ?? 0o600, modified: modified)
        return place(of: path)
    }

    func addLink(_ path: Path, to destination: Path, modified: Timestamp) throws {
        try claim(path, for: .link(to: destination, modified: modified))
    }

    func passOver(special path: Path) {
        specials.append(path)
    }

    func note(_ alteration: Alteration, of path: Path) {
        alterations.append((path, alteration))
    }

    func content(ofFile path: Path) throws -> [UInt8] {
        guard let content = try File(root / place(of: path)).readAll(limit: Limits.documentBytes) else {
            throw ColdpressError.unsoundArchive(.changedWhileUnpacked(path: path))
        }
        return content
    }

    /// Makes the links, and returns once the tree is on the disk. Nothing may be added afterwards.
    func finish() throws {
        for case (let path, (.link(let destination, let modified), let place)) in entries {
            if disk.hasLinks {
                try FileSystem.createLink(at: root / place, to: destination)
                stamp(path, at: root / place, mode: nil, modified: modified)
            } else {
                try write(destination.adding(suffix: "\n").bytes, for: path, mode: nil, modified: modified)
            }
        }
        for case (.folder, let place) in entries.values { try FileSystem.syncFolder(root / place) }
    }

    /// Gives each of these places another last name. What is inside it goes along.
    func rename(_ names: [Path: Path]) throws {
        guard !names.isEmpty else { return }
        var changed: Set<Path> = []
        // A folder sorts before what it holds, and so has its new place by then.
        for (path, (_, old)) in entries.sorted(by: { $0.key < $1.key }) {
            let folder = place(of: path.parent)
            entries[path]?.place = folder / (names[old] ?? old.name)
            guard let name = names[old] else { continue }
            try FileSystem.rename(root / (folder / old.name), to: root / (folder / name), replacing: false)
            changed.insert(folder)
        }
        for folder in changed { try FileSystem.syncFolder(root / folder) }
    }

    /// `location` is where the entry of `path` is now.
    func stamp(_ path: Path, at location: Path, mode: UInt16?, modified: Timestamp?) {
        for loss in Disk.stamp(location, mode: mode, modified: modified) { note(loss, of: path) }
    }

    private func place(of path: Path) -> Path {
        entries[path]?.place ?? path
    }

    private func write(_ content: [UInt8], for path: Path, mode: UInt16?, modified: Timestamp?) throws {
        let place = place(of: path)
        let file = try File.create(root / place, name: (target / place).description)
        try file.write(content)
        stamp(path, at: root / place, mode: mode, modified: modified)
        try file.sync()
    }

    private func claim(_ path: Path, for node: Node) throws {
        try addFolders(downTo: path.parent)
        try enter(path, as: node)
    }

    private func addFolders(downTo path: Path) throws {
        guard path != ".", entries[path] == nil else { return }
        try addFolders(downTo: path.parent)
        try enter(path, as: .folder(mode: nil, modified: nil))
        try FileSystem.createFolder(root / place(of: path), name: (target / place(of: path)).description)
    }

    /// Finds a place for `path`, whose folder has one.
    private func enter(_ path: Path, as node: Node) throws {
        var standIn: Alteration?
        if case .link(let destination, _) = node, !disk.hasLinks { standIn = .linkAsText(to: destination) }
        let folder = place(of: path.parent)
        let (name, change) = try disk.name(for: path.name, in: folder, standsInForLink: standIn != nil)
        entries[path] = (node, folder / name)
        if let alteration = standIn ?? change { note(alteration, of: path) }
    }
}
