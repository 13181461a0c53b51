import ColdpressFormat
import TestSupport

/// The rows, columns and shard length of each density.
let grids = [(5, 4, 521), (6, 5, 815), (6, 5, 1487), (9, 7, 1669)]

func seal(_ bytes: [UInt8], with key: SealingKey = .unencrypted) throws -> Payload {
    Payload(sealing: try Plaintext(Document(bytes: bytes, kind: .file, path: "file")), with: key)
}

/// A set with short shards, to keep tests quick. Parity does not care about their length.
func makeSet(
    bytes count: Int, rows: Int = 6, columns: Int = 5, shardLength: Int = 17, redundancy: Redundancy? = nil,
    using random: inout Seeded
) throws -> CodeSet {
    let payload = try seal(random.bytes(count))
    let cut = try (redundancy ?? Redundancy()).cut(
        payloadLength: payload.bytes.count, rows: rows, columns: columns, shardLength: shardLength)
    return CodeSet(payload, cut: cut)
}

func assemble(_ frames: [Frame]) -> Assembly {
    frames.dropFirst().reduce(into: Assembly(frames[0])) { $0.add($1) }
}

extension CodeSet {
    func frames(where isKept: (Int) -> Bool = { _ in true }) -> [Frame] {
        (0..<cut.allCodes).filter(isKept).map(frame(at:))
    }

    func isRestored(from frames: [Frame]) throws -> Bool {
        let assembly = assemble(frames)
        return try assembly.isComplete && assembly.prove().codeSet()?.shards == shards
    }
}

extension CodeSet {
    var shards: [[UInt8]] { (0..<cut.allCodes).map { frame(at: $0).shard } }
}
