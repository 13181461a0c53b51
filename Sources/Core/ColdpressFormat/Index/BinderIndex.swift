/// The list of the sets that belong in a binder, as its printed index carries it in codes.
///
/// Without the family key, nothing shows who made it: it tells what to look for, and proves nothing about what is found.
package struct BinderIndex: Equatable, Sendable {
    /// A set that belongs in the binder.
    package struct Entry: Equatable, Sendable {
        package let number: Int
        package let setID: SetID
        package let pageCount: Int
        /// Nil when it is hidden.
        package var title: String?

        package init(number: Int, setID: SetID, pageCount: Int, title: String?) {
            (self.number, self.setID, self.pageCount, self.title) = (number, setID, pageCount, title)
        }
    }

    /// A set that once belonged there.
    package struct Superseded: Equatable, Sendable {
        package let setID: SetID
        /// The number of the set that replaces it or, if none does, the one that it had.
        package let number: Int
        /// False if its document has left the batch.
        package let isReplaced: Bool

        package init(setID: SetID, number: Int, isReplaced: Bool) {
            (self.setID, self.number, self.isReplaced) = (setID, number, isReplaced)
        }
    }

    /// Which index of which batch this is. Of one batch's indexes, the highest number is the latest.
    package struct Edition: Hashable, Sendable {
        package static let batchSize = 8

        /// Random bytes that stay the same for the life of a batch.
        package let batch: [UInt8]
        package let number: Int

        package init(batch: [UInt8], number: Int) {
            (self.batch, self.number) = (batch, number)
        }
    }

    /// The range of every count and number, which an `Int` of 32 bits holds too.
    package static let numbers = 0...Int(Int32.max)
    /// Entries of both kinds together. It bounds the memory that a few codes can ask for.
    static let mostEntries = 1 << 20

    package let edition: Edition
    package let title: String?
    package var sets: [Entry]
    package var superseded: [Superseded]
    /// The `mark` of the edition before it. The indexes of version 1.1.0 have none.
    package var previous: [UInt8]?
    /// False if a file failed in the run that made it.
    package var isComplete = true
    /// Its `BinderContents`, under the family key. Empty in a binder that has no such key.
    var sealed: [UInt8] = []

    package init(edition: Edition, title: String?, sets: [Entry], superseded: [Superseded]) {
        (self.edition, self.title, self.sets, self.superseded) = (edition, title, sets, superseded)
    }
}

// An edition names the one before it by a hash, so that two histories of one binder can be told apart.
extension BinderIndex {
    package static let markSize = 8
    /// What a binder's first edition names.
    package static let firstPrevious = [UInt8](repeating: 0, count: markSize)

    package var mark: [UInt8] { Self.mark(of: edition, previous: previous, sets: sets.map { $0.setID }) }

    package static func mark(of edition: Edition, previous: [UInt8]?, sets: some Sequence<SetID>) -> [UInt8] {
        var bytes = edition.batch + (previous ?? [])
        bytes.append(bigEndian: UInt32(edition.number))
        return Array(sha256(bytes + sets.sorted().flatMap { $0.bytes }).prefix(markSize))
    }
}

// The bytes, which Formats.md defines under "Index".
extension BinderIndex {
    private enum Tag: UInt8 {
        case edition = 0x81
        case set = 0x82
        case replaced = 0x03
        case removed = 0x04
        case previous = 0x06
        case incomplete = 0x07
        case sealed = 0x08
    }

    /// The content of the index's document.
    var content: [UInt8] {
        func field(_ tag: Tag, _ name: [UInt8], _ numbers: [Int], _ text: String? = nil) -> Field {
            var value = name
            for number in numbers { value.append(bigEndian: UInt32(number)) }
            return Field(tag.rawValue, value + (text ?? "").utf8)
        }
        return Field.bytes(
            of: [field(.edition, edition.batch, [edition.number])]
                + sets.map { field(.set, $0.setID.bytes, [$0.number, $0.pageCount], $0.title) }
                + superseded.map { field($0.isReplaced ? .replaced : .removed, $0.setID.bytes, [$0.number]) }
                + (previous.map { [field(.previous, $0, [])] } ?? [])
                + (isComplete ? [] : [field(.incomplete, [], [])])
                + sealed.chunks(of: Field.mostBytes).map { Field(Tag.sealed.rawValue, $0) })
    }

    init(content: [UInt8], title: String) throws(ColdpressError) {
        var reader = ByteReader(content[...])
        var (editions, sets, superseded) = ([Edition](), [Entry](), [Superseded]())
        var seen = Set<SetID>()
        var previous: [UInt8]?
        var isComplete = true
        var sealed: [UInt8] = []
        while let field = try Field.next(in: &reader) {
            guard let tag = Tag(rawValue: field.tag) else {
                if field.isCritical { throw Self.later }
                continue
            }
            guard tag != .sealed else {
                sealed += field.value
                continue
            }
            var value = ByteReader(field.value)
            let name = try value.bytes(tag == .incomplete ? 0 : SetID.size)
            let number = tag == .previous || tag == .incomplete ? 0 : try Self.number(in: &value)
            if tag == .previous {
                previous = Array(name)
            } else if tag == .incomplete {
                isComplete = false
            } else if tag == .edition {
                editions.append(Edition(batch: Array(name), number: number))
            } else if !seen.insert(SetID(bytes: name)).inserted || seen.count > Self.mostEntries {
                throw .malformed(.indexSetsUnsound(limit: Self.mostEntries))
            } else if tag == .set {
                let pageCount = try Self.number(in: &value)
                let title = value.rest.isEmpty ? nil : String(decoding: value.rest, as: UTF8.self)
                sets.append(
                    Entry(number: number, setID: SetID(bytes: name), pageCount: pageCount, title: title))
            } else {
                superseded.append(
                    Superseded(setID: SetID(bytes: name), number: number, isReplaced: tag == .replaced))
            }
            guard tag == .set || value.rest.isEmpty, editions.count <= 1 else {
                throw .malformed(.indexFieldUnsound)
            }
        }
        guard let edition = editions.first, reader.rest.isEmpty else {
            throw .malformed(.indexEditionUnsound)
        }
        self.init(edition: edition, title: title.isEmpty ? nil : title, sets: sets, superseded: superseded)
        self.previous = previous
        self.isComplete = isComplete
        self.sealed = sealed
    }

    private static func number(in value: inout ByteReader) throws(ColdpressError) -> Int {
        let number = try value.integer(Int32.self)
        guard number >= 0 else { throw .malformed(.indexNumberUnsound) }
        return Int(number)
    }

    private static let later = ColdpressError(.unsupported, .indexTooNew)
}
