/// What a batch's folder holds after a run, and what to do about the paper.
public struct BatchReport: Sendable {
    /// One set of the batch.
    public struct Entry: Sendable {
        let record: BatchState.Record

        /// The key of its item.
        package var key: String { String(decoding: record.key, as: UTF8.self) }
        /// That key, unless it is only the path, as a file's is.
        package var documentID: String? { record.key == record.path ? nil : key }
        /// The relative path of its item.
        public var name: String { String(decoding: record.path, as: UTF8.self) }
        /// The number on its pages, which stays when its item changes.
        public var number: Int { record.number }
        /// The ID on its pages.
        public var setID: SetID { record.setID }
        /// The SHA-256 of its payload in hexadecimal, if the version that made it kept that.
        public var payloadSHA256: String? { record.payloadDigest }
        /// How many pages it has.
        public var pageCount: Int { record.pageCount }
        /// Its PDF or folder of pages, relative to the batch's folder.
        public var file: String { String(decoding: record.output, as: UTF8.self) }
    }

    /// An earlier set that may be on paper.
    package struct Superseded: Sendable {
        package let entry: Entry
        /// The current set of its item. Nil if that is gone.
        package let successor: SetID?
    }

    /// An item that could not be backed up. A set that an earlier run made of it stays in the batch.
    public struct Failure: Error, Sendable {
        package let path: Path
        /// What went wrong.
        public let error: ColdpressError

        /// The item's path.
        public var name: String { String(decoding: path.bytes, as: UTF8.self) }

        /// Only a `ColdpressError` is one item's own. Any other ends the run.
        static func catching<Value>(_ path: Path, _ work: () async throws -> Value) async throws -> Result<
            Value, Failure
        > {
            do {
                return .success(try await work())
            } catch let error as ColdpressError {
                return .failure(Failure(path: path, error: error))
            }
        }
    }

    /// How far a run has come with the sets that it has to make.
    package struct Progress: Sendable {
        /// How many sets are finished.
        package internal(set) var setsDone = 0
        /// How many there are.
        package internal(set) var setCount = 0
        /// How many pages are finished.
        package internal(set) var pagesDone = 0
        /// The most that there can be.
        package internal(set) var pageCount = 0
        /// How far `combined.pdf` is, once the sets are made.
        package internal(set) var combining: ProgressReport?
    }

    /// Lists of a report. Each counts as given only once it has been written out, and comes again until then.
    package struct Lists: OptionSet, Sendable {
        /// The sets to print, and whether to print the index.
        package static let toPrint = Lists(rawValue: 1)
        package static let toDestroy = Lists(rawValue: 2)
        package static let all: Lists = [.toPrint, .toDestroy]

        package let rawValue: Int

        package init(rawValue: Int) {
            self.rawValue = rawValue
        }
    }

    /// Every set in the index, by number.
    public let sets: [Entry]
    /// Those that are new since a list of what to print was last given.
    public let toPrint: [Entry]
    /// Earlier sets that new ones replace. Destroy them once those are printed and verified.
    public let replaced: [Entry]
    /// Earlier sets whose items are gone. Destroy them unless the documents are still wanted.
    public let removed: [Entry]
    /// The items that could not be backed up.
    public let failures: [Failure]
    /// Whether the index has changed since then, and so needs printing.
    public let isIndexNew: Bool
    /// The pages of `combined.pdf`, if this run wrote it.
    package let combinedPageCount: Int?
    /// The sets that nobody has said to be on paper, and whether that goes for the index too.
    package let pending: [Entry]
    package let isIndexPending: Bool
    /// The earlier sets to destroy. Each stays here until what replaces it is on paper.
    package let superseded: [Superseded]
    /// Those that this run has freed to go.
    package let disposable: [Superseded]
    /// How many pending sets this run handed over with the index, and on how many pages in all.
    package let delivered: (setCount: Int, pageCount: Int)?
    /// What the person should know before printing, such as a link that got no set.
    public internal(set) var warnings: [String]
}
