/// A payload as numbered lines that a person can type in: a header, then 30 bytes a line.
package enum TypedCopy {
    package static let mostLines = 150
    private static let lineBytes = 30
    /// The longest payload that has a typed copy.
    package static let mostBytes = mostLines * lineBytes

    /// How many lines, the header included, a payload of this many bytes takes.
    package static func lineCount(payloadLength: Int) -> Int {
        1 + payloadLength.dividedRoundingUp(by: lineBytes)
    }

    /// The header and the data lines, in groups. Empty for a payload of more than `mostBytes`.
    package static func lines(for payload: Payload) -> [String] {
        guard payload.bytes.count <= mostBytes else { return [] }
        let id = Base32.digits(of: payload.setID)
        let pieces = payload.bytes.chunks(of: lineBytes)
        let header = line(groups: [decimal(0)] + groups(of: id) + [decimal(pieces.count)], after: [])
        return [header]
            + zip(1..., pieces).map { line(groups: [decimal($0)] + groups(of: Base32.encode($1)), after: id) }
    }

    private static func line(groups: [[UInt8]], after hidden: [UInt8]) -> String {
        (groups + [Base32.check(closing: hidden + groups.joined())]).map(Base32.text).joined(separator: " ")
    }

    private static func groups(of digits: [UInt8]) -> [[UInt8]] {
        digits.chunks(of: 4).map(Array.init)
    }

    private static func decimal(_ number: Int) -> [UInt8] {
        [number / 100, number / 10 % 10, number % 10].map(UInt8.init)
    }
}
