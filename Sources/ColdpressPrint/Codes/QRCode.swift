internal import CQREncode
import ColdpressBase
import ColdpressFormat

/// The modules of one QR code. This is the only type that calls libqrencode.
package struct QRCode: Sendable {
    package static let versions = 1...40
    /// The white border that readers need, in modules.
    package static let quietModules = 4

    package let text: String
    package let version: Int
    /// A bit a module, 1 for dark, laid out as cairo's A1 images are: each row starts a new word.
    let words: [UInt32]

    package var size: Int { Self.size(ofVersion: version) }
    var wordsPerRow: Int { size.dividedRoundingUp(by: 32) }

    /// Modules along one side.
    package static func size(ofVersion version: Int) -> Int { 17 + 4 * version }

    /// Encodes `text` at exactly `version`, or at the smallest that holds it.
    package init(_ text: String, version: Int? = nil, level: CorrectionLevel) throws(ColdpressError) {
        guard let code = Self.encode(text, leastVersion: version ?? 1, level: level) else {
            throw Self.tooLong(text, version: Self.versions.upperBound, level: level)
        }
        defer { QRcode_free(code) }
        // Given too much, libqrencode takes a larger version without a word.
        if let version, version != code.pointee.version {
            throw Self.tooLong(text, version: version, level: level)
        }
        self.text = text
        self.version = Int(code.pointee.version)
        words = Self.pack(code.pointee.data, size: Int(code.pointee.width))
    }

    func isDark(row: Int, column: Int) -> Bool {
        words[row * wordsPerRow + column / 32] & Self.bit(column) != 0
    }

    /// Cairo puts the first pixel in the bit that comes first in the machine's byte order.
    private static func bit(_ column: Int) -> UInt32 {
        #if _endian(little)
            1 &<< UInt32(truncatingIfNeeded: column)
        #else
            0x8000_0000 &>> UInt32(truncatingIfNeeded: column)
        #endif
    }

    private static func pack(_ modules: UnsafePointer<UInt8>, size: Int) -> [UInt32] {
        let wordsPerRow = size.dividedRoundingUp(by: 32)
        var words = [UInt32](repeating: 0, count: size * wordsPerRow)
        for row in 0..<size {
            for column in 0..<size {
                words[row * wordsPerRow + column / 32] |=
                    UInt32(modules[row * size + column] & 1) * bit(column)
            }
        }
        return words
    }

    /// A frame's text is a short prefix and then digits, which have a segment and a tighter mode of their own.
    private static func segments(of text: String) -> [(mode: QRencodeMode, bytes: [UInt8])] {
        let bytes = Array(text.utf8)
        let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
        let prefix = Array(Frame.prefix.utf8)
        let rest = Array(bytes.dropFirst(prefix.count))
        guard bytes.starts(with: prefix), !rest.isEmpty, rest.allSatisfy(digits.contains) else {
            return [(QR_MODE_8, bytes)]
        }
        return [(QR_MODE_AN, prefix), (QR_MODE_NUM, rest)]
    }

    private static func encode(_ text: String, leastVersion: Int, level: CorrectionLevel)
        -> UnsafeMutablePointer<QRcode>?
    {
        let level =
            switch level {
            case .low: QR_ECLEVEL_L
            case .medium: QR_ECLEVEL_M
            case .quartile: QR_ECLEVEL_Q
            case .high: QR_ECLEVEL_H
            }
        guard let input = QRinput_new2(Int32(clamping: leastVersion), level) else { return nil }
        defer { QRinput_free(input) }
        for (mode, bytes) in segments(of: text) {
            guard QRinput_append(input, mode, Int32(clamping: bytes.count), bytes) == 0 else { return nil }
        }
        return QRcode_encodeInput(input)
    }

    private static func tooLong(_ text: String, version: Int, level: CorrectionLevel) -> ColdpressError {
        ColdpressError(
            .overLimit,
            "A QR code of version \(version) at level \(level.name) cannot hold "
                + "\(text.utf8.count.counting("character")).")
    }
}
