import ColdpressRestore
import TestSupport
import Testing

private func id(_ byte: UInt8) -> SetID { SetID(of: [byte]) }

private func index(batch: UInt8 = 1, edition: Int = 1, _ sets: [UInt8], replaced: [UInt8] = []) -> BinderIndex
{
    BinderIndex(
        edition: .init(batch: Array(repeating: batch, count: 8), number: edition), title: "Papers",
        sets: sets.enumerated().map {
            .init(number: $0 + 1, setID: id($1), pageCount: 2, title: $0 == 0 ? nil : "é \($1)")
        },
        superseded: replaced.map { .init(setID: id($0), number: 1, isReplaced: true) })
}

/// An index whose content is these bytes.
private func read(_ content: [UInt8]) throws -> BinderIndex {
    try BinderIndex(
        Payload(sealing: Plaintext(Document(bytes: content, kind: .file, path: nil)), with: .unencrypted))
}

@Test func anIndexComesBackFromUntidyTextWithCodesLostAndIsNoSet() throws {
    var original = index([1, 2, 3], replaced: [9])
    original.previous = index([9]).mark
    original.isComplete = false
    let codes = try sideCodes(of: original.payload())
    var pile = PileState()
    _ = pile.add(
        text: codes.dropFirst(3).map { "QR-Code:\($0.lowercased())" }.joined(separator: "\n"), of: "")
    #expect(Audit(of: pile).failures.map(\.kind) == [.incomplete])
    pile.add(code: codes[0])
    #expect(Audit(of: pile).printed == [original])
    #expect(pile.sets.isEmpty && pile.strangers + pile.garbled == 0)
}

@Test func anIndexThatBreaksARuleIsRefused() throws {
    let twelve = [UInt8](repeating: 1, count: 12)
    let (edition, set) = (Field(0x81, twelve), Field(0x82, twelve + [0, 0, 0, 1]))
    #expect(
        try read(Field.bytes(of: [set, Field(0x70, [1]), Field(0x05, id(1).bytes), edition])).sets.count == 1)
    let damaged: [[UInt8]] = [
        Field.bytes(of: [set]), Field.bytes(of: [edition, edition]),
        Field.bytes(of: [edition, set, Field(0x03, twelve)]),
        Field.bytes(of: [edition, Field(0x82, twelve)]),
        Field.bytes(of: [edition, Field(0x04, twelve + [0])]),
        Field.bytes(of: [edition, Field(0x06, twelve)]), Field.bytes(of: [edition, Field(0x07, [0])]),
        Field.bytes(of: [Field(0x81, [UInt8](repeating: 0x80, count: 12))]), Field.bytes(of: [edition]) + [0],
        Field.bytes(of: [edition]).dropLast(),
    ]
    func failure(_ content: [UInt8]) -> ColdpressError.Kind? {
        #expect(throws: ColdpressError.self) { try read(content) }?.kind
    }
    #expect(damaged.map(failure) == damaged.map { _ in .damaged })
    #expect(failure(Field.bytes(of: [edition, Field(0xF0, [])])) == .unsupported)
}

@Test func theLatestEditionOfEachBatchCounts() throws {
    let indexes = [index(edition: 2, [2, 3], replaced: [1]), index([1, 4]), index(batch: 2, [5, 6])]
    for order in [indexes, indexes.reversed()] {
        let census = try #require(Census(order, found: [1, 2, 5, 7].map(id)))
        #expect(Set(census.absent.map(\.setID)) == [id(3), id(6)] && census.unlisted == [id(1), id(7)])
        #expect(census.superseded.map { [$0.setID, $0.successor?.setID] } == [[id(1), id(2)]])
    }
}

@Test func oneIndexSupersedesWhatAnotherLists() throws {
    let census = try #require(
        Census([index([1, 2]), index(batch: 2, [3], replaced: [1])], found: [id(2), id(3)]))
    #expect(census.absent.isEmpty && census.listed.map(\.setID) == [id(2), id(3)])
}

