import ColdpressLayout
import ColdpressRestore
import TestSupport
import Testing

/// The second edition of a binder of one document, whose set has been replaced.
@Suite struct FilingTests {
    private let old: CodeSet
    private let new: CodeSet
    private let first: BinderIndex
    private var record: Binder

    init() throws {
        old = try codeSet(length: 900, on: CodeGrid(.safe))
        new = try codeSet(length: 901, on: CodeGrid(.safe))
        var earlier = Binder(name: Array(repeating: 1, count: BinderIndex.Edition.batchSize))
        earlier.publish([old.setID: 1], isComplete: true)
        first = Self.index(of: earlier, listing: old)
        var record = Binder(continuing: first)
        record.publish([new.setID: 1], isComplete: true)
        record.handOut([new.setID], asOffer: false)
        self.record = record
    }

    private static func index(of record: Binder, listing sets: CodeSet...) -> BinderIndex {
        record.index(
            title: nil,
            sets: zip(1..., sets).map { .init(number: $0, setID: $1.setID, pageCount: 1, title: nil) })
    }

    private func texts(of set: CodeSet) -> [String] { (0..<set.cut.allCodes).map(set.text(at:)) }

    private var newIndex: [String] {
        get throws { try sideCodes(of: Self.index(of: record, listing: new).payload()) }
    }

    /// What comes of a sharp picture of each of these codes.
    private func filing(seeing texts: [String], isOwnFile: Bool = false) throws -> Filing {
        var pile = PileState()
        for text in texts {
            var scan = try picture(ofCode: text)
            scan.isOwnFile = isOwnFile
            var finding = Finding.picture(scan)
            pile.add(&finding, runner: .plain)
        }
        pile.prove(runner: .plain)
        return Filing(of: record, seenIn: pile)
    }

    private func adviceIn(_ filing: Filing) -> Binder.Advice? {
        if case .onPaper(let advice) = filing { advice } else { nil }
    }

    private func unseen(_ filing: Filing) -> (sets: [SetID], index: Bool)? {
        if case .waiting(let sets, let isIndexUnseen) = filing { (sets, isIndexUnseen) } else { nil }
    }

    @Test func theOldIndexAndTheOldSetGoOnceAllTheNewPagesRead() throws {
        let advice = try #require(adviceIn(try filing(seeing: newIndex + texts(of: new))))
        #expect(advice.oldIndex == first.edition.number)
        #expect(advice.mayGo.map(\.setID) == [old.setID] && advice.toKeep.isEmpty)
    }

    @Test mutating func anOldSetStaysIfSomeFileHasNoSet() throws {
        record.publish([new.setID: 1], isComplete: false)
        let advice = try #require(adviceIn(try filing(seeing: newIndex + texts(of: new))))
        #expect(advice.mayGo.isEmpty && advice.toKeep.map(\.fate) == [.awaitsMend])
    }

    @Test mutating func aFirstEditionHasNothingToTakeOut() throws {
        record = Binder(name: first.edition.batch)
        record.publish([new.setID: 1], isComplete: true)
        let advice = try #require(adviceIn(try filing(seeing: newIndex + texts(of: new))))
        #expect(advice.oldIndex == nil && advice.oldSets.isEmpty)
    }

    /// The second edition's set may never have been printed, and then the first is the document's only paper.
    @Test mutating func aSetThatAnEarlierUpdateReplacedIsLeftToAnAudit() throws {
        let added = try codeSet(length: 902, on: CodeGrid(.safe))
        record = Binder(continuing: Self.index(of: record, listing: new))
        record.publish([new.setID: 1, added.setID: 2], isComplete: true)
        let third = try sideCodes(of: Self.index(of: record, listing: new, added).payload())
        let advice = try #require(adviceIn(try filing(seeing: third + texts(of: added) + texts(of: old))))
        #expect(advice.oldIndex == 2 && advice.oldSets.isEmpty)
    }

    @Test func nothingGoesWhileASetOrTheIndexIsUnseen() throws {
        #expect(try #require(unseen(filing(seeing: newIndex))) == ([new.setID], false))
        #expect(try #require(unseen(filing(seeing: texts(of: new)))) == ([], true))
        #expect(
            try #require(unseen(filing(seeing: sideCodes(of: first.payload()) + texts(of: new)))) == (
                [], true
            ))
    }

    @Test func theFileItselfIsNoPaper() throws {
        let filing = try filing(seeing: newIndex + texts(of: new), isOwnFile: true)
        #expect(try #require(unseen(filing)) == ([new.setID], true))
    }

    @Test func nothingGoesBesideASetOrAnIndexOfAnotherHistory() throws {
        let stranger = try codeSet(length: 902, on: CodeGrid(.safe))
        var rival = Binder(continuing: first)
        rival.publish([stranger.setID: 1], isComplete: true)
        for foreign in [
            texts(of: stranger), try sideCodes(of: Self.index(of: rival, listing: stranger).payload()),
        ] {
            let filing = try filing(seeing: newIndex + texts(of: new) + foreign)
            if case .conflict = filing { continue }
            Issue.record("No conflict, but \(filing)")
        }
    }
}
