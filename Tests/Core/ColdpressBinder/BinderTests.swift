import ColdpressBinder
import TestSupport
import Testing

/// The rule, case by case. Each begins with a deed and a will on paper.
@Suite struct BinderTests {
    private var home = Household()
    private let will: SetID

    init() throws {
        home.files = ["deed": 1, "will": 2]
        home.run()
        home.printPending()
        home.audit()
        will = try #require(home.truth.first { $0.value.name == "will" }).key
    }

    private var fates: [Binder.Fate] { home.advice.oldSets.map(\.fate) }

    private mutating func catchUp(forgetting forgotten: Set<String> = []) {
        home.run(forgetting: forgotten)
        home.printPending()
        home.checkNewPages()
    }

    @Test mutating func anOldSetGoesOnlyOnceTheWholeEditionIsOnPaper() {
        home.files = ["deed": 3, "will": 4]
        home.run()
        home.printPending()
        var sighting = Binder.Sighting()
        sighting.good = home.folder.binder.listed
        home.folder.binder.take(sighting)
        #expect(fates == [.awaitsPaper, .awaitsPaper] && home.advice.isIndexPending)
        home.checkNewPages()
        #expect(fates == [.mayGo, .mayGo] && home.advice.oldSets.allSatisfy { $0.successor != nil })
    }

    @Test mutating func anEditionThatWasPrintedBeforeTheNextChangeStillFreesOlderSets() {
        home.files["will"] = 3
        home.run()
        home.printPending()
        home.files["will"] = 4
        home.run()
        home.giveWord()
        #expect(home.advice.mayGo.map(\.setID) == [will] && fates == [.mayGo, .awaitsPaper])
        #expect(home.advice.toPrint.count == 1)
    }

    @Test(arguments: [false, true]) mutating func aWordCoversWhatLeftTheDiskAndNothingMadeSince(wasLost: Bool)
    {
        if wasLost {
            home.lose(will)
            home.audit()
        } else {
            home.files["will"] = 3
            home.run()
        }
        let given = home.advice.toPrint
        home.folder.binder.handOut(given, asOffer: false)
        home.files["deed"] = 4
        home.run()
        #expect(given.count == 1 && home.folder.binder.takeWord() == given)
        #expect(home.advice.toPrint.count == 1 && home.advice.isIndexPending)
    }

    @Test(arguments: [nil, 0]) mutating func aVanishedOrEmptiedFileKeepsItsSetUntilTheOwnersWord(
        content: Int?
    ) {
        home.files["will"] = content
        catchUp()
        #expect(home.folder.binder.listed.contains(will) && fates == [])
        catchUp(forgetting: ["will"])
        #expect(home.advice.mayGo.map(\.setID) == [will])
    }

    @Test mutating func aFileThatWasEmptyBeforeDoesNotGetItsEmptySetBack() {
        for content in [0, 5, 0] {
            home.files["notes"] = content
            home.run()
        }
        #expect(home.contents(of: home.folder.binder.listed)["notes"] == 5)
    }

    @Test mutating func aRenamedOrRotatedFileNeedsNoWord() {
        home.files = ["deed.pdf": 1, "will": 3, "will.old": 2]
        home.run()
        #expect(fates == [.awaitsPaper, .awaitsPaper])
        catchUp()
        #expect(fates == [.mayGo, .mayGo])
    }

    @Test mutating func aCopyThatWasThereAlreadyIsNoNewName() {
        home.files["copy"] = 2
        catchUp()
        home.files["will"] = nil
        catchUp()
        #expect(home.folder.binder.listed.contains(will))
    }

    @Test mutating func nothingGoesWhileAFileFails() {
        home.files = ["deed": 1, "will": 3, "will.old": 2]
        home.failing = ["will.old"]
        catchUp()
        #expect(fates == [.awaitsMend])
        home.auditOnPaperAlone()
        #expect(home.paper.contains(will))
        home.files["will.old"] = nil
        home.run()
        #expect(fates == [.mayGo] && !home.advice.isIndexPending)
    }

    @Test mutating func aFileThatIsChangedBackHasItsPrintedSetAgain() {
        home.files["will"] = 3
        home.run()
        home.files["will"] = 2
        home.run()
        #expect(home.folder.binder.listed.contains(will) && home.advice.toPrint == [] && fates == [])
    }

    @Test mutating func noSetComesBackBehindALaterOneThatMayBeOnPaper() {
        home.files["will"] = 3
        home.run()
        home.printPending()
        home.files["will"] = 2
        home.run()
        #expect(!home.folder.binder.listed.contains(will) && home.advice.toPrint.count == 1)
    }

    @Test mutating func aSetThatMayHaveBeenDestroyedComesBackAsPending() {
        home.files["will"] = nil
        home.run(forgetting: ["will"])
        home.printPending()
        home.files["will"] = 2
        home.run()
        #expect(home.advice.toPrint == [will])
    }