@Test func noOtherBinderRetiresWhatASealedIndexLists() throws {
    var sealed = index([1])
    let item = BinderContents.Item(
        path: "will", digest: sha256([]), isBlank: false, created: Timestamp(seconds: 0), isReduced: false)
    var contents = BinderContents()
    contents.items = [item]
    sealed.seal(
        contents, under: try FamilyKey(needed: 2, total: 2, label: .init(title: nil, holders: [], day: "")))
    let indexes = [sealed, index(batch: 2, [], replaced: [1])]
    #expect(try #require(Census(indexes, found: [id(1)])).superseded.isEmpty)
    #expect(try #require(Census(indexes, found: [])).absent.map(\.setID) == [id(1)])
}

@Test func anOldSetCanGoOnlyOnceTheWholeBinderIsSound() throws {
    let census = try #require(Census([index([2, 3], replaced: [1])], found: [1, 2, 3].map(id)))
    func free(in census: Census, given good: [UInt8]) -> [SetID] {
        var sighting = Binder.Sighting()
        sighting.good = Set(good.map(id))
        sighting.indexes = census.latest
        return census.advice(after: sighting, keeping: []).mayGo.map(\.setID)
    }
    #expect(free(in: census, given: [1, 2]).isEmpty && free(in: census, given: [1, 2, 3]) == [id(1)])
    let rivals = [index([1], replaced: [2]), index(batch: 2, [2], replaced: [1])]
    #expect(try free(in: #require(Census(rivals, found: [id(1), id(2)])), given: [1, 2]).isEmpty)
}

private func ownersPage() throws -> (key: FamilyKey, codes: [String]) {
    let key = try FamilyKey(needed: 2, total: 2, label: .init(title: nil, holders: [], day: "2031-04-09"))
    let file = try KeyFile(bytes: KeyFile.bytes(of: key, under: cheapKey()), subject: "It")
    return (key, try sideCodes(of: OwnersPage(file, of: key).payload(), as: .ownersPage))
}

private func sealed(_ index: BinderIndex, under key: FamilyKey) -> BinderIndex {
    var (index, contents) = (index, BinderContents())
    contents.items = index.sets.map {
        .init(path: Path(String($0.number)), digest: sha256([]), isBlank: true, created: contents.latest)
    }
    index.seal(contents, under: key)
    return index
}

@Test func aBinderGoesOnFromItsNewestIndexAndTheOwnersPageThatFitsIt() throws {
    let own = try ownersPage()
    var other = try ownersPage()
    while other.key.identifier == own.key.identifier { other = try ownersPage() }
    let (old, new) = (
        sealed(index([1]), under: own.key), sealed(index(edition: 2, [2], replaced: [1]), under: own.key)
    )
    var pile = PileState()
    _ = try pile.add(lines: other.codes + sideCodes(of: new.payload()) + sideCodes(of: old.payload()), of: "")
    #expect(try pile.indexToContinue() == new && pile.sets.isEmpty && pile.strangers + pile.garbled == 0)
    #expect(throws: ColdpressError.self) { try pile.ownersPage(fitting: new) }
    _ = pile.add(lines: own.codes.dropFirst(2).map { $0.lowercased() }, of: "")
    #expect(try pile.ownersPage(fitting: new)?.identifier == own.key.identifier)
}

@Test func noBinderGoesOnFromAnIndexThatAnythingElseInThePileContradicts() throws {
    let key = try ownersPage().key
    func codes(_ index: BinderIndex) throws -> [String] {
        try sideCodes(of: sealed(index, under: key).payload())
    }
    let unknownSet = try sideCodes(of: index([7]).payload()).map { $0.replacing("CPI1", with: "CP1") }
    let cases: [([String], ColdpressError.Kind)] = [
        ([unknownSet[0]], .conflict), (try codes(index([2])), .conflict),
        (try codes(index(batch: 2, [3])), .usage),
        (Array(try codes(index(edition: 2, [1])).prefix(1)), .incomplete),
        (try sideCodes(of: index(edition: 2, [1]).payload()), .usage),
    ]
    for (more, kind) in cases {
        var pile = PileState()
        _ = pile.add(lines: try codes(index([1])) + more, of: "")
        let error = #expect(throws: ColdpressError.self) { try pile.indexToContinue() }
        #expect(error?.kind == kind)
    }
}
