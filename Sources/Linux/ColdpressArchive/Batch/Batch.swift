import Foundation

/// Many documents, each as a set of its own, in one folder with an index.
///
///     let batch = try await Batch(contentsOf: [papers], into: sheets)
///     let report = try await batch.write(protection: .password(Password(text)))
///
/// Writing into the same folder again makes only what is missing or has changed.
public struct Batch: Sendable {
    /// One document of a batch.
    package struct Item: Sendable {
        let key: [UInt8]
        let path: Path
        let label: Path
        let supersedes: [SetID]
        let overtaken: [SetID]
        let load: @Sendable () throws -> Document

        /// - Parameters:
        ///   - key: What the document is known by from one run to the next, whatever its name or content.
        ///   - path: The relative path that a restore gives it.
        ///   - label: The relative path that its output mirrors, in the clear. Nil is `path`.
        ///   - supersedes: Sets of its earlier versions, wherever they were made.
        ///   - overtaken: Those of them that a restore takes for older than another, even if their content is right again.
        ///   - load: May be called more than once, and from any thread.
        package init(
            key: [UInt8], path: Path, label: Path? = nil, supersedes: [SetID] = [], overtaken: [SetID] = [],
            load: @escaping @Sendable () throws -> Document
        ) {
            self.key = key
            self.path = path.confined ?? "document"
            self.label = label?.confined ?? self.path
            (self.supersedes, self.overtaken) = (supersedes, overtaken)
            self.load = load
        }
    }

    /// What a batch's folder gets.
    public struct Options: Sendable {
        /// How the sets look. Hiding titles also keeps names out of the index and the names of the files.
        public var sheets = SheetOptions()
        /// Whether each set is a folder of PNG pages instead of a PDF.
        public var makesPNGs = false
        /// Whether scans and photos are printed as reduced copies, which take far fewer pages.
        public var shrinks = false
        /// Whether to add `combined.pdf`, with all that needs printing.
        public var combines = false
        /// The heading of the printed index.
        public var title: String?
        /// Whether files that the batch did not write may be replaced.
        public var replacesOtherFiles = false
        /// Whether a folder that holds a batch keeps its choice of showing or hiding names, where `sheets` makes none.
        package var remembersNames = true
        /// The stored paths of vanished or emptied files whose sets may leave the binder. Until then, those stay.
        public var forgotten: [String] = []
        /// Whether the items are only to be compared with their sets, so that no pages need be planned.
        package var onlyLooks = false
        /// The printed index of a binder that a new folder is to carry on, and what was seen of its sets.
        package var continued: (index: BinderIndex, audit: Binder.Sighting?)?

        /// The defaults.
        public init() {}

        /// What a finder of the sheets can read or guess, and so what makes a poor password.
        func knownWords(beside paths: [Path]) -> [String] {
            [title, sheets.note].compactMap(\.self) + paths.map(\.description)
        }
    }

    /// Takes the index and the pending sets as one printout, and calls `handOver` once the person has them.
    package typealias Delivery = (Printout, _ hasNews: Bool, _ handOver: () throws -> Void) async throws ->
        Void

    let folder: BatchFolder
    package let options: Options
    private(set) var planned: [PlannedItem] = []
    /// The items that cannot be backed up, as far as can be told without a key.
    package private(set) var failures: [BatchReport.Failure] = []
    /// The keys of all items, those that failed included.
    let keys: Set<[UInt8]>
    /// False if the absence of an item means nothing, as when a folder could not be listed.
    package var knowsAllItems = true
    /// For a vault: every set that it knows of, and those that are the paper of documents which are not among the items.
    package var knownSets: Set<SetID>?
    package var otherSets: Set<SetID> = []
    /// The stored paths of the links that lead to something of which no set is made.
    private(set) var linksWithoutSets: [Path] = []
    /// What was found under the inputs and gets no set, failures aside.
    package private(set) var reports: [FileReport] = []

    /// A batch of every file under the inputs. Stored paths begin with an input's own name.
    ///
    /// This reads each file and checks every limit. Nothing is written, and no password is needed yet.
    public init(contentsOf inputs: [URL], into folder: URL, options: Options = Options()) async throws {
        try await self.init(
            contentsOf: inputs.map(Path.init), walk: .init(), into: Path(folder), options: options)
    }

    /// Reads every item once and checks every limit. Nothing is written, and no password is needed yet.
    package init(
        _ items: [Item], into folder: Path, options: Options,
        progress: (_ done: Int, _ of: Int) -> Void = { _, _ in }
    ) async throws {
        self.folder = BatchFolder(path: folder)
        let options = self.folder.rememberingNames(in: options)
        self.options = options
        keys = Set(items.map(\.key))
        precondition(keys.count == items.count, "Two items have one key")
        if !options.onlyLooks { try self.folder.check(options) }
        (planned, failures) = try await PlannedItem.all(items, options: options, progress: progress)
    }

