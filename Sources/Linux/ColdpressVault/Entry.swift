import Foundation

extension Vault {
    /// Where to ask whether a set has reached paper.
    package struct Whereabouts: Equatable, Sendable {
        /// The folder of the batch that made it. It is empty for a set that no batch will ever vouch for.
        package let folder: Path
        /// The last answer, for when that folder is gone.
        package let wasOnPaper: Bool

        package init(folder: Path, wasOnPaper: Bool) {
            self.folder = folder
            self.wasOnPaper = wasOnPaper
        }
    }

    /// One revision of a document in the vault, without its content.
    public struct Entry: Sendable, Identifiable {
        /// Sixteen random hexadecimal digits, which stay the same through every edit.
        public let id: String
        let keyName: String
        var metadata: Metadata

        /// What people call the document.
        public var title: String { metadata.outline.title }
        /// Its stored path. Typed text has none.
        public var name: String? { metadata.outline.name }
        /// What the content is.
        public var kind: Document.Kind { metadata.outline.kind }
        /// Bytes in the content.
        public var size: Int { metadata.size }
        /// When it came into the vault.
        public var added: Date { metadata.added.date }
        /// When it was last edited, or else added.
        public var changed: Date { metadata.changed.date }
        /// The sets that hold this very revision: empty if it was never printed, or has changed since.
        public var currentSets: [SetID] {
            metadata.sets.filter { $0.revision == metadata.revision }.map(\.id)
        }
        /// The sets that hold an earlier revision.
        public var outdatedSets: [SetID] {
            metadata.sets.filter { $0.revision != metadata.revision }.map(\.id)
        }

        /// The sets that hold an earlier revision than another set does.
        package var overtakenSets: [SetID] {
            let latest = metadata.sets.map(\.revision).max()
            return metadata.sets.filter { $0.revision != latest }.map(\.id)
        }
        /// Nil for sheets that count as printed from the start.
        package func whereabouts(of set: SetID) -> Whereabouts? {
            metadata.sets.first { $0.id == set }?.binder
        }
        package var revision: Int { Int(metadata.revision) }
        /// The document, without its content.
        package var outline: Document { metadata.outline }

        /// Whether each word is somewhere in the title, the name or the ID, whatever its case and accents.
        package func matches(_ words: [String]) -> Bool {
            guard !words.isEmpty else { return true }
            let text = "\(title)\n\(name ?? "")".folded
            return words.allSatisfy { text.contains($0.folded) || id == $0.lowercased() }
        }
    }

    /// Something wrong with the vault.
    public struct Problem: Sendable {
        /// The ID of the document that cannot be opened, if the problem costs one.
        public let documentID: String?
        /// That document's title, if it can still be read.
        public let title: String?
        /// What is wrong, and what to do.
        public let error: ColdpressError

        init(_ error: ColdpressError, documentID: String? = nil, title: String? = nil) {
            (self.error, self.documentID, self.title) = (error, documentID, title)
        }
    }

    /// What a vault holds.
    public struct Listing: Sendable {
        /// The documents that can be opened, by title and then by age.
        public internal(set) var entries: [Entry] = []
        /// What is wrong, such as the documents that cannot be opened.
        public internal(set) var problems: [Problem] = []

        /// The one document with this ID or, failing that, title: as it is written, or else in any case. A
        /// stored path serves as a last resort. Part of a title never does, as it could come to mean another.
        public func entry(named query: String) throws -> Entry {
            let lowered = query.lowercased()
            if let problem = problems.first(where: { $0.documentID == lowered }) { throw problem.error }
            let tests: [(Entry) -> Bool] = [
                { $0.id == lowered }, { $0.title == query }, { $0.title.lowercased() == lowered },
                { $0.name == query },
            ]
            let matches = tests.lazy.map { entries.filter($0) }.first { !$0.isEmpty } ?? []
            guard let match = matches.first else { throw absence(of: query) }
            guard matches.count == 1 else {
                throw ColdpressError(
                    .usage,
                    .severalDocuments(count: matches.count, query: query.quoted, table: Self.table(matches)))
            }
            return match
        }

        /// The other documents with that title, in any case.
        package func namesakes(of entry: Entry) -> [Entry] {
            let title = entry.title.lowercased()
            return entries.filter { $0.id != entry.id && $0.title.lowercased() == title }
        }

        private func absence(of query: String) -> ColdpressError {
            let suggestions = 10
            let near = entries.filter { $0.matches(query.split(separator: " ").map(String.init)) }
            var message = String.noSuchDocument(query: query.quoted)
            if !problems.isEmpty {
                message += " " + String.mayBeDamaged
            }
            if !near.isEmpty {
                message += " " + String.theseComeClose(suggestions: Self.table(near.prefix(suggestions)))
            }
            return ColdpressError(.notFound, saying: message, hint: .giveIDOrTitle)
        }

        private static func table(_ entries: some Sequence<Entry>) -> String {
            entries.map { "\n  \($0.id)  \($0.changed.isoDay)  \($0.title.printable) (\($0.size.byteSize))" }
                .joined()
        }
    }
}

extension String {
    fileprivate var folded: String {
        utf8.allSatisfy { $0 < 0x80 }
            ? lowercased() : folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
    }
}
