/// The files among the sources, in order, with each folder's content in its place. Links are followed, and
/// no folder is entered twice.
struct FolderWalk: Sequence, IteratorProtocol {
    struct Entry {
        let name: String
        /// Never a path.
        let source: Result<Source, ColdpressError>
        /// False for a file that merely lay in a folder.
        let wasNamed: Bool
        var isInArchive = false
    }

    /// The next to visit is last.
    private var waiting: [(source: Source, wasNamed: Bool)]
    private var visited: Set<FileStatus.Identity> = []

    init(_ sources: [Source]) {
        waiting = sources.reversed().map { ($0, true) }
    }

    mutating func next() -> Entry? {
        while let (source, wasNamed) = waiting.popLast() {
            let name =
                switch source {
                case .file(let path): path.description
                case .open(let file), .pipe(let file, _): file.name
                case .bytes(_, let name): name.printable
                }
            do {
                guard let opened = try open(source, wasNamed: wasNamed) else { continue }
                return Entry(name: name, source: .success(opened), wasNamed: wasNamed)
            } catch {
                return Entry(name: name, source: .failure(.init(error, reading: name)), wasNamed: wasNamed)
            }
        }
        return nil
    }

    /// Nil for a folder, whose content is queued, and for a pipe or device in one, which might never end.
    private mutating func open(_ source: Source, wasNamed: Bool) throws -> Source? {
        guard case .file(let path) = source else { return source }
        let status = try FileSystem.existing(path)
        guard status.kind == .folder else {
            return status.kind == .file || wasNamed ? .open(try File(path)) : nil
        }
        if visited.insert(status.identity).inserted {
            waiting += try FileSystem.names(in: path).filter { $0 != .batchState }.reversed().map {
                (.file(path / $0), false)
            }
        }
        return nil
    }
}
