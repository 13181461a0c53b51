/// Cuts down the list of references between a HEIC file's items to what its main picture needs.
///
/// Since iOS 18 a photo ties its gain map, depth and metadata to a second item, which is no picture. libheif
/// before 1.18 refuses the whole file for that. Every other byte stays in its place, as offsets require.
enum HEIFReferences {
    private struct Box {
        let type: String
        let whole: Range<Int>
        let body: Range<Int>
    }

    private static let headerBytes = 8
    /// The version and flags with which some boxes begin.
    private static let versionBytes = 4

    /// The file with only its tiles and, if `keepingAuxiliaries`, the main picture's ties to its transparency
    /// and the like. Nil if that changes nothing, or cannot be done.
    static func trimmed(_ bytes: [UInt8], keepingAuxiliaries: Bool) -> [UInt8]? {
        guard let meta = boxes(in: bytes.indices, of: bytes).first(where: { $0.type == "meta" }),
            case let inner = boxes(in: meta.body.dropFirst(versionBytes), of: bytes),
            let list = inner.first(where: { $0.type == "iref" }), list.body.count >= versionBytes,
            let main = inner.first(where: { $0.type == "pitm" }), main.body.count > versionBytes
        else { return nil }
        func idBytes(in box: Box) -> Int { bytes[box.body.lowerBound] == 0 ? 2 : 4 }
        func id(at offset: Int, in box: Box) -> Int? {
            bytes.integer(at: offset, bytes: idBytes(in: box), bigEndian: true)
        }
        let (mainID, width) = (id(at: main.body.lowerBound + versionBytes, in: main), idBytes(in: list))

        var kept = Array(bytes[list.body.prefix(versionBytes)])
        for reference in boxes(in: list.body.dropFirst(versionBytes), of: bytes) {
            // An item, a count in two bytes, and the items that it refers to.
            let targets = stride(
                from: reference.body.lowerBound + width + 2, through: reference.body.upperBound - width,
                by: width)
            if reference.type == "dimg" {
                kept += bytes[reference.whole]
            } else if keepingAuxiliaries, reference.type == "auxl",
                let target = targets.first(where: { id(at: $0, in: list) == mainID })
            {
                let from = Array(bytes[reference.body.prefix(width)])
                kept += box("auxl", from + [0, 1] + Array(bytes[target..<(target + width)]))
            }
        }
        let spare = list.whole.count - kept.count - 2 * headerBytes
        guard spare >= 0 else { return nil }
        var result = bytes
        result.replaceSubrange(
            list.whole, with: box("iref", kept) + box("free", Array(repeating: 0, count: spare)))
        return result
    }

    private static func box(_ type: String, _ body: [UInt8]) -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.append(bigEndian: UInt32(headerBytes + body.count))
        return bytes + type.utf8 + body
    }

    /// The boxes that lie side by side in `range`, up to the first that does not fit.
    private static func boxes(in range: Range<Int>, of bytes: [UInt8]) -> [Box] {
        var (boxes, start) = ([Box](), range.lowerBound)
        while let short = bytes.integer(at: start, bytes: 4, bigEndian: true) {
            // 1 announces a length of 64 bits, of which a file that can be held needs the lower half.
            let length = short == 1 ? bytes.integer(at: start + 12, bytes: 4, bigEndian: true) ?? 0 : short
            let header = short == 1 ? 2 * headerBytes : headerBytes
            guard length >= header, length <= range.upperBound - start else { break }
            let type = String(decoding: bytes[(start + 4)..<(start + 8)], as: UTF8.self)
            boxes.append(
                Box(type: type, whole: start..<(start + length), body: (start + header)..<(start + length)))
            start += length
        }
        return boxes
    }
}
