/// What kind of file this is, by its first bytes.
enum Content {
    case jpeg, png, tiff, webp, heif, bmp, pnm, pdf, text
    /// What file managers leave in folders, which nobody needs to hear about.
    case clutter
    /// A PNG that `WearMap` made. It is read only when named, since it repeats a photo.
    case map
    /// Something that is not read, described as in "a video".
    case other(String)

    /// How many bytes are needed to tell.
    static let headBytes = 1024

    private static let signatures: [(start: [UInt8], content: Content)] = [
        ([0xFF, 0xD8, 0xFF], .jpeg),
        ([0x89] + "PNG\r\n".utf8, .png),
        (Array("II*\0".utf8), .tiff), (Array("MM\0*".utf8), .tiff),
        (Array("II+\0".utf8), .tiff), (Array("MM\0+".utf8), .tiff),
        (Array("%PDF-".utf8), .pdf),
        (Array("\0\0\0\u{1}Bud1".utf8), .clutter),  // .DS_Store
        ([0x00, 0x05, 0x16, 0x07], .clutter),  // AppleDouble: ._IMG_0001.JPG
        ([0xD0, 0xCF, 0x11, 0xE0], .clutter),  // Thumbs.db
        ([0x1A, 0x45, 0xDF, 0xA3], .other("a video")),
        (Array("GIF87a".utf8), .other("a GIF")), (Array("GIF89a".utf8), .other("a GIF")),
        (Array("PK\u{3}\u{4}".utf8), .other("a ZIP archive or an office document")),
        ([0x1F, 0x8B], .other("a compressed file")),
    ]
    private static let heifBrands = ["heic", "heix", "heim", "heis", "hevc", "mif1", "msf1", "avif"]

    init(head: [UInt8]) {
        func tag(at offset: Int) -> String {
            String(decoding: head.dropFirst(offset).prefix(4), as: UTF8.self)
        }

        if head.dropFirst(WearMap.labelOffset).starts(with: WearMap.label) {
            self = .map
        } else if let known = Self.signatures.first(where: { head.starts(with: $0.start) }) {
            self = known.content
        } else if tag(at: 0) == "RIFF", tag(at: 8) == "WEBP" || tag(at: 8) == "AVI " {
            self = tag(at: 8) == "WEBP" ? .webp : .other("a video")
        } else if tag(at: 4) == "ftyp", head.first == 0 {
            self = Self.heifBrands.contains(tag(at: 8)) ? .heif : .other("a video")
        } else if BMPPicture.recognises(head) {
            self = .bmp
        } else if PNMPicture.recognises(head) {
            self = .pnm
        } else if head.firstRange(of: Array("\n%PDF-".utf8)) != nil {
            self = .pdf  // Mail and web servers sometimes leave a few lines in front.
        } else {
            self = TextEncoding(head: head).isText(head) ? .text : .other("not a picture, a PDF or text")
        }
    }
}
