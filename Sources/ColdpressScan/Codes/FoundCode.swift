import ColdpressFormat
import QRReader

/// A QR code that was read from a picture, ours or not.
package struct FoundCode: Sendable {
    package enum Reader: String, Sendable {
        case own, zbar
    }

    package let text: String
    package let bytes: [UInt8]
    /// What the code holds, if it is ours and its checksum holds.
    package let frame: Frame?
    /// The code's own top-left, top-right, bottom-right and bottom-left, in the picture as it is viewed.
    package internal(set) var corners: [Point]
    package let reader: Reader
    /// From 1 to 40. zbar does not tell it, nor the next two.
    package let version: Int?
    package let pixelsPerModule: Double?
    /// How near the code is to being unreadable, from 0 (perfect) to 1.
    package let strain: Double?

    init(_ symbol: Symbol) {
        text = CharacterSets.text(of: symbol.bytes, eci: symbol.eci, hasKanji: symbol.hasKanji)
        frame = try? Frame(text: text)
        (bytes, corners, reader) = (symbol.bytes, symbol.corners, .own)
        (version, pixelsPerModule, strain) = (symbol.version, symbol.pixelsPerModule, symbol.strain)
    }

    init(zbarBytes bytes: [UInt8], corners: [Point]) {
        text = CharacterSets.text(of: bytes)
        frame = try? Frame(text: text)
        (self.bytes, self.corners, reader) = (bytes, corners, .zbar)
        (version, pixelsPerModule, strain) = (nil, nil, nil)
    }
}

/// What was read from one picture, or from one page of a PDF or a TIFF.
package struct PictureScan: Sendable {
    /// The file's name, safe to show.
    package let source: String
    /// From 1, in a PDF or a TIFF.
    package let page: Int?
    /// In pixels, as the picture is viewed: after its EXIF orientation.
    package internal(set) var width: Int
    package internal(set) var height: Int
    package internal(set) var codes: [FoundCode]
    /// Where codes seem to be that could not be read.
    package internal(set) var unread: [UnreadSymbol]
    /// Why the picture gave little or nothing; nil if it gave most of what it shows.
    package internal(set) var diagnosis: Diagnosis?
    /// The picture as it is viewed, perhaps shrunk, if the scanner was asked to keep it.
    package internal(set) var preview: GrayImage?
    /// Whether it is a page as coldpress wrote it, which says nothing about paper.
    package internal(set) var isOwnFile = false

    /// The name, the size and the diagnosis, for keeping when there are thousands of pictures.
    package var withoutContent: PictureScan {
        var scan = self
        (scan.codes, scan.unread, scan.preview) = ([], [], nil)
        return scan
    }

    /// "photo.jpg", or "scan.pdf, page 3".
    package var name: String { page.map { "\(source), page \($0)" } ?? source }
}

extension Frame {
    /// Whether a code's bytes pass a frame's checksum; nil if they are someone else's.
    @Sendable static func vouch(for bytes: [UInt8]) -> Bool? {
        guard bytes.starts(with: prefix.utf8) else { return nil }
        do {
            _ = try Frame(text: String(decoding: bytes, as: UTF8.self))
            return true
        } catch {
            // A frame with flags from a later version has passed its checksum, and is refused by name elsewhere.
            return error.kind == .unsupported
        }
    }
}
