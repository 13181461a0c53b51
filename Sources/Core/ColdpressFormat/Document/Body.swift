/// A document as bytes: tagged fields, an end mark, then the content.
extension Document {
    private enum Tag: UInt8 {
        case title = 0x01
        case kind = 0x82
        case path = 0x03
        case mode = 0x04
        case modified = 0x05
        case created = 0x06

        var name: String {
            ["title", "kind", "path", "mode", "modified", "created"][Int(rawValue & 0x7F) - 1]
        }
    }

    package func body() throws(ColdpressError) -> [UInt8] {
        try fields() + bytes
    }

    /// The body's SHA-256, to compare another with once this one is out of memory. Nil unless the fields read back.
    package var bodyDigest: [UInt8]? {
        var empty = self
        empty.bytes = []
        guard let fields = try? fields(), (try? Document(body: fields[...])) == empty else { return nil }
        return sha256 { add in
            add(fields[...])
            for piece in pieces { add(piece[...]) }
        }
    }

    /// All of the body that comes before the content.
    func fields() throws(ColdpressError) -> [UInt8] {
        try checkTitle()
        guard path?.bytes.count ?? 0 <= Limits.pathBytes else {
            throw ColdpressError(.overLimit, .pathTooLong(limit: Limits.pathBytes))
        }
        let titleBytes = Array(title.utf8)
        let fields: [(Tag, [UInt8]?)] = [
            (.title, titleBytes == path?.name.bytes ?? [] ? nil : titleBytes),
            (.kind, [kind.byte]),
            (.path, path?.bytes),
            (.mode, mode.map { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }),
            (.modified, modifiedAt?.field),
            (.created, createdAt?.field),
        ]
        let body = Field.bytes(of: fields.compactMap { tag, value in value.map { Field(tag.rawValue, $0) } })
        guard body.count + pieces.length <= Limits.documentBytes else {
            throw .documentTooLarge(.theDocument)
        }
        return body
    }

    package init(body: ArraySlice<UInt8>) throws(ColdpressError) {
        var body = Array(body)
        try self.init(takingBody: &body)
    }

    /// Cuts the fields off in place, so that a large content is not held twice.
    init(takingBody body: inout [UInt8]) throws(ColdpressError) {
        let fieldBytes = try Self.fieldBytes(in: body)
        var reader = ByteReader(Array(body[..<fieldBytes])[...])
        body.removeFirst(fieldBytes)
        let fields = try Self.readFields(from: &reader)
        guard let kindByte = try Self.value(of: .kind, in: fields, length: 1)?.first else {
            throw .malformed(.documentLacksKind)
        }
        guard let kind = Kind.all.first(where: { $0.byte == kindByte }) else {
            throw .unknown(.documentKind(kindByte: kindByte))
        }
        self.init(
            bytes: body, kind: kind,
            title: fields[.title].map { String(decoding: $0, as: UTF8.self) },
            path: fields[.path].map(Path.init(bytes:)),
            mode: try Self.value(of: .mode, in: fields, length: 2)?.reduce(0) { $0 << 8 | UInt16($1) },
            modifiedAt: try Self.value(of: .modified, in: fields, length: 12).map(Timestamp.init(field:)),
            createdAt: try Self.value(of: .created, in: fields, length: 12).map(Timestamp.init(field:)))
        // The title of several inputs lists their names unless one was chosen, and the bytes do not say which.
        if kind == .folder, path == nil { isTitledByName = true }
    }

    private typealias Fields = [Tag: ArraySlice<UInt8>]

    private static func fieldBytes(in body: [UInt8]) throws(ColdpressError) -> Int {
        var reader = ByteReader(body[...])
        _ = try readFields(from: &reader)
        return body.count - reader.rest.count
    }

    private static func readFields(from reader: inout ByteReader) throws(ColdpressError) -> Fields {
        var fields = Fields()
        while let field = try Field.next(in: &reader) {
            if let tag = Tag(rawValue: field.tag) {
                guard fields.updateValue(field.value, forKey: tag) == nil else {
                    throw .malformed(.fieldTwice(name: tag.name))
                }
            } else if field.isCritical {
                throw .unknown(.criticalField(tag: [field.tag].hex))
            }
        }
        return fields
    }

    private static func value(
        of tag: Tag, in fields: Fields, length: Int
    ) throws(ColdpressError) -> ArraySlice<UInt8>? {
        guard let value = fields[tag] else { return nil }
        guard value.count == length else {
            throw .malformed(.fieldLength(name: tag.name, bytes: value.count, length: length))
        }
        return value
    }
}

extension Timestamp {
    package var field: [UInt8] {
        var field: [UInt8] = []
        field.append(bigEndian: seconds)
        field.append(bigEndian: nanoseconds)
        return field
    }

    package init(field: ArraySlice<UInt8>) throws(ColdpressError) {
        var reader = ByteReader(field)
        let seconds = try reader.integer(Int64.self)
        let nanoseconds = try reader.integer(UInt32.self)
        guard nanoseconds < Self.nanosecondsPerSecond else {
            throw .malformed(.tooManyNanoseconds(nanoseconds: nanoseconds))
        }
        self.init(seconds: seconds, nanoseconds: nanoseconds)
    }
}
