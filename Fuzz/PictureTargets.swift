import ColdpressCLI

@testable import ColdpressScan
@testable import QRReader

extension Target {
    /// Pictures that claim more pixels than this are only slow, so their headers alone are parsed.
    private static let mostPixels = 1 << 18

    /// Image files and their EXIF, streams of them, ZIP archives and mail. The seeds come from `seed_pictures.py`.
    static let pictures = Target { bytes in
        _ = Orientation(exif: bytes)
        for keeps in [true, false] {
            let trimmed = HEIFReferences.trimmed(bytes, keepingAuxiliaries: keeps)
            precondition(trimmed?.count ?? bytes.count == bytes.count)
        }
        // Those are decoded by other programs.
        switch FileKind(head: Array(bytes.prefix(FileKind.headBytes))) {
        case .pdf:
            _ = try PDFFile.mended(SourceBytes(bytes, name: "the input"))
            return
        case .heif, .video: return
        default: break
        }
        for entry in FolderWalk([.bytes(bytes, name: "the input")]) {
            for job in Job.all(in: entry).prefix(3) {
                switch job {
                case .picture(_, _, _, let open):
                    let picture = try open()
                    if picture.size.pixels <= mostPixels {
                        _ = picture.orientation.viewed(try picture.decode().image)
                    }
                case .film(_, let open):
                    let film = try open()
                    for _ in 0..<3 {
                        guard case .success(let shot)? = try film.next() else { break }
                        _ = Look(shot.pixels.image)
                    }
                case .text(let name, let lines): _ = TextFile.complaint(about: try lines(), name: name)
                case .unreadable: break
                }
            }
        }
    }

    /// The first byte is a picture's width and the rest its pixels. The bytes also stand for a code's segments,
    /// which no mutation of pixels would get through the error correction.
    static let reader = Target {
        try [("HELLO", 2), ("CP1-12345", 3), (String(repeating: "7", count: 330), 2)].map { text, scale in
            let code = try QRCode(text, level: .low)
            let side = (code.size + 4) * scale
            let pixels = (0..<side * side).map { index -> UInt8 in
                let (row, column) = (index / side / scale - 2, index % side / scale - 2)
                let isInside = (0..<code.size).contains(row) && (0..<code.size).contains(column)
                return isInside && code.row(row)[column] == 1 ? 20 : 230
            }
            return [UInt8(side)] + pixels
        }
    } run: { bytes in
        guard let first = bytes.first.map(Int.init), first > 0 else { return }
        if let content = QRReader.Content(data: Array(bytes.dropFirst().prefix(300)), version: first % 40 + 1)
        {
            _ = CharacterSets.text(of: content.bytes, eci: content.eci, hasKanji: content.hasKanji)
        }
        let height = (bytes.count - 1) / first
        let image = GrayImage(width: first, height: height, pixels: Array(bytes[1..<1 + first * height]))
        _ = SourceReader(reader: .own).read(image)
    }
}
