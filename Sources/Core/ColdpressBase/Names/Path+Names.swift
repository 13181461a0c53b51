// File names that are made up, and must fit a disk.
extension Path {
    /// The longest name that common file systems take, in bytes.
    package static let longestName = 255
    /// The printable characters that FAT, exFAT and Windows take in no name.
    package static let barredCharacters = #""*/:<>?\|"#
    /// What Windows takes for a device, with any extension.
    private static let deviceNames = Set(
        ["CON", "PRN", "AUX", "NUL"] + (0...9).flatMap { ["COM\($0)", "LPT\($0)"] })

    /// One plain, visible file name that resembles `text` and suits any disk, with room for a suffix. Nil if
    /// nothing is left.
    package init?(fileNameFrom text: String, leavingRoomFor suffixBytes: Int) {
        guard let name = Path(plainNameFrom: text, leavingRoomFor: suffixBytes) else { return nil }
        self = name.portable.fitted(before: [], within: Self.longestName - suffixBytes).portable
    }

    /// The same for storing, where it need only suit Linux.
    package init?(plainNameFrom text: String, leavingRoomFor suffixBytes: Int) {
        var name = String.UnicodeScalarView()
        var room = Self.longestName - suffixBytes
        for scalar in text.unicodeScalars.drop(while: { $0 == "." || $0 == " " }) {
            room -= scalar.utf8.count
            guard room >= 0 else { break }
            name.append(scalar == "/" || scalar.steersDisplay ? "_" : scalar)
        }
        guard !name.isEmpty else { return nil }
        self.init(String(name))
    }

    /// This name with "_" for all that FAT, exFAT or Windows would refuse or drop, whatever its length.
    package var portable: Path {
        var name = String(decoding: bytes, as: UTF8.self).unicodeScalars.map { scalar in
            scalar.steersDisplay || scalar == "\u{FFFD}"
                || Self.barredCharacters.unicodeScalars.contains(scalar)
                ? "_" : scalar
        }
        if name.last == "." || name.last == " " { name[name.count - 1] = "_" }
        let stem = String(String.UnicodeScalarView(name.prefix { $0 != "." }.filter { $0 != " " }))
        if Self.deviceNames.contains(stem.uppercased()) { name.insert("_", at: 0) }
        return Path(bytes: name.flatMap { $0.utf8 })
    }

    /// This name with `mark` before its extension, shortened if it would be too long.
    package func marked(_ mark: String) -> Path {
        let longestExtension = 8
        let dot = bytes.dropFirst().suffix(longestExtension).lastIndex(of: UInt8(ascii: ".")) ?? bytes.count
        return Path(bytes: bytes[..<dot]).fitted(before: Array(mark.utf8) + bytes[dot...])
    }

    /// This name, cut between characters if need be, and then `ending`.
    package func fitted(before ending: [UInt8], within room: Int = longestName) -> Path {
        var count = min(bytes.count, room - ending.count)
        while count > 0, count < bytes.count, UTF8.isContinuation(bytes[count]) { count -= 1 }
        return Path(bytes: bytes[..<count] + ending)
    }
}
