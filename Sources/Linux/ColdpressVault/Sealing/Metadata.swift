/// All that the vault knows of a document but its content: its history, then the fields that a sheet has.
struct Metadata: Sendable {
    /// One set of sheets that holds the document.
    struct SetRecord: Sendable {
        let id: SetID
        /// The revision that is on those sheets.
        let revision: UInt32
        /// No earlier than the date on those sheets.
        let time: Timestamp
        let isImported: Bool
        /// Nil for sheets that count as printed from the start.
        var binder: Vault.Whereabouts?

        fileprivate var field: [UInt8] { id.bytes + revision.field + time.field }
    }

    private enum Tag: UInt8 {
        case revision = 0x81
        case added = 0x02
        case changed = 0x03
        case size = 0x04
        case printed = 0x05
        case imported = 0x06
        case binder = 0x07
    }

    /// Counts from 1, and goes up with each edit.
    let revision: UInt32
    let added: Timestamp
    let changed: Timestamp
    let size: Int
    var sets: [SetRecord]
    /// The document, without its content.
    let outline: Document
    /// `outline` as it was stored, with any fields that this version does not know.
    private let outlineBytes: [UInt8]
    /// Fields of the history that this version does not know, and writes back as they were.
    private let unknownFields: [Field]

    /// The metadata of a new document, or of the one that follows `previous`.
    init(describing document: Document, after previous: Metadata? = nil) throws {
        var outline = document
        outline.bytes = []
        outlineBytes = try outline.body()
        // What does not fit on sheets is refused now, not when it is printed.
        guard outlineBytes.count + document.bytes.count <= Limits.documentBytes else {
            throw ColdpressError.documentTooLarge(.theDocument)
        }
        self.outline = outline
        size = document.bytes.count
        revision = (previous?.revision ?? 0) &+ 1
        changed = .now
        added = previous?.added ?? changed
        sets = previous?.sets ?? []
        unknownFields = previous?.unknownFields ?? []
    }

    /// Whatever follows the second end mark is padding.
    init(_ plaintext: [UInt8]) throws {
        var reader = ByteReader(plaintext[...])
        var single: [Tag: ArraySlice<UInt8>] = [:]
        var unknown: [Field] = []
        var binders: [SetID: Vault.Whereabouts] = [:]
        sets = []
        while let field = try Field.next(in: &reader) {
            switch Tag(rawValue: field.tag) {
            case .printed, .imported:
                sets.append(
                    try Self.parse(field.value) {
                        SetRecord(
                            id: SetID(bytes: try $0.bytes(SetID.size)), revision: try $0.integer(UInt32.self),
                            time: try $0.time(), isImported: field.tag == Tag.imported.rawValue)
                    })
            case .binder:
                let rest = field.value.dropFirst(SetID.size)
                guard let isOnPaper = rest.first else { throw Self.malformed }
                let place = Vault.Whereabouts(
                    folder: Path(bytes: rest.dropFirst()), wasOnPaper: isOnPaper != 0)
                binders[SetID(bytes: field.value.prefix(SetID.size))] = place
            case let tag?:
                guard single.updateValue(field.value, forKey: tag) == nil else { throw Self.malformed }
            case nil:
                guard !field.isCritical else {
                    throw ColdpressError(.unsupported, .metadataTooNew(tag: [field.tag].hex))
                }
                unknown.append(field)
            }
        }
        for position in sets.indices { sets[position].binder = binders[sets[position].id] }
        unknownFields = unknown
        revision = try Self.parse(single[.revision]) { try $0.integer(UInt32.self) }
        added = try Self.parse(single[.added]) { try $0.time() }
        changed = try Self.parse(single[.changed]) { try $0.time() }
        size = Int(try Self.parse(single[.size]) { try $0.integer(UInt32.self) })

        var outline = try Document(body: reader.rest)
        outlineBytes = Array(reader.rest.dropLast(outline.bytes.count))
        outline.bytes = []
        self.outline = outline
    }

    /// A restore takes the later date for the newer version. This is the earliest that the next sheets may bear,
    /// or nil if the clock, not having been set back, gives a later one anyway.
    var nextSheetTime: Timestamp? {
        sets.map(\.time.next).max().flatMap { $0 > .now ? $0 : nil }
    }

    /// The time to note for sheets that were just made.
    var nextRecordTime: Timestamp { nextSheetTime?.next ?? .now }

    var bytes: [UInt8] {
        let history: [(tag: Tag, value: [UInt8])] =
            [
                (.revision, revision.field), (.added, added.field), (.changed, changed.field),
                (.size, UInt32(size).field),
            ]
            + sets.map { ($0.isImported ? .imported : .printed, $0.field) }
        let binders = sets.compactMap { set in
            set.binder.map {
                Field(Tag.binder.rawValue, set.id.bytes + [$0.wasOnPaper ? 1 : 0] + $0.folder.bytes)
            }
        }
        return Field.bytes(of: history.map { Field($0.tag.rawValue, $0.value) } + binders + unknownFields)
            + outlineBytes
    }

    private static let malformed = ColdpressError.flaw(.metadataMalformed)

    /// `read` must use up the whole of a value that must be there.
    private static func parse<Value>(
        _ value: ArraySlice<UInt8>?, _ read: (inout ByteReader) throws -> Value
    ) throws -> Value {
        var reader = ByteReader(value ?? [])
        guard let parsed = try? read(&reader), reader.rest.isEmpty else { throw malformed }
        return parsed
    }
}

extension UInt32 {
    fileprivate var field: [UInt8] { withUnsafeBytes(of: bigEndian) { Array($0) } }
}

extension Timestamp {
    /// The start of the next millisecond.
    fileprivate var next: Timestamp {
        let step: UInt32 = 1_000_000
        let later = (nanoseconds / step + 1) * step
        return later < Self.nanosecondsPerSecond || seconds == .max
            ? Timestamp(seconds: seconds, nanoseconds: later) : Timestamp(seconds: seconds + 1)
    }
}

extension ByteReader {
    fileprivate mutating func time() throws -> Timestamp { try Timestamp(field: bytes(12)) }
}
