import Glibc

/// Turns the bytes of other people's codes into text, through the C library's `iconv`.
package enum CharacterSets {
    /// Character sets by their Extended Channel Interpretation, as AIM assigns them. 3 to 18 are ISO 8859.
    private static let names = [
        0: "CP437", 1: "ISO-8859-1", 2: "CP437", 20: shiftJIS, 21: "CP1250", 22: "CP1251", 23: "CP1252",
        24: "CP1256", 25: "UTF-16BE", 26: "UTF-8", 28: "BIG5", 29: "GB18030", 30: "EUC-KR", 31: "GBK",
        32: "GB18030", 33: "UTF-16LE", 34: "UTF-32BE", 35: "UTF-32LE",
    ]
    /// Microsoft's Shift JIS, which leaves the backslash and the tilde of addresses alone.
    private static let shiftJIS = "CP932"

    /// By the declared character set; with none, as UTF-8, Shift JIS or Latin-1, whichever fits first.
    package static func text(of bytes: [UInt8], eci: Int? = nil, hasKanji: Bool = false) -> String {
        let declared = eci.flatMap { (3...18).contains($0) ? "ISO-8859-\($0 - 2)" : names[$0] }
        if let name = declared ?? (hasKanji ? shiftJIS : nil), let text = convert(bytes, from: name) {
            return text
        }
        if let text = String(validating: bytes, as: UTF8.self) { return text }
        if let text = convert(bytes, from: shiftJIS), seemsJapanese(text, bytes: bytes) { return text }
        return String(decoding: bytes.map(UInt16.init), as: UTF16.self)
    }

    /// Accented Latin-1 often passes for Shift JIS, but has no bytes from 0x80 to 0x9F and no runs of three.
    private static func seemsJapanese(_ text: String, bytes: [UInt8]) -> Bool {
        bytes.contains { (0x80...0x9F).contains($0) }
            ? text.unicodeScalars.split(whereSeparator: \.isASCII).contains { $0.count >= 2 }
            : text.unicodeScalars.split(whereSeparator: \.isASCII).contains { $0.count >= 3 }
    }

    private static func convert(_ bytes: [UInt8], from name: String) -> String? {
        guard let converter = iconv_open("UTF-8", name), Int(bitPattern: converter) != -1 else { return nil }
        defer { iconv_close(converter) }
        var input = bytes.map(CChar.init(truncatingIfNeeded:))
        var output = [CChar](repeating: 0, count: 4 * bytes.count)
        var (unread, room) = (input.count, output.count)
        let status = input.withUnsafeMutableBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                var (from, to) = (input.baseAddress, output.baseAddress)
                return iconv(converter, &from, &unread, &to, &room)
            }
        }
        guard status != -1 else { return nil }
        return String(decoding: output.dropLast(room).map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
    }
}
