/// Uncompressed frames in the YUV4MPEG2 format, of which the brightness alone is taken.
final class Y4MStream: Film {
    let sampleRate: Int? = nil
    private let spool: Spool
    private let size: PictureSize
    /// The bytes of each frame that follow its brightness.
    private let colourBytes: Int

    var isLive: Bool { spool.isPipe }

    init(_ spool: Spool) throws {
        self.spool = spool
        let words = try Self.takeLine(from: spool).split(separator: " ").dropFirst()
        func value(_ key: Character) -> String? {
            words.first { $0.first == key }.map { String($0.dropFirst()) }
        }
        size = try PictureSize(
            width: value("W").flatMap { Int($0) } ?? 0, height: value("H").flatMap { Int($0) } ?? 0,
            name: spool.name)
        let (halfWidth, halfHeight) = (
            size.width.dividedRoundingUp(by: 2), size.height.dividedRoundingUp(by: 2)
        )
        switch value("C") ?? "420" {
        case "mono": colourBytes = 0
        case "420", "420jpeg", "420mpeg2", "420paldv": colourBytes = 2 * halfWidth * halfHeight
        case "411": colourBytes = 2 * size.width.dividedRoundingUp(by: 4) * size.height
        case "422": colourBytes = 2 * halfWidth * size.height
        case "444": colourBytes = 2 * size.pixels
        default:
            throw UnreadKind.unusualY4M.refusal(of: spool.name)
        }
    }

    func hasFrame(within time: Duration) -> Bool { spool.hasInput(within: time) }

    func next() throws -> Result<Shot, ColdpressError>? {
        guard try !spool.peek(at: 0, count: 1).isEmpty else { return nil }
        guard try Self.takeLine(from: spool).hasPrefix("FRAME"),
            case let levels = try spool.take(size.pixels),
            levels.count == size.pixels
        else {
            throw ColdpressError.damaged(spool.name, format: "a video", reason: .damagedOrShort)
        }
        try spool.take(colourBytes)
        return .success(
            Shot(pixels: Pixels(image: GrayImage(width: size.width, height: size.height, pixels: levels))))
    }

    /// Empty if no line ends soon.
    private static func takeLine(from spool: Spool) throws -> String {
        let length = try spool.peek(at: 0, count: FileKind.headBytes).firstIndex(of: 0x0A) ?? 0
        return String(decoding: try spool.take(length + 1).dropLast(), as: UTF8.self)
    }
}
