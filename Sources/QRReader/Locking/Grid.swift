/// Where each module of a code lies in the picture: a mesh with a node in the middle of each cell.
struct Grid: Sendable {
    private let size: Int
    private var xs: Plane
    private var ys: Plane

    /// `locate` takes the nodes from module coordinates to the picture.
    init(size: Int, locate: ([Point]) -> [Point]) {
        let side = Plane.cellCount(along: size + 2 * Layout.margin)
        let nodes = locate(
            (0..<side * side).map { Point(Self.module(ofNode: $0 % side), Self.module(ofNode: $0 / side)) })
        self.size = size
        (xs, ys) = (Plane(side: side), Plane(side: side))
        xs.values = nodes.map { Float($0.x) }
        ys.values = nodes.map { Float($0.y) }
    }

    private static func module(ofNode node: Int) -> Double {
        (Double(node) + 0.5) * Double(Plane.cellSide) - Double(Layout.margin)
    }

    /// The code's corners in the picture.
    var quad: Quad {
        Quad(from: 0, to: Double(size)).map { corner in
            let node =
                (corner - Point(Self.module(ofNode: 0), Self.module(ofNode: 0)))
                * (1 / Double(Plane.cellSide))
            let (x, y) = (min(Int(node.x), xs.side - 2), min(Int(node.y), xs.side - 2))
            return self[x, y] + (self[x + 1, y] - self[x, y]) * (node.x - Double(x))
                + (self[x, y + 1] - self[x, y]) * (node.y - Double(y))
        }
    }

    /// The light at the middle of each module, margin included.
    func light(from sampler: Sampler) -> Plane {
        let side = size + 2 * Layout.margin
        return sampler.light(xs: xs.expanded(to: side), ys: ys.expanded(to: side))
    }

    /// The grid with every node moved by the same number of modules.
    func moved(across: Float, down: Float) -> Grid {
        moved(across: Plane(side: xs.side, repeating: across), down: Plane(side: xs.side, repeating: down))
    }

    /// The grid with each node moved by its own number of modules.
    func moved(across: Plane, down: Plane) -> Grid {
        var result = self
        for y in 0..<xs.side {
            for x in 0..<xs.side {
                let (left, top) = (max(x - 1, 0), max(y - 1, 0))
                let step =
                    (self[left + 1, y] - self[left, y]) * Double(across[x, y])
                    + (self[x, top + 1] - self[x, top]) * Double(down[x, y])
                result.xs[x, y] += Float(step.x) / Float(Plane.cellSide)
                result.ys[x, y] += Float(step.y) / Float(Plane.cellSide)
            }
        }
        return result
    }

    private subscript(x: Int, y: Int) -> Point { Point(Double(xs[x, y]), Double(ys[x, y])) }
}
