import Foundation

/// `index.json`: the sets of a batch. It is in the clear, and holds no hash or size of any content.
package struct BatchIndex: Codable, Sendable {
    package struct Entry: Codable, Sendable {
        package let number: Int
        /// Nil when titles are hidden.
        package let title: String?
        private let set: String
        package let pages: Int
        /// Nil when it would give a hidden title away.
        package let file: String?

        package var setID: SetID { SetID(set) ?? SetID(of: []) }
        fileprivate var isSound: Bool { SetID(set) != nil }

        fileprivate init(_ record: BatchState.Record, title: String?) {
            self.title = title
            number = record.number
            set = record.id
            pages = record.pageCount
            file = title != nil || record.isAnonymous ? String(decoding: record.output, as: UTF8.self) : nil
        }
    }

    private static let currentFormat = "coldpress batch index 1"

    private let format: String
    package let title: String?
    package let paper: String
    package let sets: [Entry]

    /// Sets that share a title are listed by their labels, which for files are their paths.
    init(_ records: [BatchState.Record], options: Batch.Options) {
        let byTitle = Dictionary(grouping: records, by: \.title)
        format = Self.currentFormat
        paper = options.sheets.paper.name
        title = options.sheets.hidesTitle ? nil : options.title
        sets = records.map { record in
            let title =
                byTitle[record.title]?.count == 1
                ? record.title : String(decoding: record.label, as: UTF8.self)
            return Entry(record, title: options.sheets.hidesTitle ? nil : title)
        }
    }

    package init(reading file: File) throws {
        guard let bytes = try file.readAll(limit: Limits.documentBytes),
            let index = try? JSONDecoder().decode(Self.self, from: Data(bytes)),
            index.format == Self.currentFormat, index.sets.allSatisfy(\.isSound)
        else {
            throw ColdpressError(
                .damaged, "\(file.name) is not the index of a batch.",
                hint: "Give the index.json that `coldpress batch` wrote beside index.pdf.")
        }
        self = index
    }

    func encoded() throws -> [UInt8] {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return try encoder.encode(self) + Array("\n".utf8)
    }
}
