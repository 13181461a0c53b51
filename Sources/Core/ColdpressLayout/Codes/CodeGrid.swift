/// The size and arrangement of the codes on a page.
package struct CodeGrid: Hashable, Sendable {
    package let version: Int
    package let level: CorrectionLevel
    /// The side of a module in 600 dpi dots. Except at `scanner` it is even, for 300 dpi printers.
    package let moduleDots: Int
    package let rows: Int
    package let columns: Int
    /// Bytes of the payload, or of parity, in each code.
    package let shardLength: Int

    /// 190 x 240 mm, which keeps the codes 10 mm from every edge of both A4 and Letter.
    static let mostWidthDots = 4488
    static let mostHeightDots = 5669
    /// Columns are named by a single letter.
    static let mostColumns = 26

    package var codeCount: Int { rows * columns }
    /// About how much of a document goes on a page, beside the usual parity.
    package var usualPayload: Int { codeCount * shardLength * (100 - Redundancy.defaultPercent) / 100 }
    package var codeDots: Int { modules(ofVersion: version) * moduleDots }
    package var quietDots: Int { QRCode.quietModules * moduleDots }
    /// From one code to the next: neighbours share a quiet zone.
    package var pitchDots: Int { codeDots + quietDots }
    package var widthDots: Int { columns * pitchDots - quietDots }
    package var heightDots: Int { rows * pitchDots - quietDots }

    /// Whether the modules are too fine for a photo of the page.
    package var needsScanner: Bool { moduleDots < Self.max.moduleDots }

    /// The grid's top left corner when it is centred, on even dots.
    package func origin(on paper: Paper) -> (x: Int, y: Int) {
        ((paper.widthDots - widthDots) / 4 * 2, (paper.heightDots - heightDots) / 4 * 2)
    }
}

extension CodeGrid {
    /// Six large codes. The page's centre line runs between the rows, so either half has three.
    static let six = CodeGrid(
        version: 18, level: .medium, moduleDots: 14, rows: 2, columns: 3, shardLength: 521)
    static let twelve = six.filling(rows: 4, columns: 3)
    static let safe = CodeGrid(filledWith: 18, level: .medium, moduleDots: 12, shardLength: 521)
    static let standard = CodeGrid(filledWith: 23, level: .medium, moduleDots: 8, shardLength: 815)
    static let dense = CodeGrid(filledWith: 32, level: .medium, moduleDots: 6, shardLength: 1487)
    static let max = CodeGrid(filledWith: 34, level: .medium, moduleDots: 4, shardLength: 1669)
    static let scanner = CodeGrid(filledWith: 40, level: .low, moduleDots: 3, shardLength: 2887)

    /// The grid of a full page at `density`; for `auto`, that of a long document.
    package init(_ density: Density) {
        self = [.safe: .safe, .dense: .dense, .max: .max, .scanner: .scanner][density] ?? .standard
    }

    /// The density sets the size of a module. Another `version` fills the page with as many codes as fit.
    package init(density: Density, version: Int? = nil, level: CorrectionLevel? = nil, payloadLength: Int)
        throws(ColdpressError)
    {
        let full = CodeGrid(density)
        let level = level ?? full.level
        if let version {
            self.init(
                filledWith: version, level: level, moduleDots: full.moduleDots,
                shardLength: try Self.shardLength(version: version, level: level))
            return
        }
        for grid in density == .auto ? [Self.six, .twelve, .safe] : [] {
            self = try grid.at(level)
            if payloadLength <= codeCount / 3 * shardLength { return }
        }
        self = try full.at(level)
    }

    /// The grid on which a set was printed, as far as its frames tell; failing that, one that holds them.
    package init(matching cut: Cut) throws(ColdpressError) {
        let named = [Self.six, .twelve, .safe, .standard, .dense, .max, .scanner]
        let shape = (cut.rows, cut.columns, cut.shardLength)
        if let grid = named.first(where: { ($0.rows, $0.columns, $0.shardLength) == shape }) {
            self = grid
            return
        }
        var candidates: [(grid: CodeGrid, isFull: Bool)] = []
        for level in [CorrectionLevel.medium, .high, .quartile, .low] {
            guard let version = Self.leastVersion(shardLength: cut.shardLength, level: level) else {
                continue
            }
            let isFull = try Self.shardLength(version: version, level: level) == cut.shardLength
            for dots in named.map({ $0.moduleDots }) {
                let most = CodeGrid(filledWith: version, level: level, moduleDots: dots, shardLength: shape.2)
                guard cut.rows <= most.rows, cut.columns <= most.columns else { continue }
                candidates.append((most.filling(rows: cut.rows, columns: cut.columns), isFull))
            }
        }
        // Pages that a phone could read must not come back as pages that only a scanner can.
        candidates = candidates.filter { !$0.grid.needsScanner } + candidates.filter { $0.grid.needsScanner }
        guard let best = candidates.first(where: { $0.isFull }) ?? candidates.first else {
            throw ColdpressError(
                .unsupported,
                .gridDoesNotFit(columns: cut.columns, rows: cut.rows, shardLength: cut.shardLength.byteSize))
        }
        self = best.grid
    }

    private init(filledWith version: Int, level: CorrectionLevel, moduleDots: Int, shardLength: Int) {
        let quiet = QRCode.quietModules * moduleDots
        let pitch = modules(ofVersion: version) * moduleDots + quiet
        self.init(
            version: version, level: level, moduleDots: moduleDots,
            rows: (Self.mostHeightDots + quiet) / pitch,
            columns: min(Self.mostColumns, (Self.mostWidthDots + quiet) / pitch), shardLength: shardLength)
    }

    func filling(rows: Int, columns: Int) -> CodeGrid {
        CodeGrid(
            version: version, level: level, moduleDots: moduleDots, rows: rows, columns: columns,
            shardLength: shardLength)
    }

    private func at(_ level: CorrectionLevel) throws(ColdpressError) -> CodeGrid {
        guard level != self.level else { return self }
        return CodeGrid(
            version: version, level: level, moduleDots: moduleDots, rows: rows, columns: columns,
            shardLength: try Self.shardLength(version: version, level: level))
    }
}
