import ColdpressBase

/// A document as bytes: tagged fields, an end mark, then the content.
extension Document {
    private enum Tag: UInt8 {
        case title = 0x01
        case kind = 0x82
        case path = 0x03
        case mode = 0x04
        case modified = 0x05
        case created = 0x06

        static let end: UInt8 = 0
        /// Set in the tags that a reader may not skip.
        static let critical: UInt8 = 0x80
    }

    package func body() throws(ColdpressError) -> [UInt8] {
        try checkTitle()
        guard path?.bytes.count ?? 0 <= Limits.pathBytes else {
            throw ColdpressError(
                .overLimit,
                "The document's path is longer than the limit of \(Limits.pathBytes.grouped) bytes.",
                hint: "Give it a shorter name.")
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
        var body: [UInt8] = []
        for case (let tag, let value?) in fields {
            body.append(tag.rawValue)
            body.append(bigEndian: UInt16(value.count))
            body += value
        }
        body.append(Tag.end)
        guard body.count + bytes.count <= Limits.documentBytes else {
            throw .documentTooLarge("The document")
        }
        return body + bytes
    }

    package init(body: ArraySlice<UInt8>) throws(ColdpressError) {
        var reader = ByteReader(body, subject: "The document")
        let fields = try Self.readFields(from: &reader)
        guard let kindByte = try Self.value(of: .kind, in: fields, length: 1)?.first else {
            throw .malformed("The document does not say what kind it is.")
        }
        guard let kind = Kind.all.first(where: { $0.byte == kindByte }) else {
            throw .unknown("document kind \(kindByte)")
        }
        self.init(
            bytes: Array(reader.rest), kind: kind,
            title: fields[.title].map { String(decoding: $0, as: UTF8.self) },
            path: fields[.path].map(Path.init(bytes:)),
            mode: try Self.value(of: .mode, in: fields, length: 2)?.reduce(0) { $0 << 8 | UInt16($1) },
            modifiedAt: try Self.value(of: .modified, in: fields, length: 12).map(Timestamp.init(field:)),
            createdAt: try Self.value(of: .created, in: fields, length: 12).map(Timestamp.init(field:)))
    }

    private static func readFields(from reader: inout ByteReader) throws(ColdpressError) -> [Tag: ArraySlice<
        UInt8
    >] {
        var fields: [Tag: ArraySlice<UInt8>] = [:]
        while case let byte = try reader.integer(UInt8.self), byte != Tag.end {
            let value = try reader.bytes(Int(try reader.integer(UInt16.self)))
            if let tag = Tag(rawValue: byte) {
                guard fields.updateValue(value, forKey: tag) == nil else {
                    throw .malformed("The document has two \(tag) fields.")
                }
            } else if byte & Tag.critical != 0 {
                throw .unknown("critical field 0x\([byte].hex)")
            }
        }
        return fields
    }

    private static func value(
        of tag: Tag, in fields: [Tag: ArraySlice<UInt8>], length: Int
    ) throws(ColdpressError) -> ArraySlice<UInt8>? {
        guard let value = fields[tag] else { return nil }
        guard value.count == length else {
            throw .malformed(
                "The document's \(tag) field has \(value.count.counting("byte")), not \(length).")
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
        var reader = ByteReader(field, subject: "A time")
        let seconds = try reader.integer(Int64.self)
        let nanoseconds = try reader.integer(UInt32.self)
        guard nanoseconds < Self.nanosecondsPerSecond else {
            throw .malformed("A time in the document has \(Int(nanoseconds).grouped) nanoseconds.")
        }
        self.init(seconds: seconds, nanoseconds: nanoseconds)
    }
}
