/// Where pages go. They are written under a temporary name, checked, and only then given their own.
package struct SheetOutput: Sendable {
    package enum Destination: Sendable {
        case pdf(Path)
        /// A folder for `page-001.png` and so on. It is made if need be.
        case pages(Path)
        /// A PDF, written to a file that is open already.
        case stream(File)
        /// No file, for pages that only a printer gets.
        case nowhere
    }

    /// Output that is complete and checked. Unless it is committed, it goes when this does.
    package struct Staged: Sendable {
        private let write: @Sendable () throws -> Void
        fileprivate var print: @Sendable () throws -> Void = {}

        package init(commit: @escaping @Sendable () throws -> Void) { write = commit }

        /// The files stay if the printer then refuses the pages.
        package func commit(beforePrinting: () throws -> Void = {}) throws {
            try write()
            try beforePrinting()
            try print()
        }
    }

    package let destination: Destination
    package let replacing: Bool
    /// Gets the pages too, and any key sheets, once they are checked.
    package let printer: Printer?

    package init(_ destination: Destination, replacing: Bool, printer: Printer? = nil) {
        self.printer = printer
        self.destination = destination
        self.replacing = replacing
    }

    /// What messages call the output.
    package var name: String {
        let place: String? =
            switch destination {
            case .pdf(let path), .pages(let path): path.description
            case .stream(let file): file.name
            case .nowhere: nil
            }
        return [place, printer?.name].compactMap(\.self).listed()
    }

    /// The files that writing `pageCount` pages makes.
    package func files(pageCount: Int) -> [Path] {
        switch destination {
        case .pdf(let path): [path]
        case .pages(let folder): PageFolder.names(count: pageCount).map { folder / $0 }
        case .stream, .nowhere: []
        }
    }

    /// The files that writing would replace.
    package func existingFiles() throws -> [Path] {
        guard case .pages(let folder) = destination else { return files(pageCount: 1) }
        return try PageFolder(path: folder, replacing: replacing).existingPages().map { folder / $0 }
    }

    /// Throws now, before a password is asked for, what writing would throw later.
    package func check() throws {
        switch destination {
        case .pdf(let path):
            try FileSystem.checkOutput(path, replacing: replacing)
        case .pages(let folder):
            try PageFolder(path: folder, replacing: replacing).check()
        case .stream(let file) where file.isTerminal:
            throw ColdpressError(.usage, .pdfOnTerminal)
        case .stream, .nowhere:
            break
        }
        try printer?.check()
    }

    package func write(_ printout: Printout, progress: (ProgressReport) -> Void = { _ in }) async throws {
        try await stage(printout, progress: progress).commit()
    }

    package func stage(_ printout: Printout, progress: (ProgressReport) -> Void = { _ in }) async throws
        -> Staged
    {
        try check()
        let (pages, pdf) = try await stagePages(of: printout, progress: progress)
        var all = try await printout.keySheets?.stage(with: pages, for: self) ?? pages
        guard let printer else { return all }
        let job = if let pdf { pdf } else { try await File.holding(pdf: printout.pdf(progress: progress)) }
        all.print = {
            do {
                try printer.send(job, of: printout, isSecret: false)
            } catch let error as ColdpressError {
                guard case .pdf(let path) = destination else { throw error }
                throw error.saying(.printFromFile(cause: error.message, path: path))
            }
        }
        return try await printout.keySheets?.stage(before: all, on: printer) ?? all
    }

    /// Also gives the PDF, if that is in a file.
    private func stagePages(of printout: Printout, progress: (ProgressReport) -> Void) async throws -> (
        Staged, File?
    ) {
        switch destination {
        case .pdf(let path):
            let staging = Staging(target: path)
            let file = try staging.createFile()
            try await printout.writePDF(to: file, progress: progress)
            try file.sync()
            return (Staged { try staging.commit(replacing: replacing) }, file)
        case .pages(let path):
            let folder = PageFolder(path: path, replacing: replacing)
            let staging = try folder.makeStaging()
            let names = PageFolder.names(count: printout.pages.count)
            try await printout.writePNGs(
                to: names.map { staging.path / $0 }, shownIn: path, progress: progress)
            return (Staged { try folder.commit(names, from: staging) }, nil)
        case .stream(let output):
            let bytes = try await printout.pdf(progress: progress)
            return (Staged { try output.write(bytes) }, nil)
        case .nowhere:
            return (Staged {}, nil)
        }
    }
}
