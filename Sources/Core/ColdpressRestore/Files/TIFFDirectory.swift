private let kindTag = 254
private let colourTag = 262
private let orientationTag = 274
private let childrenTag = 330
private let filterPatternTag = 33422
private let dngTag = 50706
/// The colour spaces of a sensor's own values: behind a colour filter, or interpolated and still linear.
private let sensorColours = [32803, 34892]
private let entryBytes = 12
/// More than any camera or scanner writes.
private let mostChildren = 16

/// One directory of a classic TIFF file, read without libtiff, which refuses those of many raw photos.
package struct TIFFDirectory<File: Peekable> {
    package let offset: Int
    private let file: File
    private let isBigEndian: Bool
    /// By tag: how many values there are, and the only one or else where they are.
    private var fields: [Int: (count: Int, value: Int)] = [:]

    /// The first directory. Nil for BigTIFF, which no camera writes.
    package static func first(in file: File) throws(File.Failure) -> TIFFDirectory? {
        let head = try file.peek(at: 0, count: 8)
        let isBigEndian = head.first == UInt8(ascii: "M")
        guard head.integer(at: 2, bytes: 2, bigEndian: isBigEndian) == 42,
            let offset = head.integer(at: 4, bytes: 4, bigEndian: isBigEndian)
        else { return nil }
        return try TIFFDirectory(file, at: offset, isBigEndian: isBigEndian)
    }

    private init(_ file: File, at offset: Int, isBigEndian: Bool) throws(File.Failure) {
        (self.file, self.offset, self.isBigEndian) = (file, offset, isBigEndian)
        let count = try file.peek(at: offset, count: 2).integer(at: 0, bytes: 2, bigEndian: isBigEndian) ?? 0
        let entries = try count == 0 ? [] : file.peek(at: offset + 2, count: count * entryBytes)
        for start in stride(from: 0, through: entries.count - entryBytes, by: entryBytes) {
            func integer(_ at: Int, _ bytes: Int) -> Int {
                entries.integer(at: start + at, bytes: bytes, bigEndian: isBigEndian) ?? 0
            }
            let isShort = integer(2, 2) == 3
            fields[integer(0, 2)] = (integer(4, 4), integer(8, isShort ? 2 : 4))
        }
    }

    var orientation: Int? { fields[orientationTag]?.value }
    package var isThumbnail: Bool { (fields[kindTag]?.value ?? 0) & 1 != 0 }

    /// Whether it, or a directory under it, holds a sensor's values and no finished picture.
    package func isRawPhoto() throws(File.Failure) -> Bool {
        try ([self] + children()).contains { directory in
            directory.fields[dngTag] != nil || directory.fields[filterPatternTag] != nil
                || sensorColours.contains(directory.fields[colourTag]?.value ?? 0)
        }
    }

    /// The directories that hang under it, outside the chain of pages.
    package func children() throws(File.Failure) -> [TIFFDirectory] {
        guard let (count, value) = fields[childrenTag] else { return [] }
        let list = try file.peek(at: value, count: 4 * min(count, mostChildren))
        let offsets = stride(from: 0, to: list.count, by: 4).compactMap {
            list.integer(at: $0, bytes: 4, bigEndian: isBigEndian)
        }
        return try (count == 1 ? [value] : offsets).map { offset throws(File.Failure) in
            try TIFFDirectory(file, at: offset, isBigEndian: isBigEndian)
        }
    }
}
