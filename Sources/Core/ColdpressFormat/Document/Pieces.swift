/// Bytes in pieces. Some may be held deflated, so that a large content need never be whole in memory.
package struct Pieces: Sendable, Sequence {
    /// A piece is deflated if it has fewer `bytes` than its `length`.
    private var held: [(bytes: [UInt8], length: Int)]

    package init(_ pieces: [[UInt8]] = []) { held = pieces.map { ($0, $0.count) } }

    /// How many bytes there are.
    package var length: Int { held.reduce(0) { $0 + $1.length } }

    /// All the bytes. A single plain piece is not copied.
    package var whole: [UInt8] { held.count == 1 ? plain(0) : joined(withRoomFor: length) }

    func joined(withRoomFor count: Int) -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(count)
        for piece in self { bytes += piece }
        return bytes
    }

    /// With `deflating`, the piece is held so if that halves it and is seen to give it back.
    package mutating func append(_ piece: [UInt8], deflating: Bool = false) {
        var packed: [UInt8] = []
        let shrinks =
            deflating && Deflate.compress([piece], quickly: true) { packed += $0 }
            && packed.count < piece.count / 2
            && Deflate.decompress(packed[...], length: piece.count) == piece
        held.append((shrinks ? packed : piece, piece.count))
    }

    package func after(_ start: [UInt8]) -> Pieces {
        var all = Pieces([start])
        all.held += held
        return all
    }

    package func makeIterator() -> some IteratorProtocol<[UInt8]> {
        held.indices.lazy.map(plain).makeIterator()
    }

    private func plain(_ index: Int) -> [UInt8] {
        let (bytes, length) = held[index]
        return bytes.count == length ? bytes : Deflate.decompress(bytes[...], length: length)!
    }
}
