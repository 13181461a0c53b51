import ColdpressPrint
import Foundation
import TestSupport
import Testing

struct OutputTests {
    @Test func aPNGHasOneBitAPixelAndStatesItsResolution() throws {
        let png = try Raster(.blank(.a4)).png()
        #expect(png[12..<26].hex == Array("IHDR".utf8).hex + "00001360" + "00001b68" + "0100")
        #expect(png[37..<50].hex == Array("pHYs".utf8).hex + "00005c46" + "00005c46" + "01")
    }

    @Test(arguments: ["Plain", "a) /Author (b", "back\\slash (", "家族"])
    func theMetadataHoldsTheTitleAsTextAndLittleElse(title: String) throws {
        let facts = try PDF([.blank(.a4)], title: title).facts
        let lines = facts.replacing("\u{2060}", with: "").split(separator: "\n")
        #expect(lines.contains { $0.hasPrefix("Title:") && $0.hasSuffix("  " + title) })
        #expect(!lines.contains { $0.hasPrefix("Author") || $0.hasPrefix("CreationDate") })
        #expect(facts.contains("(A4)"))
    }

    @Test func aHiddenTitleLeavesNoField() throws {
        #expect(try !PDF([.blank(.letter)], paper: .letter).facts.contains("Title"))
    }

    @Test func pagesAreWrittenAsTheyCome() throws {
        let grid = CodeGrid(.standard)
        let set = try SetPages(
            codeSet: codeSet(length: 15_000, on: grid), grid: grid,
            label: SetLabel(title: nil, key: .unencrypted),
            paper: .a4)
        let bytes = try PDFWriter(paper: .a4, title: nil).add(set.pages[0].draw(.pango))
        #expect(bytes.count > grid.codeCount * grid.shardLength)
    }

    @Test func manyThreadsDrawTheSamePixels() async throws {
        let grid = try CodeGrid(density: .auto, payloadLength: 400)
        let label = SetLabel(title: "Título 家族", note: "وصية", key: anyPassword)
        let page = try SetPages(
            codeSet: codeSet(length: 400, on: grid), grid: grid, label: label, paper: .letter
        ).pages[0]
        let alone = try Raster(page, dpi: 150).png()
        try await Parallel.stream(0..<16) { _ in
            try Raster(page, dpi: 150).png()
        } consume: {
            #expect($0 == alone)
        }
    }
}
