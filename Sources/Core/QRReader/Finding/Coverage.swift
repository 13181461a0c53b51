/// The parts of a picture that decoded codes account for, to the nearest few pixels.
struct Coverage {
    private static let cellSide = 8.0

    private let columns: Int
    private let rows: Int
    private var isCovered: [Bool]

    init(_ pyramid: Pyramid) {
        columns = Int(pyramid.width / Self.cellSide) + 1
        rows = Int(pyramid.height / Self.cellSide) + 1
        isCovered = Array(repeating: false, count: columns * rows)
    }

    func contains(_ point: Point) -> Bool {
        let cell = point * (1 / Self.cellSide)
        guard cell.x >= 0, cell.x < Double(columns), cell.y >= 0, cell.y < Double(rows) else { return false }
        return isCovered[Int(cell.y) * columns + Int(cell.x)]
    }

    mutating func add(_ quad: Quad) {
        guard quad.isConvex else { return }
        let corners = quad.corners.map { $0 * (1 / Self.cellSide) }
        for row in 0..<rows {
            let y = Double(row) + 0.5
            var (left, right) = (Double(columns), 0.0)
            for index in 0..<4 {
                let (a, b) = (corners[index], corners[(index + 1) % 4])
                guard (a.y <= y) != (b.y <= y) else { continue }
                let x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
                (left, right) = (min(left, x), max(right, x))
            }
            guard left < right else { continue }
            let (first, end) = (Int(max(left, 0).rounded()), Int(min(right, Double(columns)).rounded()))
            for column in first..<max(first, end) { isCovered[row * columns + column] = true }
        }
    }
}
