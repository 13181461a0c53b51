import ColdpressBinder
import TestSupport
import Testing

/// Files, a batch's folder and real paper, with an owner who does whatever the binder's rule says.
///
/// A content is a number, of which 0 is an empty file. Every run and every destruction is checked against the truth.
struct Household {
    struct Folder {
        var binder = Binder(name: [UInt8](repeating: 7, count: BinderIndex.Edition.batchSize))
        var copies: [Plan.Copy] = []
        var index: BinderIndex?
    }

    var files: [String: Int] = [:]
    var failing: Set<String> = []
    var folder = Folder()
    /// The pages in the binder, and the indexes among them.
    var paper: Set<SetID> = []
    var indexes: [BinderIndex] = []
    /// The pages that have gone in a way that the folder cannot know of, and since no audit has looked.
    var goneUnseen: Set<SetID> = []

    /// What each set holds, and the list of every run that had no failure.
    private(set) var truth: [SetID: (name: String, content: Int, number: Int)] = [:]
    private var completeLists: [Set<SetID>] = []
    /// What was last given for printing.
    private var lastPrinted: Set<SetID> = []

    var advice: Binder.Advice { folder.binder.advice() }

    /// The contents on paper, by name.
    func contents(of sets: Set<SetID>) -> [String: Int] {
        Dictionary(sets.compactMap { truth[$0] }.map { ($0.name, $0.content) }) { first, _ in first }
    }

    private func version(_ name: String, _ content: Int) -> Plan.Version {
        let hash = Array(String(content).utf8)
        return Plan.Version(document: Array(name.utf8), content: hash, form: hash, isBlank: content == 0)
    }

    mutating func run(forgetting forgotten: Set<String> = []) {
        let before = folder.binder.listed
        let readable = files.filter { !failing.contains($0.key) }.sorted { $0.key < $1.key }
        let plan = Plan(
            folder.binder, copies: folder.copies, documents: readable.map(version),
            isGone: { files[String(decoding: $0.version.document, as: UTF8.self)] == nil },
            forgotten: Set(forgotten.map { Array($0.utf8) }))
        var made: [Plan.Copy] = []
        for case ((let name, let content), .make(let number)) in zip(readable, plan.steps) {
            let setID = SetID(of: Array(String(truth.count).utf8))
            #expect(folder.copies.allSatisfy { $0.number != number || truth[$0.setID]?.name == name })
            truth[setID] = (name, content, number)
            made.append(
                Plan.Copy(
                    setID, number: number, of: version(name, content),
                    created: Timestamp(seconds: Int64(truth.count))))
        }
        let list = plan.list(with: made)
        let isComplete = readable.count == files.count
        folder.copies += made
        folder.binder.publish(list, isComplete: isComplete)
        folder.index = folder.binder.index(
            title: nil,
            sets: list.map { .init(number: $1, setID: $0, pageCount: 1, title: nil) }.sorted {
                $0.number < $1.number
            })
        if isComplete { completeLists.append(Set(list.keys)) }

        // Every file is listed, and no document has dropped out without its content or the owner's word.
        let now = contents(of: Set(list.keys))
        #expect(now.count == list.count)
        for (name, content) in readable where content != 0 { #expect(now[name] == content) }
        for (name, content) in contents(of: before) where content != 0 && !forgotten.contains(name) {
            #expect(now[name] ?? 0 != 0 || now.values.contains(content))
        }
    }

    /// The owner prints what is pending, and files its index in place of the old ones or, if careless, beside them.
    mutating func printPending(isCareless: Bool = false) {
        guard let index = folder.index else { return }
        lastPrinted = Set(advice.toPrint)
        folder.binder.handOut(advice.toPrint, asOffer: true)
        paper.formUnion(lastPrinted)
        goneUnseen.subtract(lastPrinted)
        indexes = (isCareless ? indexes : []) + [index]
    }

    mutating func giveWord() {
        #expect(Set(folder.binder.takeWord()).isSubset(of: paper.union(goneUnseen)))
    }

    mutating func checkNewPages() {
        var sighting = Binder.Sighting()
        sighting.good = lastPrinted.intersection(paper)
        sighting.indexes = indexes.suffix(1)
        folder.binder.take(sighting)
    }

    private var everything: Binder.Sighting {
        var sighting = Binder.Sighting()
        sighting.good = paper
        sighting.indexes = indexes
        sighting.isAudit = true
        return sighting
    }

    mutating func audit() {
        folder.binder.take(everything)
        goneUnseen = []
    }

    /// The owner audits the binder with nothing but its own pages, and destroys what that frees.
    mutating func auditOnPaperAlone() {
        guard let census = Census(indexes, found: paper.sorted()) else { return }
        let advice = census.advice(after: everything, keeping: [])
        for old in advice.mayGo { destroy(old.setID, excusing: []) }
    }

    mutating func destroyWhatMayGo() {
        for old in advice.mayGo where paper.contains(old.setID) {
            #expect(!folder.binder.listed.contains(old.setID))
            destroy(old.setID, excusing: goneUnseen)
        }
    }

    /// What remains must be all the sets of a run that had no failure, and came after one that listed this set.
    private mutating func destroy(_ setID: SetID, excusing excused: Set<SetID>) {
        paper.remove(setID)
        let first = completeLists.firstIndex { $0.contains(setID) } ?? 0
        #expect(
            completeLists[first...].contains { !$0.contains(setID) && $0.isSubset(of: paper.union(excused)) })
    }

    mutating func lose(_ setID: SetID) {
        paper.remove(setID)
        goneUnseen.insert(setID)
    }

    mutating func putBack(_ backup: Folder) {
        folder = backup
        goneUnseen = Set(truth.keys).subtracting(paper)
    }
}
