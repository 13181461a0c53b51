import ColdpressLayout
import TestSupport
import Testing

@testable import ColdpressRestore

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

    private func texts(of index: BinderIndex) throws -> [String] {
        let payload = try index.payload()
        let data = payload.bytes.count.dividedRoundingUp(by: 24)
        let cut = try Cut(
            dataCodes: data, allCodes: data + 2, stripes: 1, rows: 1, columns: 3, shardLength: 24)
        return (0..<cut.allCodes).map { SideCode.index.text(of: CodeSet(payload, cut: cut).frame(at: $0)) }
    }

    private var newIndex: [String] { get throws { try texts(of: Self.index(of: record, listing: new)) } }

    /// What comes of one sharp picture of these codes.
    private func filing(seeing texts: [String], isOwnFile: Bool = false) -> Filing {
        let corners = [Point(x: 0, y: 0), Point(x: 9, y: 0), Point(x: 9, y: 9), Point(x: 0, y: 9)]
        let codes = texts.map { FoundCode(bytes: Array($0.utf8), corners: corners, version: 1, strain: 0) }
        var scan = PictureScan(source: "photo", page: nil, width: 9, height: 9, codes: codes, unread: [])
        scan.isOwnFile = isOwnFile
        var finding = Finding.picture(scan)
        var pile = PileState()
        pile.add(&finding, runner: .plain)
        pile.prove(runner: .plain)
        return Filing(of: record, seenIn: pile)
    }

    private func unseen(_ filing: Filing) -> (sets: [SetID], index: Bool)? {
        if case .waiting(let sets, let isIndexUnseen) = filing { (sets, isIndexUnseen) } else { nil }
    }

    @Test func theOldIndexAndTheOldSetGoOnceAllTheNewPagesRead() throws {
        guard case .onPaper(let oldIndex, let oldSets) = filing(seeing: try newIndex + texts(of: new)) else {
            Issue.record("The edition is not on paper")
            return
        }
        #expect(oldIndex == first.edition.number)
        #expect(oldSets.map(\.setID) == [old.setID] && oldSets.map(\.fate) == [.mayGo])
    }

    @Test func nothingGoesWhileASetOrTheIndexIsUnseen() throws {
        #expect(try #require(unseen(filing(seeing: newIndex))) == ([new.setID], false))
        #expect(try #require(unseen(filing(seeing: texts(of: new)))) == ([], true))
        #expect(try #require(unseen(filing(seeing: texts(of: first) + texts(of: new)))) == ([], true))
    }

    @Test func theFileItselfIsNoPaper() throws {
        let filing = filing(seeing: try newIndex + texts(of: new), isOwnFile: true)
        #expect(try #require(unseen(filing)) == ([new.setID], true))
    }

    @Test func nothingGoesBesideASetOrAnIndexOfAnotherHistory() throws {
        let stranger = try codeSet(length: 902, on: CodeGrid(.safe))
        var rival = Binder(continuing: first)
        rival.publish([stranger.setID: 1], isComplete: true)
        for foreign in [texts(of: stranger), try texts(of: Self.index(of: rival, listing: stranger))] {
            let filing = filing(seeing: try newIndex + texts(of: new) + foreign)
            if case .conflict = filing { continue }
            Issue.record("No conflict, but \(filing)")
        }
    }
}