    package init(
        contentsOf inputs: [Path], walk walkOptions: TreeWalk.Options, into folder: Path, options: Options,
        progress: (_ done: Int, _ of: Int) -> Void = { _, _ in }
    ) async throws {
        try BatchFolder(path: folder).checkApart(from: inputs)
        var walkOptions = walkOptions
        walkOptions.outputs.append(folder)
        let walk = try TreeWalk(inputs, options: walkOptions)
        let items = walk.entries.filter { $0.status.kind == .file }.map { entry in
            Item(key: entry.path.bytes, path: entry.path) {
                try Document(file: entry.source, storedAs: entry.path)
            }
        }
        try await self.init(items, into: folder, options: options, progress: progress)
        let unread = walk.reports.compactMap { report in
            report.error.map { BatchReport.Failure(path: report.path, error: $0) }
        }
        failures = unread + failures
        knowsAllItems = unread.isEmpty
        let links = Set(
            walk.reports.filter { [.linkLeadsOut, .linkNotFollowed].contains($0.reason) }.map(\.path))
        linksWithoutSets = walk.entries.filter { links.contains($0.source) }.map(\.path)
        reports = walk.reports.filter { !$0.isFailure } + walk.reportsOfEntriesWithoutContent
    }

    /// How many items can be backed up.
    public var setCount: Int { planned.count }
    /// The most pages that all of them can take, without the index. Several locks may add to it.
    public var pageCount: Int { planned.reduce(0) { $0 + $1.pageCount } }
    package var costs: [Cost] { planned.map { Cost($0.item.path, pages: $0.pageCount) } }
    /// What became of each scan and photo that was to shrink.
    package var remarks: [String] { planned.compactMap(\.remark) }
    /// Their stored paths.
    package var paths: [Path] { planned.map(\.item.path) }
    /// What lies under the inputs and gets no set, such as a link.
    package var warnings: [String] { reports.map(\.description) }

    package var knownWords: [String] { options.knownWords(beside: paths) }

    /// Makes the sets that are missing or have changed, and the index. One failing item does not stop the rest.
    ///
    /// A folder that holds a batch already takes no protection but the one it was begun with. The sets to print
    /// count as handed over once this returns, so the next report does not repeat them.
    public func write(
        protection: Protection, progress: @Sendable (ProgressReport) -> Void = { _ in }
    ) async throws -> BatchReport {
        try await write(protection: protection, progress: progress) { _ in true }
    }

    /// As `write(protection:progress:)`, but the sets count as handed over only once `announce` has returned true.
    ///
    /// Show or store the report there. If it returns false or throws, or the process dies, the next run lists
    /// the same sets to print and to destroy, and the index.
    @discardableResult
    public func write(
        protection: Protection, progress: @Sendable (ProgressReport) -> Void,
        announce: (BatchReport) async throws -> Bool
    ) async throws -> BatchReport {
        let key =
            try earlierBatch()?.key(for: protection) ?? BatchKey(new: protection, knownWords: knownWords)
        let run = try BatchRun(self, key: key)
        var report = try await run.run(deliver: nil) {
            progress($0.combining ?? ProgressReport(stage: .drawing, done: $0.pagesDone, total: $0.pageCount))
        }
        report.warnings = warnings + report.kept.map(\.fact) + report.warnings
        if try await announce(report) { try run.handOut(report.tasks.pending.map(\.setID), asOffer: true) }
        return report
    }

    /// `began` is told the binder's name before anything is made.
    package func write(
        key: BatchKey, deliver: Delivery?, began: ([UInt8]) -> Void,
        progress: @Sendable (BatchReport.Progress) -> Void
    ) async throws -> BatchReport {
        let run = try BatchRun(self, key: key)
        began(run.state.binder.name)
        return try await run.run(deliver: deliver, progress: progress)
    }

    /// What protects the batch that the folder holds already, if it does.
    package func earlierBatch() throws -> EarlierBatch? {
        try BatchLog.Sealed(at: folder.stateFile).map { EarlierBatch(log: $0, folder: folder.path) }
    }
}

extension TreeWalk {
    /// Links and empty folders, which an archive keeps and a batch does not.
    fileprivate var reportsOfEntriesWithoutContent: [FileReport] {
        let parents = Set(entries.map(\.path.parent))
        let reported = Set(reports.map(\.path))
        return entries.filter {
            $0.status.kind != .file && !parents.contains($0.path) && !reported.contains($0.source)
        }
        .map { FileReport($0.source, .noSet, .getsNoSet(source: $0.source, isLink: $0.status.kind == .link)) }
    }
}
