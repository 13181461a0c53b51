// File names that are made up, and must fit a disk.
extension Path {
    /// The longest name that common file systems take, in bytes.
    static let longestName = 255

    /// One plain, visible file name that resembles `text`, with room for a suffix. Nil if nothing is left.
    package init?(fileNameFrom text: String, leavingRoomFor suffixBytes: Int) {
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

    /// This name with `mark` before its extension, shortened if it would be too long.
    package func marked(_ mark: String) -> Path {
        let longestExtension = 8
        let dot = bytes.dropFirst().suffix(longestExtension).lastIndex(of: UInt8(ascii: ".")) ?? bytes.count
        return Path(bytes: bytes[..<dot]).fitted(before: Array(mark.utf8) + bytes[dot...])
    }

    /// This name, cut between characters if need be, and then `ending`.
    func fitted(before ending: [UInt8]) -> Path {
        var count = min(bytes.count, Self.longestName - ending.count)
        while count > 0, count < bytes.count, UTF8.isContinuation(bytes[count]) { count -= 1 }
        return Path(bytes: bytes[..<count] + ending)
    }
}
