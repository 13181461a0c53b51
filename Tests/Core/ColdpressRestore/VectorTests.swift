import ColdpressRestore
import Foundation
import TestSupport
import Testing

/// A file of Tests/Vectors. Its README has the meaning of the fields.
private struct Vector: Decodable {
    struct Facts: Decodable, Equatable {
        let kind: String
        let title: String
        let path: String?
        let mode: UInt16?
        let modified: [Int64]?
        let created: [Int64]?
        let length: Int
        let sha256: String
    }

    let text: [String]
    let password: String?
    let shares: [String]?
    let unencrypted: Bool?
    let ageKey: [UInt8]?
    let document: Facts?
    let failure: String?

    /// Answers the opener as a front end does that has nobody to ask.
    func restore() throws -> Document {
        var (pile, trust) = (PileState(), Trust())
        for text in (shares ?? []) + [text.joined(separator: "\n")] {
            _ = pile.add(text: text, of: "the text")
        }
        trust.passwords = password.map { [Password($0)] } ?? []
        (trust.keySheets, trust.unencrypted) = (.given, unencrypted == true ? .given : .refused)
        trust.ageLocks = ageKey == nil ? .refused : .given
        var opener = Opener(trust, pile: pile)
        while true {
            switch try opener.next(for: pile.proof(of: pile.choose(nil)).payload) {
            case .opened(let document): return document
            case .derive(let derivation, let password, let salt):
                opener.take(try derivation.key(from: password, salt: salt))
            case .unwrap: opener.take(ageKey: ageKey.flatMap { Key(SecretBytes(copying: $0)) })
            case .askPassword where password != nil: opener.take(nil)
            case .askPassword, .askConsent: throw ColdpressError(.usage, saying: "Nobody can be asked.")
            }
        }
    }
}

private let folder = Path(#filePath).parent.parent.parent / "Vectors"

@Test(arguments: ["accept", "reject"])
func everyVectorHasItsOutcome(kind: String) throws {
    let names = try FileSystem.names(in: folder / Path(kind))
    #expect(names.count > 50)
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    for name in names {
        let bytes = try #require(try File(folder / Path(kind) / name).readAll(limit: 1 << 20))
        let vector = try decoder.decode(Vector.self, from: Data(bytes))
        guard let expected = vector.document else {
            #expect(failure(of: vector.restore)?.description == vector.failure, "\(name)")
            continue
        }
        let document = try vector.restore()
        let times = [document.modifiedAt, document.createdAt].map {
            $0.map { [$0.seconds, Int64($0.nanoseconds)] }
        }
        let facts = Vector.Facts(
            kind: document.kind.description, title: document.title, path: document.name, mode: document.mode,
            modified: times[0], created: times[1], length: document.bytes.count,
            sha256: sha256(document.bytes).hex)
        #expect(facts == expected, "\(name)")
    }
}
