import ColdpressRestore
import Testing

private let password = Opening.password(number: 1)
private let given = Opening.keySheets(key: [1], isGiven: true)
private let found = Opening.keySheets(key: [2], isGiven: false)
private let alsoFound = Opening.keySheets(key: [3], isGiven: false)

/// The positions of the sets that lose their names.
private func disputed(_ sets: (path: Path, opening: Opening)...) -> [Int] {
    let ids = sets.indices.map { SetID(of: [UInt8($0)]) }
    let claims = zip(ids, sets).map { Clash.Claim($0, opening: $1.opening, paths: [$1.path]) }
    let losers = Clash.all(among: claims).flatMap(\.disputed)
    return ids.indices.filter { losers.contains(ids[$0]) }
}

@Test func setsOfOneSecretAreVersionsAndNotRivals() {
    #expect(disputed(("will", password), ("will", password)) == [])
    #expect(disputed(("will", found), ("will", found)) == [])
    #expect(disputed(("papers/will", found), ("papers/deed", alsoFound)) == [])
}

@Test func theNameGoesToTheSecretThatProvesMost() {
    #expect(disputed(("will", found), ("will", given), ("will", given)) == [0])
    #expect(disputed(("will", password), ("will", .identity), ("will", .unencrypted)) == [1, 2])
    #expect(disputed(("will", .identity), ("will", found)) == [1])
}

@Test func inATieNobodyGetsTheName() {
    #expect(disputed(("will", found), ("will", alsoFound), ("deed", found)) == [0, 1])
    #expect(disputed(("will", found), ("will", .unencrypted)) == [0, 1])
    #expect(disputed(("will", password), ("will", .password(number: 2)), ("will", found)) == [0, 1, 2])
}

@Test func lookalikesAndFoldersClashToo() {
    #expect(disputed(("will.txt", given), ("Will.TXT", found)) == [1])
    #expect(disputed(("papers/2031/will", given), ("papers", found)) == [1])
    #expect(disputed(("papers", given), ("papers/will", found)) == [1])
}
