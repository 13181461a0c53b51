// The files that the person gives: what kind each is, and what is in those that hold others.

nonisolated(unsafe) private var zip: ZIPReader?

extension Core {
    static func unpack(packed: Bytes, length: Int) throws(ColdpressError) -> Bytes {
        guard let bytes = LZMA2.decompress(packed[...], length: length) else {
            throw ColdpressError(.damaged, .appDamaged)
        }
        return bytes
    }

    static func sniff(head: Bytes) -> Wire.Sniffed {
        let kind = FileKind(of: head)
        func other(_ unread: UnreadKind, mayDecode: Bool = true) -> Wire.Sniffed {
            .other(
                isPNG: kind == .png || kind == .map, isPicture: kind == .webp || kind == .bmp,
                mayDecode: mayDecode,
                refusal: .init(unread.refusal(of: nil)))
        }
        return switch kind {
        case .jpeg: .jpeg
        case .zip: .zip
        case .text: .text
        case .pdf: .pdf(start: PDFHeader.start(ofPDF: head))
        case .png, .map, .webp, .bmp, .clutter, .other(.unknownFile): other(.notAKnownFile)
        case .heif: other(.heicInBrowser)
        case .pnm: other(.pnmInBrowser)
        case .y4m, .video: other(.videoInBrowser)
        // Of these, Safari would show the first page or the thumbnail, and say nothing of the rest.
        case .tiff where TIFFDirectory.first(in: head)?.isRawPhoto() != true:
            other(.tiffInBrowser, mayDecode: false)
        case .tiff, .other(.rawPhoto): other(.rawPhoto, mayDecode: false)
        case .other(let unread): other(unread)
        }
    }

    static func isClutter(head: Bytes, path: String) -> Bool { FileKind(head: head).isClutter(at: path) }

    static func lateHeights(size: Int, most: Int) -> [Wire.LateHeightsAnswer] {
        JPEGLayout.lateHeights(inPDF: HostFile(size: size), size: size, atMost: most)
            .map { .init(offset: $0.offset, height: $0.height) }
    }

    static func openZIP(name: String, size: Int, mostMemberBytes: Int) throws(ColdpressError) {
        zip = try ZIPReader(name: name.printable, size: Int64(size), mostMemberBytes: mostMemberBytes) {
            host_read_file(Double($0), $1.baseAddress, $1.count)
        }
    }

    static func nextInZIP() -> Wire.NextInZIPAnswer? {
        guard let member = zip?.next() else { return nil }
        return switch member.content {
        case .success(let content): .init(name: member.name, content: content, failure: nil)
        case .failure(let error): .init(name: member.name, content: nil, failure: .init(error))
        }
    }
}

/// A file that stays with the host, since this instance's memory would never shrink again.
private struct HostFile: Peekable {
    let size: Int

    func peek(at offset: Int, count: Int) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: max(0, min(count, size - offset)))
        host_read_file(Double(offset), &bytes, bytes.count)
        return bytes
    }
}
