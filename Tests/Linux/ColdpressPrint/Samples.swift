import ColdpressPrint
import Foundation
import Testing

let anyPassword = KeySource.password(.pbkdf2, salt: [])
let longestAddress = "https://" + String(repeating: "w", count: Limits.addressBytes - 8)
let longestDirections = (try? Directions(appAddress: longestAddress)) ?? Directions()

/// A PDF in memory, and what poppler and zbar make of it.
struct PDF {
    private let file: File

    init(_ pages: [Page], paper: Paper = .a4, title: String? = nil) throws {
        file = try File.inMemory(name: "a PDF")
        let writer = PDFWriter(paper: paper, title: title)
        for page in pages { try file.write(writer.add(page.draw(.pango))) }
        try file.write(writer.finish())
    }

    var size: Int { get throws { try file.status().size } }
    var text: String { get throws { try string(run("pdftotext", ["-", "-"], on: file)) } }
    var facts: String { get throws { try string(run("pdfinfo", ["-"], on: file)) } }

    func codesOnFirstPage() throws -> [String] {
        try codes(inPicture: run("pdftoppm", ["-gray", "-r", "300", "-l", "1", "-"], on: file))
    }
}

/// The texts that zbar reads, sorted.
func codes(inPicture picture: File) throws -> [String] {
    let output = try run(
        "zbarimg", ["--nodbus", "-q", "--raw", "-Sdisable", "-Sqrcode.enable", "-"], on: picture)
    return try string(output).split(separator: "\n").map(String.init).sorted()
}

private func run(_ program: String, _ arguments: [String], on input: File) throws -> File {
    let output = try File.inMemory(name: "the output of \(program)")
    try input.rewind()
    let outcome = try Subprocess.run(
        program, arguments, package: program == "zbarimg" ? "zbar-tools" : "poppler-utils", input: input,
        output: output)
    try #require(outcome.status == 0, "\(outcome.complaint)")
    return output
}

private func string(_ file: File) throws -> String {
    try file.rewind()
    return String(decoding: try #require(try file.readAll(limit: 1 << 24)), as: UTF8.self)
}

extension Raster {
    func isBlank(x: Range<Int>, y: Range<Int>) -> Bool {
        grayPixels.withUnsafeBufferPointer { pixels in
            y.allSatisfy {
                memchr(UnsafeRawPointer(pixels.baseAddress! + $0 * width + x.lowerBound), 0, x.count) == nil
            }
        }
    }

    /// Whether the frame between a rectangle and one that is `border` pixels larger all round is blank.
    func isBlank(border: Int, aroundX x: Range<Int>, y: Range<Int>) -> Bool {
        let across = x.lowerBound - border..<x.upperBound + border
        return isBlank(x: across, y: y.lowerBound - border..<y.lowerBound)
            && isBlank(x: across, y: y.upperBound..<y.upperBound + border)
            && isBlank(x: across.lowerBound..<x.lowerBound, y: y)
            && isBlank(x: x.upperBound..<across.upperBound, y: y)
    }
}

/// Checks that no ink is within a quarter of an inch of the paper's edge, or touches a code's quiet zone.
///
/// Quiet zones are painted white, so text that ran into one shows in the ring of pixels just outside.
func expectClearMargins(_ page: Page, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let drawing = try page.draw(.pango)
    let raster = try Raster(page, dpi: 300)
    let edge = 75
    #expect(
        raster.isBlank(border: edge, aroundX: edge..<raster.width - edge, y: edge..<raster.height - edge),
        "Ink near the edge", sourceLocation: sourceLocation)

    // Codes that share quiet zones count as one block.
    var blocks: [(x: Range<Int>, y: Range<Int>, quiet: Int)] = []
    for code in drawing.codes {
        let (x, y, side, quiet) = (code.x / 2, code.y / 2, (code.sideDots + 1) / 2, 2 * code.moduleDots)
        if let last = blocks.last, last.quiet == quiet,
            (last.x.lowerBound...last.x.upperBound + quiet + 1).contains(x),
            (last.y.lowerBound...last.y.upperBound + quiet + 1).contains(y)
        {
            blocks[blocks.count - 1].x = last.x.lowerBound..<max(last.x.upperBound, x + side)
            blocks[blocks.count - 1].y = last.y.lowerBound..<y + side
        } else {
            blocks.append((x..<x + side, y..<y + side, quiet))
        }
    }
    for block in blocks {
        #expect(
            raster.isBlank(border: block.quiet + 1, aroundX: block.x, y: block.y), "Ink at a quiet zone",
            sourceLocation: sourceLocation)
    }
}
