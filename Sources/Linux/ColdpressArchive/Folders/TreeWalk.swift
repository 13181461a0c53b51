import Glibc

/// Everything under some inputs, listed without reading any content. Folders come before what they hold.
package struct TreeWalk: Sendable {
    package struct Options: Sendable {
        /// Shell patterns, matched against a name and against a path from the input down.
        package var excludes: [String]
        package var followsLinks: Bool
        /// Outputs, which must not become inputs when they lie inside the tree.
        package var outputs: [Path]

        package init(excludes: [String] = [], followsLinks: Bool = false, outputs: [Path] = []) {
            self.excludes = excludes
            self.followsLinks = followsLinks
            self.outputs = outputs
        }
    }

    package struct Entry: Sendable {
        /// Where it is on the disk.
        package let source: Path
        /// The path to store, which begins with the input's own name.
        package let path: Path
        /// Never of a special file.
        package let status: FileStatus
        package let linkTarget: Path?

        /// What it is in an archive.
        var kind: Archive.Entry.Kind {
            linkTarget.map { .link(to: $0) } ?? (status.kind == .file ? .file : .folder)
        }

        /// A file's content, and its status when it was opened. Nil if there are over `limit` bytes.
        func read(limit: Int) throws(ColdpressError) -> (content: [UInt8], status: FileStatus)? {
            // Something else may have taken the file's place since the walk; a pipe must not block us.
            let file = try File(source, flags: O_RDONLY | O_NONBLOCK)
            let before = try file.status()
            guard before.kind == .file else { throw changed }
            guard let content = try file.readAll(limit: limit) else { return nil }
            guard try file.status().modified == before.modified else { throw changed }
            return (content, before)
        }

        private var changed: ColdpressError {
            ColdpressError(.system, .changedWhileRead(file: source))
        }
    }

    package private(set) var entries: [Entry] = []
    package private(set) var reports: [FileReport] = []
    private let options: Options
    private let outputs: Set<FileStatus.Identity>
    /// The components of each input's real path.
    private let roots: [[Path]]

    /// An input that is itself a link is always followed. What cannot be read is reported, not thrown.
    package init(_ inputs: [Path], options: Options) throws {
        self.options = options
        outputs = Set(options.outputs.compactMap { try? FileSystem.status($0)?.identity })
        roots = inputs.compactMap { try? FileSystem.resolve($0).components }
        var named: [Path: Path] = [:]
        for input in inputs {
            let name = Self.storedName(of: input)
            if let other = named.updateValue(input, forKey: name) {
                if (try? FileSystem.resolve(other)) == (try? FileSystem.resolve(input)) { continue }
                throw ColdpressError(.usage, .twoInputsOneName(first: other, input: input, name: name))
            }
            try walk(input, as: name)
        }
    }

    /// The input's own name, also when it is given as "." or "..".
    package static func storedName(of input: Path) -> Path {
        guard input.name == "." || input.name == ".." else { return input.name }
        return (try? FileSystem.resolve(input))?.components.last ?? "root"
    }

    private typealias Step = (source: Path, path: Path, ancestors: [FileStatus.Identity])

    private mutating func walk(_ input: Path, as name: Path) throws {
        var pending: [Step] = [(input, name, [])]
        while let step = pending.popLast() {
            try Task.checkCancellation()
            if isExcluded(step) {
                let text = String.inputExcluded(source: step.source)
                if step.ancestors.isEmpty { reports.append(FileReport(step.source, .excluded, text)) }
                continue
            }
            do throws(ColdpressError) {
                pending += try visit(step).reversed()
            } catch {
                reports.append(FileReport(unreadable: step.source, error))
            }
            guard entries.count <= Limits.archiveEntries else {
                throw ColdpressError(.overLimit, .tooManyInputs(limit: Limits.archiveEntries))
            }
        }
    }

    /// Lists one name, and returns those inside it.
    private mutating func visit(_ step: Step) throws(ColdpressError) -> [Step] {
        let source = step.source
        guard step.path.bytes.count <= Limits.pathBytes else {
            throw ColdpressError(.overLimit, .inputPathTooLong(source: source, limit: Limits.pathBytes))
        }
        var status = try FileSystem.existing(source, followingLinks: step.ancestors.isEmpty)
        if status.kind == .link {
            let target = try FileSystem.linkTarget(source)
            guard let followed = try follow(step, to: target) else {
                entries.append(Entry(source: source, path: step.path, status: status, linkTarget: target))
                return []
            }
            status = followed
        }
        guard step.ancestors.isEmpty || !outputs.contains(status.identity) else {
            reports.append(FileReport(source, .output, .outputLeftOut(source: source)))
            return []
        }
        guard status.kind != .special else {
            reports.append(FileReport(source, .special, .specialLeftOut(source: source)))
            return []
        }
        if status.kind == .file, let stub = Placeholder(named: source),
            let content = try File(source).readAll(limit: Placeholder.mostBytes)
        {
            try stub.refuse(content, at: source)
        }
        let names = status.kind == .folder ? try FileSystem.names(in: source) : []
        entries.append(Entry(source: source, path: step.path, status: status, linkTarget: nil))
        let ancestors = step.ancestors + [status.identity]
        return names.map { (source / $0, step.path / $0, ancestors) }
    }

    /// The status of a link's target, or nil if the link stays a link.
    private mutating func follow(_ link: Step, to target: Path) throws(ColdpressError) -> FileStatus? {
        let source = link.source
        guard options.followsLinks else {
            if leadsOut(source, to: target) {
                let text = String.linkLeadsOut(source: source, target: target)
                reports.append(FileReport(source, .linkLeadsOut, text))
            }
            return nil
        }
        var problem = String.leadsInCircle
        do {
            let status = try FileSystem.existing(source)
            if !link.ancestors.contains(status.identity) { return status }
        } catch {
            guard [ENOENT, ENOTDIR, ELOOP].contains(error.systemCode) else { throw error }
            if error.systemCode != ELOOP { problem = String.doesNotExist }
        }
        let text = String.linkNotFollowed(source: source, target: target, problem: problem)
        reports.append(FileReport(source, .linkNotFollowed, text))
        return nil
    }

    private func leadsOut(_ link: Path, to target: Path) -> Bool {
        var place = (try? FileSystem.resolve(link))?.components
        if place == nil {
            // The target does not exist: go by its spelling.
            let start = target.isAbsolute ? [] : (try? FileSystem.resolve(link.parent))?.components ?? []
            place = target.components.reduce(start) { $1 == ".." ? $0.dropLast() : $0 + [$1] }
        }
        return !roots.contains { place?.starts(with: $0) == true }
    }

    private func isExcluded(_ step: Step) -> Bool {
        guard !options.excludes.isEmpty else { return false }
        let inside = Path(components: step.path.components.dropFirst())
        return options.excludes.contains { pattern in
            // The folders above an input are matched only by a pattern that spells out their start.
            let whole = pattern.first.map("*?[".contains) == false ? [step.source] : []
            let spellings = pattern.isPatternForPath ? [inside, step.path] + whole : [step.path.name]
            // Shells complete a folder's name with a slash, and people begin paths with "./".
            let plain = Path(pattern).isAbsolute ? "/" : ""
            let pattern = plain + Path(components: Path(pattern).components).string
            return spellings.contains { !$0.bytes.isEmpty && $0.matches(pattern: pattern) }
        }
    }
}
