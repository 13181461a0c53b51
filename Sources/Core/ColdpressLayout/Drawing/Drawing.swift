/// Everything on a page, in place and in black. Both PNG and PDF are made from this.
package struct Drawing: Sendable {
    package let paper: Paper
    package private(set) var codes: [Code] = []
    /// The tiles of the app on paper.
    package internal(set) var patterns: [Stencil] = []
    /// Texts with their top left corners.
    package private(set) var texts: [(text: Text, x: Double, y: Double)] = []
    package private(set) var rules: [Box] = []

    /// Thicknesses of rules in points: 2 and 8 dots.
    static let hairline = 0.24
    static let heavyLine = 0.96

    init(paper: Paper) {
        self.paper = paper
    }

    package var page: Page { Page { _ in self } }

    /// The codes and the patterns.
    package var stencils: [Stencil] {
        codes.map { Stencil(rows: $0.stencil, x: $0.x, y: $0.y, cellDots: $0.cellDots) } + patterns
    }

    /// The coarser of 300 and 600 dpi at which every edge in every code falls between pixels.
    package var exactDPI: Int {
        codes.allSatisfy { $0.cellDots.isMultiple(of: 2) } ? Units.dotsPerInch / 2 : Units.dotsPerInch
    }

    mutating func add(_ symbol: QRCode, x: Int, y: Int, moduleDots: Int, ink: Ink = .full) {
        codes.append(Code(symbol: symbol, x: x, y: y, moduleDots: moduleDots, ink: ink))
    }

    mutating func add(_ text: Text, x: Double, y: Double) {
        texts.append((text, x, y))
    }

    /// Rules start on whole dots, so that they all print equally thick.
    mutating func addRule(x: Double, y: Double, width: Double, thickness: Double = hairline) {
        rules.append(Box(x: x, y: y.pointsInDots.dotsInPoints, width: width, height: thickness))
    }
}

/// Square cells, 1 for ink and 0 for paper, with their top left corner in dots.
package struct Stencil: Sendable {
    package let rows: [[UInt8]]
    package let x: Int
    package let y: Int
    package let cellDots: Int
}
