/// What kind of file this is, by its first bytes.
package enum FileKind: Equatable, Sendable {
    case jpeg, png, tiff, webp, heif, bmp, pnm, pdf, zip, text
    /// Uncompressed frames in the YUV4MPEG2 format.
    case y4m
    /// What `ffmpeg` reads, with its name for the container.
    case video(container: String)
    /// What file managers leave in folders, which nobody needs to hear about.
    case clutter
    /// A PNG on which coldpress has marked a photo's wear. It is read only when named, since it repeats a photo.
    case map
    case other(UnreadKind)

    /// How many bytes are needed to tell.
    package static let headBytes = 1024
    /// A PNG text chunk, straight after the header, by which a map is known when it lies among the photos.
    package static let mapLabel = Array("tEXtSoftware\0coldpress map".utf8)
    package static let mapLabelOffset = 37

    private static let signatures: [(start: [UInt8], content: FileKind)] = [
        ([0xFF, 0xD8, 0xFF], .jpeg),
        ([0x89] + "PNG\r\n".utf8, .png),
        (Array("II*\0".utf8), .tiff), (Array("MM\0*".utf8), .tiff),
        (Array("II+\0".utf8), .tiff), (Array("MM\0+".utf8), .tiff),
        (Array("%PDF-".utf8), .pdf),
        (Array("PK\u{3}\u{4}".utf8), .zip), (Array("PK\u{5}\u{6}".utf8), .zip),
        (Array("PK\u{7}\u{8}".utf8), .zip),
        (Array("YUV4MPEG2 ".utf8), .y4m),
        (Array("\0\0\0\u{1}Bud1".utf8), .clutter),  // .DS_Store
        ([0x00, 0x05, 0x16, 0x07], .clutter),  // AppleDouble: ._IMG_0001.JPG
        ([0x1A, 0x45, 0xDF, 0xA3], .video(container: "matroska")),
        ([0x00, 0x00, 0x01, 0xBA], .video(container: "mpeg")),
        ([0x30, 0x26, 0xB2, 0x75], .video(container: "asf")),
        (Array("FLV\u{1}".utf8), .video(container: "flv")), (Array("OggS\0".utf8), .video(container: "ogg")),
        (Array("GIF87a".utf8), .video(container: "gif")), (Array("GIF89a".utf8), .video(container: "gif")),
    ]
    private static let heifBrands = ["heic", "heix", "heim", "heis", "hevc", "mif1", "mif2", "msf1", "avif"]
    /// The boxes with which a QuickTime film may begin.
    private static let filmBoxes = ["ftyp", "moov", "mdat", "wide", "free", "skip"]

    package init(head: [UInt8]) {
        func tag(at offset: Int) -> String {
            String(decoding: head.dropFirst(offset).prefix(4), as: UTF8.self)
        }
        /// The main brand, and those that the file is compatible with.
        var brands: [String] {
            let end = min(head.count, head.integer(at: 0, bytes: 4, bigEndian: true) ?? 0)
            return [tag(at: 8)] + stride(from: 16, to: end, by: 4).map(tag)
        }

        if head.dropFirst(Self.mapLabelOffset).starts(with: Self.mapLabel) {
            self = .map
        } else if let kind = UnreadKind.of(head: head) {
            self = .other(kind)
        } else if let known = Self.signatures.first(where: { head.starts(with: $0.start) }) {
            self = known.content
        } else if tag(at: 0) == "RIFF", tag(at: 8) == "WEBP" || tag(at: 8) == "AVI " {
            self = tag(at: 8) == "WEBP" ? .webp : .video(container: "avi")
        } else if Self.filmBoxes.contains(tag(at: 4)), head[0] < 0x09 {
            let isStill = tag(at: 4) == "ftyp" && brands.contains(where: Self.heifBrands.contains)
            self = isStill ? .heif : .video(container: "mov")
        } else if Self.isBMP(head) {
            self = .bmp
        } else if PNMHeader(head) != nil {
            self = .pnm
        } else if PDFHeader.offset(in: head) != nil {
            self = .pdf
        } else if Self.isText(head) {
            self = .text
        } else if tag(at: 4) == "mdat" {
            self = .video(container: "mov")
        } else {
            self = Self.isTransportStream(head) ? .video(container: "mpegts") : .other(.unknownFile)
        }
    }

    /// Looks further into a file that its first bytes leave in doubt.
    package init<File: Peekable>(of file: File) throws(File.Failure) {
        self.init(head: try file.peek(at: 0, count: Self.headBytes))
        switch self {
        case .text, .other(.unknownFile):
            if PDFHeader.isLate(in: try file.peek(at: 0, count: PDFHeader.mostLeadingBytes)) { self = .pdf }
        default: break
        }
    }

    /// Whether a file of this kind at `path` is passed over when it merely lies among the pictures.
    ///
    /// The memory stick's own texts are, since they have examples of codes in them.
    package func isClutter(at path: String) -> Bool {
        let name = String(path.split(separator: "/").last ?? "")
        return switch self {
        case .clutter: true
        case .other(.compoundFile): name.lowercased() == "thumbs.db"
        case .text: name.lowercased() == "desktop.ini" || StickFile(rawValue: name) != nil
        default: false
        }
    }

    /// Whether `head` is as free of control characters as text is. A few come from terminals and scanners.
    private static func isText(_ head: [UInt8]) -> Bool {
        let units = String(fileBytes: head).utf8
        return units.count { $0 < 0x20 && !(0x09...0x0D).contains($0) && $0 != 0x1A && $0 != 0x1B } * 50
            <= Swift.min(units.count, head.count)
    }

    /// Two letters prove little, so the length of the header that follows must be that of a known version.
    private static func isBMP(_ head: [UInt8]) -> Bool {
        head.starts(with: "BM".utf8)
            && [12, 40, 52, 56, 64, 108, 124].contains(head.integer(at: 14, bytes: 4, bigEndian: false) ?? 0)
    }

    /// Each packet of 188 bytes starts with the same byte. Camcorders put four more in front of each.
    private static func isTransportStream(_ head: [UInt8]) -> Bool {
        head.count == headBytes
            && [0, 4].contains { lead in
                stride(from: lead, to: head.count, by: 188 + lead).allSatisfy { head[$0] == 0x47 }
            }
    }
}

extension Path {
    /// The hidden folder in which a batch keeps its state. A search for sheets passes over it.
    package static let batchState: Path = ".coldpress-batch"
}
