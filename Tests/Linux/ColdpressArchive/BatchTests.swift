import ColdpressArchive
import Foundation
import Testing

@Suite struct BatchTests {
    let box: Sandbox
    init() throws { box = try Sandbox() }

    private func url(_ path: Path) -> URL { URL(filePath: box[path].string) }

    private typealias Items = [(key: String, name: String, text: String?)]

    private func write(_ items: Items) async throws -> BatchReport {
        try await batch(items).write(protection: .unencrypted)
    }

    private func batch(_ items: Items) async throws -> Batch {
        var options = Batch.Options()
        options.sheets.selfCheck = false
        let items = items.map { key, name, text in
            Batch.Item(key: Array(key.utf8), path: Path(name)) {
                guard let text else { throw ColdpressError(.system, saying: "It cannot be loaded.") }
                return Document(text: text, title: key)
            }
        }
        return try await Batch(items, into: box["out"], options: options)
    }

    @Test func itemsAreKnownByTheirKeys() async throws {
        let first = try await write([("a", "same", "1"), ("b", "same", "2"), ("c", "../up", "3")])
        #expect(first.sets.map(\.file) == ["same.sheets.pdf", "same.2.sheets.pdf", "up.sheets.pdf"])

        let second = try await write([("c", "renamed", "3"), ("b", "same", nil), ("a", "same", "1")])
        #expect(second.sets.map(\.key) == ["a", "b", "c"])
        #expect(second.toPrint.map(\.file) == ["renamed.sheets.pdf"])
        #expect(second.replaced.map(\.setID) == [first.sets[2].setID])
        #expect(second.failures.map(\.name) == ["same"] && second.removed.isEmpty)
        #expect(try FileSystem.status(box["out/up.sheets.pdf"]) == nil)
    }

    @Test func listsComeAgainUntilAnAppHasGivenThem() async throws {
        let first = try await write([("a", "a", "old")])
        let batch = try await batch([("a", "a", "new")])
        await #expect(throws: CancellationError.self) {
            try await batch.write(protection: .unencrypted) { _ in
            } announce: { _ in
                throw CancellationError()
            }
        }
        for isGiven in [false, true] {
            let report = try await batch.write(protection: .unencrypted) { _ in
            } announce: { _ in
                isGiven
            }
            #expect(report.toPrint.count == 1 && report.isIndexNew)
            #expect(report.replaced.map(\.setID) == first.sets.map(\.setID))
        }
        let last = try await batch.write(protection: .unencrypted) { _ in }
        #expect(last.toPrint.isEmpty && last.replaced.isEmpty && !last.isIndexNew)
    }

    @Test func aDamagedStateIsRefused() async throws {
        _ = try await write([("a", "a", "1")])
        try box.write("coldpress batch state 1\nN", to: "out/.coldpress-batch/state")
        let error = await #expect(throws: ColdpressError.self) { try await write([("a", "a", "2")]) }
        #expect(error?.kind == .damaged)
    }

    @Test func anAppPacksAndUnpacksAFolder() throws {
        try box.write("text", to: "in/tree/sub/file")
        let document = try Document(packing: [url("in/tree")])
        #expect(document.kind == .folder && document.title == "tree")
        #expect(try document.write(into: url("out")).map(\.lastPathComponent) == ["tree"])
        #expect(try box.listing("out") == box.listing("in"))
    }
}
