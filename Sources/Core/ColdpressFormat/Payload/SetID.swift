/// The name of one backup, printed on each of its pages: the first eight bytes of its payload's SHA-256.
public struct SetID: Hashable, Comparable, Sendable, LosslessStringConvertible {
    package static let size = 8
    /// CA11-B4A7-E000-0001: the frames of the test sheet, which hold no payload.
    package static let testSheet = SetID(bytes: [0xCA, 0x11, 0xB4, 0xA7, 0xE0, 0x00, 0x00, 0x01])

    package let bytes: [UInt8]

    package init(bytes: some Collection<UInt8>) {
        precondition(bytes.count == Self.size)
        self.bytes = Array(bytes)
    }

    package init(of payload: [UInt8]) {
        self.init(bytes: sha256(payload).prefix(Self.size))
    }

    /// Takes an ID as it is printed, in either case, with or without dashes and spaces.
    public init?(_ description: String) {
        guard let bytes = [UInt8](hex: description.filter { $0 != "-" && $0 != " " }),
            bytes.count == Self.size
        else { return nil }
        self.bytes = bytes
    }

    /// The ID as it is printed: `7F3A-91C2-04BE-55D1`.
    public var description: String {
        bytes.chunks(of: 2).map { $0.hex.uppercased() }.joined(separator: "-")
    }

    /// Orders IDs as their descriptions sort.
    public static func < (left: SetID, right: SetID) -> Bool {
        left.bytes.lexicographicallyPrecedes(right.bytes)
    }
}
