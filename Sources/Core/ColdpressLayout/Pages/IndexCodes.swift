/// The codes in which an index carries itself: some rows at the foot of each of its pages.
struct IndexCodes: Sendable {
    /// As coarse as the `safe` density, whatever the sets are printed at.
    private static let grid = CodeGrid(
        version: 18, level: .medium, moduleDots: 12, rows: 1, columns: 3, shardLength: 521)
    private static let caption = Text(
        wording:
            .photographIndex,
        size: 7.5)

    private let codes: CodeSet

    /// Nil unless a third of the codes on so many pages would be parity.
    init?(_ payload: Payload, rows: Int, pageCount: Int) {
        let (columns, length) = (Self.grid.columns, Self.grid.shardLength)
        let (data, all) = (payload.bytes.count.dividedRoundingUp(by: length), pageCount * rows * columns)
        guard 3 * data <= 2 * all,
            let cut = try? Cut(
                dataCodes: data, allCodes: all, stripes: all.dividedRoundingUp(by: Cut.longestStripe),
                rows: rows,
                columns: columns, shardLength: length)
        else { return nil }
        codes = CodeSet(payload, cut: cut)
    }

    /// The points that so many rows take, with their caption and quiet zones.
    static func height(ofRows rows: Int) -> Double {
        2 * caption.lineHeight + (rows * grid.pitchDots + grid.quietDots).dotsInPoints
    }

    /// Pages count from 1.
    func add(to drawing: inout Drawing, page: Int, top: Double) throws(ColdpressError) {
        let (grid, left) = (Self.grid, (drawing.paper.width - Column.proseWidth) / 2)
        drawing.add(Self.caption, x: left, y: top + Self.caption.lineHeight)
        let step = (Column.proseWidth.pointsInDots - grid.codeDots) / (grid.columns - 1) / 2 * 2
        let y = (top + 2 * Self.caption.lineHeight).pointsInDots + grid.quietDots
        for index in codes.cut.indices(onPage: page) {
            let place = codes.cut.place(of: index)
            drawing.add(
                try QRCode(text(at: index), version: grid.version, level: grid.level),
                x: left.pointsInDots + place.column * step, y: y + place.row * grid.pitchDots,
                moduleDots: grid.moduleDots)
        }
    }

    /// Throws unless every code was read back from its own page.
    @Sendable func judge(textsByPage: [[String]]) throws(ColdpressError) {
        for index in 0..<codes.cut.allCodes {
            let page = codes.cut.place(of: index).page
            guard textsByPage[page - 1].contains(text(at: index)) else {
                throw .selfCheck(.indexCodeUnread(page: page))
            }
        }
    }

    private func text(at index: Int) -> String { IndexCode.text(of: codes.frame(at: index)) }
}
