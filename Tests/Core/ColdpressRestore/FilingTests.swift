import ColdpressLayout
import ColdpressRestore
import TestSupport
import Testing

/// The second edition of a binder of one document, whose set has been replaced.
@Suite struct FilingTests {
    private let old: CodeSet
    private let new: CodeSet
    private let first: BinderIndex
    private let record: Binder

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

    private static func index(of record: Binder, listing set: CodeSet) -> BinderIndex {
        record.index(title: nil, sets: [.init(number: 1, setID: set.setID, pageCount: 1, title: nil)])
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

    private func unseen(_ filing: Filing) -> (sets: [SetID], index: Bool)? {
        if case .waiting(let sets, let isIndexUnseen) = filing { (sets, isIndexUnseen) } else { nil }
    }

    @Test func theOldIndexAndTheOldSetGoOnceAllTheNewPagesRead() throws {
        guard case .onPaper(let oldIndex, let oldSets) = try filing(seeing: newIndex + texts(of: new)) else {
            Issue.record("The edition is not on paper")
            return
        }
        #expect(oldIndex == first.edition.number)
        #expect(oldSets.map(\.setID) == [old.setID] && oldSets.map(\.fate) == [.mayGo])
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