    @Test mutating func whatAnAuditMissesIsPendingAgainAndFreesNothing() throws {
        home.files["will"] = 3
        catchUp()
        let new = try #require(home.advice.mayGo.first?.successor)
        home.lose(new)
        home.audit()
        #expect(home.advice.toPrint == [new] && fates == [.awaitsPaper])
    }

    @Test mutating func anOldSetIsListedUntilAWholeAuditNoLongerSeesIt() {
        home.files["will"] = 3
        catchUp()
        home.audit()
        #expect(fates == [.mayGo])
        home.destroyWhatMayGo()
        home.checkNewPages()
        #expect(fates == [.mayGo])
        home.audit()
        #expect(fates == [])
    }

    @Test mutating func aFalseIndexOfTheLastEditionLeavesTheRecordReadable() {
        var sighting = Binder.Sighting()
        let edition = BinderIndex.Edition(batch: home.folder.binder.name, number: Int(Int32.max))
        sighting.indexes = [BinderIndex(edition: edition, title: nil, sets: [], superseded: [])]
        home.folder.binder.take(sighting)
        home.run()
        #expect(Binder(bytes: home.folder.binder.bytes) == home.folder.binder)
    }

    @Test(arguments: 1...4) mutating func aFolderFromAnOldCopyIsNoticed(editionsSince: Int) throws {
        let backup = home.folder
        for content in 0..<editionsSince {
            home.files["will"] = 10 + content
            catchUp()
        }
        home.putBack(backup)
        home.files["will"] = 20
        home.run()
        home.printPending(isCareless: true)
        #expect(try #require(Census(home.indexes, found: [])).rivals.count == 1)
        home.audit()
        #expect(home.advice.mayGo.isEmpty && home.advice.isIndexPending)
        catchUp()
        #expect(
            home.folder.index?.edition.number == editionsSince + 2 && home.advice.mayGo.map(\.setID) == [will]
        )
    }

    @Test mutating func aReleasedIndexFreesNoSetOfAVanishedFile() throws {
        home.files["will"] = nil
        catchUp(forgetting: ["will"])
        var released = home
        released.indexes[0].previous = nil
        released.auditOnPaperAlone()
        home.auditOnPaperAlone()
        #expect(released.paper.contains(will) && !home.paper.contains(will))
    }

    @Test func aDamagedRecordIsRefused() {
        let bytes = home.folder.binder.bytes
        for position in bytes.indices {
            var damaged = bytes
            damaged[position] ^= 1
            #expect(Binder(bytes: damaged) == nil && Binder(bytes: Array(bytes[..<position])) == nil)
        }
    }
}

@Test(arguments: 0..<4) func noHistoryLeavesAWantedDocumentWithoutPaper(quarter: Int) {
    let names = ["a", "b", "c", "d"]
    for seed in 2500 * quarter..<2500 * (quarter + 1) {
        var random = Seeded(seed)
        var home = Household()
        var backup = home.folder
        for _ in 0..<40 {
            let name = names[Int.random(in: names.indices, using: &random)]
            let other = names[Int.random(in: names.indices, using: &random)]
            switch Int.random(in: 0..<24, using: &random) {
            case 0...4: home.files[name] = .random(in: 0...6, using: &random)
            case 5: home.files[name] = nil
            case 6, 7: home.files[other] = home.files.removeValue(forKey: name)
            case 8: home.failing = home.failing.isEmpty ? [name] : []
            case 9...11: home.run()
            case 12: home.run(forgetting: [name])
            case 13, 14:
                home.run()
                home.printPending(isCareless: other == "a")
            case 15:
                home.printPending()
                home.giveWord()
            case 16, 17: home.checkNewPages()
            case 18: home.audit()
            case 19: home.auditOnPaperAlone()
            case 20: home.paper.sorted().randomElement(using: &random).map { home.lose($0) }
            case 21: backup = home.folder
            case 22 where other == "a": home.putBack(backup)
            default: break
            }
            if Int.random(in: 0..<3, using: &random) > 0 { home.destroyWhatMayGo() }
        }
        #expect(Binder(bytes: home.folder.binder.bytes) == home.folder.binder, "seed \(seed)")

        // An audit, one printing and another audit always bring the paper up to date.
        home.failing = []
        home.audit()
        home.run(forgetting: Set(names))
        home.printPending()
        home.audit()
        home.destroyWhatMayGo()
        home.audit()
        let advice = home.advice
        #expect(advice.toPrint.isEmpty && !advice.isIndexPending && advice.oldSets.isEmpty, "seed \(seed)")
        #expect(
            home.contents(of: home.paper.intersection(home.folder.binder.listed)) == home.files,
            "seed \(seed)")
    }
}
