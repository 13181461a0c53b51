/// The codes of an index are frames like a set's, behind another prefix, so that no reader takes them for a set.
package enum IndexCode {
    package static let prefix = "CPI1-"

    package static func text(of frame: Frame) -> String {
        prefix + frame.text.dropFirst(Frame.prefix.utf8.count)
    }

    /// Nil unless `text` is exactly one whole code of an index.
    package static func frame(in text: String) -> Frame? {
        guard text.utf8.starts(with: prefix.utf8) else { return nil }
        return try? Frame(
            text: Frame.prefix + String(decoding: text.utf8.dropFirst(prefix.utf8.count), as: UTF8.self))
    }
}

extension BinderIndex {
    /// An unencrypted payload without padding, so that one index always gives the same codes.
    package func payload() throws(ColdpressError) -> Payload {
        let plaintext = try Plaintext(Document(bytes: content, kind: .file, title: title ?? "", path: nil))
        var bytes = [KeySource.unencrypted.encoded.control]
        bytes.append(bigEndian: UInt32(Payload.leadSize + plaintext.count))
        return try Payload(bytes: bytes + plaintext.bytes())
    }

    package init(_ payload: Payload) throws(ColdpressError) {
        guard payload.keySource == .unencrypted else { throw .malformed(.indexEncrypted) }
        let document = try payload.open(with: nil)
        try self.init(content: document.bytes, title: document.title)
    }
}
