import Foundation

/// `index.json`: the sets of a batch. It is in the clear, and holds no hash or size of any content.
package struct BatchIndex: Codable, Equatable, Sendable {
    fileprivate struct Entry: Codable, Equatable, Sendable {
        let number: Int
        /// Nil when titles are hidden.
        let title: String?
        let set: String
        let pages: Int
        /// Nil when it would give a hidden title away.
        let file: String?
    }

    fileprivate struct Superseded: Codable, Equatable, Sendable {
        let set: String
        let number: Int
        let replaced: Bool
    }

    private static let currentFormat = "coldpress batch index 1"

    private let format: String
    package let title: String?
    package let paper: String
    private let sets: [Entry]
    // Version 1.0 wrote none of these.
    private let batch: String?
    private let edition: Int?
    private let superseded: [Superseded]?
    /// Nil stands for true.
    let printsNames: Bool?

    /// Sets that share a title are listed by their labels, which for files are their paths.
    init(_ state: BatchState, of batch: Batch) {
        let (records, hidesTitles) = (state.setsByNumber, batch.options.sheets.hidesTitle)
        let byTitle = Dictionary(grouping: records, by: \.title)
        format = Self.currentFormat
        printsNames = batch.options.sheets.printsNames ? nil : false
        paper = batch.options.sheets.paper.name
        title = hidesTitles ? nil : batch.options.title
        sets = records.map { record in
            let title =
                byTitle[record.title]?.count == 1
                ? record.title : String(decoding: record.label, as: UTF8.self)
            return Entry(
                number: record.number, title: hidesTitles ? nil : title, set: record.id,
                pages: record.pageCount,
                file: !hidesTitles || record.isAnonymous
                    ? String(decoding: record.output, as: UTF8.self) : nil)
        }
        (self.batch, edition) = (state.ledger.name.hex, state.ledger.edition)

        let retired = state.ledger.retired.compactMap { old -> Superseded? in
            let successor = state.sets[Array(old.record.key)]
            // Whoever reads the index would destroy it, while what it holds may be in an item that got no set.
            if state.ledger.unsettledSince != nil, !old.isReleased { return nil }
            return Superseded(
                set: old.record.id, number: (successor ?? old.record).number, replaced: successor != nil)
        }
        let fromElsewhere = batch.planned.flatMap { planned in
            state.sets[planned.item.key].map { record in
                planned.item.supersedes.map {
                    Superseded(set: $0.description, number: record.number, replaced: true)
                }
            } ?? []
        }
        var seen = Set(records.map(\.id))
        superseded = (retired + fromElsewhere).filter { seen.insert($0.set).inserted }
    }

    package init(reading file: File) throws {
        guard let bytes = try file.readAll(limit: Limits.documentBytes),
            let index = try? JSONDecoder().decode(Self.self, from: Data(bytes)),
            index.format == Self.currentFormat,
            (index.sets.map(\.set) + (index.superseded ?? []).map(\.set)).allSatisfy({ SetID($0) != nil })
        else {
            throw ColdpressError(
                .damaged, "\(file.name) is not the index of a batch.",
                hint: "Give the index.json that `coldpress batch` wrote beside index.pdf.")
        }
        self = index
    }

    /// What the printed index says.
    package var listing: BinderIndex {
        BinderIndex(
            edition: .init(batch: batch.flatMap { [UInt8](hex: $0) } ?? [], number: edition ?? 0),
            title: title,
            sets: sets.compactMap { entry in
                SetID(entry.set).map {
                    .init(number: entry.number, setID: $0, pageCount: entry.pages, title: entry.title)
                }
            },
            superseded: (superseded ?? []).compactMap { old in
                SetID(old.set).map { .init(setID: $0, number: old.number, isReplaced: old.replaced) }
            })
    }

    /// Each set's output, relative to the batch's folder, where that is told.
    package var files: [SetID: Path] {
        sets.reduce(into: [:]) { files, entry in
            if let id = SetID(entry.set), let file = entry.file { files[id] = Path(file) }
        }
    }

    /// False for one that version 1.0 wrote.
    var hasEdition: Bool { edition != nil }

    var hidesTitles: Bool { !sets.isEmpty && sets.allSatisfy { $0.title == nil } }

    /// Whether both list the same sets in the same way, whatever they remember of earlier ones.
    func listsTheSame(as other: BatchIndex) -> Bool {
        (title, paper, sets, printsNames) == (other.title, other.paper, other.sets, other.printsNames)
    }

    func encoded() throws -> [UInt8] {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return try encoder.encode(self) + Array("\n".utf8)
    }
}
