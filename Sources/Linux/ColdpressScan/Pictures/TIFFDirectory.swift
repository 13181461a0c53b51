/// One directory of a classic TIFF file, read without libtiff, which refuses those of many raw photos.
struct TIFFDirectory {
    private static let (kindTag, colourTag, childrenTag, filterPatternTag, dngTag) = (
        254, 262, 330, 33422, 50706
    )
    /// The colour spaces of a sensor's own values: behind a colour filter, or interpolated and still linear.
    private static let sensorColours = [32803, 34892]
    private static let entryBytes = 12
    /// More than any camera or scanner writes.
    private static let mostChildren = 16

    let offset: Int
    private let file: SourceBytes
    private let isBigEndian: Bool
    /// By tag: how many values there are, and the only one or else where they are.
    private var fields: [Int: (count: Int, value: Int)] = [:]

    /// The first directory. Nil for BigTIFF, which no camera writes.
    static func first(in file: SourceBytes) throws -> TIFFDirectory? {
        let head = try file.read(at: 0, count: 8)
        let isBigEndian = head.first == UInt8(ascii: "M")
        guard head.integer(at: 2, bytes: 2, bigEndian: isBigEndian) == 42,
            let offset = head.integer(at: 4, bytes: 4, bigEndian: isBigEndian)
        else { return nil }
        return try TIFFDirectory(file, at: offset, isBigEndian: isBigEndian)
    }

    private init(_ file: SourceBytes, at offset: Int, isBigEndian: Bool) throws {
        (self.file, self.offset, self.isBigEndian) = (file, offset, isBigEndian)
        let count = try file.read(at: offset, count: 2).integer(at: 0, bytes: 2, bigEndian: isBigEndian) ?? 0
        let entries = try file.read(at: offset + 2, count: count * Self.entryBytes)
        for start in stride(from: 0, through: entries.count - Self.entryBytes, by: Self.entryBytes) {
            func integer(_ at: Int, _ bytes: Int) -> Int {
                entries.integer(at: start + at, bytes: bytes, bigEndian: isBigEndian) ?? 0
            }
            let isShort = integer(2, 2) == 3
            fields[integer(0, 2)] = (integer(4, 4), integer(8, isShort ? 2 : 4))
        }
    }

    var isThumbnail: Bool { (fields[Self.kindTag]?.value ?? 0) & 1 != 0 }

    /// Whether it, or a directory under it, holds a sensor's values and no finished picture.
    func isRawPhoto() throws -> Bool {
        try ([self] + children()).contains { directory in
            directory.fields[Self.dngTag] != nil || directory.fields[Self.filterPatternTag] != nil
                || Self.sensorColours.contains(directory.fields[Self.colourTag]?.value ?? 0)
        }
    }

    /// The directories that hang under it, outside the chain of pages.
    func children() throws -> [TIFFDirectory] {
        guard let (count, value) = fields[Self.childrenTag] else { return [] }
        let list = try file.read(at: value, count: 4 * min(count, Self.mostChildren))
        let offsets = stride(from: 0, to: list.count, by: 4).compactMap {
            list.integer(at: $0, bytes: 4, bigEndian: isBigEndian)
        }
        return try (count == 1 ? [value] : offsets).map {
            try TIFFDirectory(file, at: $0, isBigEndian: isBigEndian)
        }
    }
}
