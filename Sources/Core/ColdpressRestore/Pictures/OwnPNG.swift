/// Tells a page that coldpress wrote as a PNG file from a picture of paper.
package enum OwnPNG {
    package static let headerBytes = 62
    /// In our own pages: one bit of grey, and 600 dpi (23,622 a metre) as the only chunk before the pixels.
    private static let marks: [(offset: Int, bytes: [UInt8])] = [
        (24, [1, 0]), (37, "pHYs".utf8 + [0, 0, 0x5C, 0x46, 0, 0, 0x5C, 0x46]), (58, Array("IDAT".utf8)),
    ]

    /// A scanner can write the same header. But only in our pixels is a row exactly like the one above it,
    /// all across a code, at least once in every three rows.
    package static func recognises(header: [UInt8], image: GrayImage, codes: [FoundCode]) -> Bool {
        marks.allSatisfy { header.dropFirst($0.offset).starts(with: $0.bytes) }
            && codes.allSatisfy { code in
                let (centre, reach) = (code.corners.centre, code.corners.side / 3)
                func span(_ middle: Double, _ limit: Int) -> Range<Int> {
                    (Int(middle - reach)..<Int(middle + reach)).clamped(to: 0..<limit)
                }
                let (columns, rows) = (span(centre.x, image.width), span(centre.y, image.height))
                func repeats(_ y: Int) -> Bool {
                    image.pixels.withUnsafeBufferPointer { pixels in
                        let (row, above) = (y * image.width, (y - 1) * image.width)
                        var differences: UInt8 = 0
                        for x in columns { differences |= pixels[row &+ x] ^ pixels[above &+ x] }
                        return differences == 0
                    }
                }
                return stride(from: rows.lowerBound + 1, to: rows.upperBound - 2, by: 3).allSatisfy {
                    ($0..<$0 + 3).contains(where: repeats)
                }
            }
    }
}
