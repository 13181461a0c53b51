// What kind of file the person has given.

/// Input: the start of a file. Answers with its kind, and with the words for one that is known not to be read.
@_expose(wasm, "sniff") @_cdecl("sniff")
func sniff() {
    Call.answer {
        let head = Call.bytes(0)
        func kind(_ name: String) -> JSON { .object(["kind": name.json]) }
        func unread(_ what: UnreadKind) -> JSON {
            let name = what == .rawPhoto ? "raw" : "other"
            return .object(["kind": name.json, "message": "It is \(what.what).".json, "hint": what.hint.json])
        }
        switch FileKind(of: head) {
        case .jpeg: return kind("jpeg")
        case .png, .map: return kind("png")
        case .webp, .bmp: return kind("picture")
        case .heif: return kind("heif")
        case .pnm: return kind("pnm")
        case .tiff:
            return TIFFDirectory.first(in: head)?.isRawPhoto() == true ? unread(.rawPhoto) : kind("tiff")
        case .pdf: return .object(["kind": "pdf".json, "start": PDFHeader.start(ofPDF: head).json])
        case .zip: return kind("zip")
        case .y4m, .video: return kind("video")
        case .text: return .object(["kind": "text".json, "encoding": TextEncoding(head: head).label.json])
        case .clutter, .other(.unknown): return kind("unknown")
        case .other(let what): return unread(what)
        }
    }
}

/// Inputs: the start of a file, and its path. Answers whether it is passed over among others.
@_expose(wasm, "isClutter") @_cdecl("isClutter")
func isClutter() {
    Call.answer { FileKind(head: Call.bytes(0)).isClutter(at: Call.text(1)).json }
}

/// Input: a text, in which something of ours was found or not. Fails if it is a mail with more to offer.
@_expose(wasm, "checkMail") @_cdecl("checkMail")
func checkMail(isUseful: Bool) {
    Call.answer { () throws(ColdpressError) in
        let lines = Call.text(0).split(omittingEmptySubsequences: false) { $0.isNewline }.map(String.init)
        guard let mail = SavedMail(lines: lines), !isUseful || !mail.attachments.isEmpty else { return .null }
        let message = isUseful ? "Only the text of this mail was read." : "It is \(mail.withoutCodes.what)."
        throw ColdpressError(.unsupported, message, hint: mail.hint)
    }
}

/// Answers with the heights that the JPEGs in the host's PDF lack, each with the offset at which it belongs.
@_expose(wasm, "lateHeights") @_cdecl("lateHeights")
func lateHeights(size: Int, most: Int) {
    Call.answer {
        JPEGLayout.lateHeights(inPDF: HostFile(size: size), size: size, atMost: most)
            .map { [$0.offset, $0.height].json }.json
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

extension TextEncoding {
    /// Its name in a browser.
    fileprivate var label: String {
        guard case .utf16(let isBigEndian) = self else { return "utf-8" }
        return isBigEndian ? "utf-16be" : "utf-16le"
    }
}
