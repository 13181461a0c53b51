/// The start of a Netpbm file: PBM, PGM or PPM.
package struct PNMHeader: Sendable {
    package let isPlain: Bool
    package let isBilevel: Bool
    package let channels: Int
    package let width: Int
    package let height: Int
    package let maximum: Int
    /// The offset of the first pixel.
    package let start: Int

    package init?(_ head: [UInt8]) {
        guard head.count > 2, head[0] == UInt8(ascii: "P"), (0x31...0x36).contains(head[1]),
            head[2] <= 0x20
        else { return nil }
        let kind = Int(head[1] - 0x30)
        (isPlain, isBilevel, channels) = (kind <= 3, kind % 3 == 1, kind % 3 == 0 ? 3 : 1)
        var numbers = PNMNumbers(chunk: head, position: 2)
        guard let width = numbers.next(), let height = numbers.next(),
            let maximum = isBilevel ? 1 : numbers.next(), (1...0xFFFF).contains(maximum)
        else { return nil }
        (self.width, self.height, self.maximum, start) = (width, height, maximum, numbers.position)
    }
}

/// Decimal numbers between white space and comments. Each takes the byte after it too.
package struct PNMNumbers {
    /// One more digit must not overflow.
    private static let largest = Int.max / 16

    private var chunk: [UInt8]
    fileprivate private(set) var position: Int
    private let refill: () -> [UInt8]

    /// `refill` gives the bytes that follow `chunk`, and none at the end.
    package init(chunk: [UInt8] = [], position: Int = 0, refill: @escaping () -> [UInt8] = { [] }) {
        (self.chunk, self.position, self.refill) = (chunk, position, refill)
    }

    /// Nil at the end, or at anything else. Plain PBM needs no space between its `singleDigits`.
    package mutating func next(singleDigits: Bool = false) -> Int? {
        var value: Int?
        var isInComment = false
        while let byte = nextByte() {
            if isInComment || (byte == UInt8(ascii: "#") && value == nil) {
                isInComment = byte != 0x0A && byte != 0x0D
            } else if (0x30...0x39).contains(byte) {
                value = min(Self.largest, (value ?? 0) * 10 + Int(byte - 0x30))
                if singleDigits { break }
            } else if byte > 0x20 {
                return nil
            } else if value != nil {
                break
            }
        }
        return value
    }

    private mutating func nextByte() -> UInt8? {
        if position == chunk.count { (chunk, position) = (refill(), 0) }
        guard position < chunk.count else { return nil }
        position += 1
        return chunk[position - 1]
    }
}
