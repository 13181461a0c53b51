import ColdpressRestore
import Testing

@Suite struct JPEGLayoutTests {
    /// The start of a picture, and the frame header of one that is 16 pixels square.
    private let head: [UInt8] = [0xFF, 0xD8, 0xFF, 0xC0, 0, 11, 8, 0, 16, 0, 16, 1, 1, 0x11, 0]

    /// Coded data is searched in stretches, and fetched in pieces. A marker may straddle either.
    @Test(arguments: [0, 1, 2, 511, 512, 513, 514, 65_535, 65_536, 65_537])
    func theEndIsFoundAfterAnyLengthOfData(length: Int) {
        // A stuffed zero, the first and last restart markers, a code that is no marker, and a fill byte.
        let decoys: [UInt8] = [0xFF, 0x00, 0xFF, 0xD0, 0xFF, 0xD7, 0xFF, 0xBF, 0xD9, 0xFF]
        let file = head + (0..<length).map { decoys[$0 % decoys.count] } + [0xFF, 0xD9, 0, 0]
        let layout = JPEGLayout(file, limit: file.count)
        #expect(layout.isClosed && layout.end == file.count - 2)
    }

    @Test func onlyTheDetailsOfSureColourAreDropped() {
        func scan(of component: UInt8, from first: UInt8) -> [UInt8] {
            [0xFF, 0xDA, 0, 8, 1, component, 0, first, first, 0, 0x55, 0xFF, 0, 0xFF, 0xD0, 0x55]
        }
        func file(_ names: [UInt8], _ scans: [UInt8]) -> [UInt8] {
            let frame: [UInt8] = [0xFF, 0xD8, 0xFF, 0xC2, 0, 17, 8, 0, 16, 0, 16, 3]
            return frame + names.flatMap { [$0, 0x11, 0] } + scans + [0xFF, 0xD9]
        }
        func grey(_ file: [UInt8]) -> [UInt8] {
            var bytes = file
            JPEGLayout(file, limit: file.count).dropColour(in: &bytes)
            return bytes
        }
        let needed = scan(of: 2, from: 0) + scan(of: 1, from: 1)
        let all = scan(of: 3, from: 1) + needed + scan(of: 2, from: 1)
        #expect(grey(file([1, 2, 3], all)) == file([1, 2, 3], needed))
        let adobe: [UInt8] = [0xFF, 0xEE, 0, 2]
        let cutShort = Array(file([1, 2, 3], all).dropLast(2))
        for other in [file(Array("RGB".utf8), all), file([1, 2, 3], adobe + all), cutShort] {
            #expect(grey(other) == other)
        }
    }

    @Test func halfAMarkerIsNoEnd() {
        let file = head + Array(repeating: 0x55, count: 600) + [0xFF]
        let layout = JPEGLayout(file, limit: file.count)
        #expect(!layout.isClosed && layout.end == file.count)
    }
}
