/// What each module of a version is for. Its planes cover the code and a margin of the quiet zone.
final class Layout: Sendable {
    /// Modules of quiet zone on each side of a plane, so that filters have input at the code's edge.
    static let margin = Plane.reach
    /// The concentric squares of the two patterns, from the middle module out: +1 for dark, -1 for light.
    static let finderRings: [Float] = [1, 1, -1, 1, -1]
    static let alignmentRings: [Float] = [1, -1, 1]

    struct DataModule {
        let index: UInt16
        /// The index with rows and columns swapped, as in a mirrored code.
        let mirroredIndex: UInt16
        /// Bit `m` is set if mask pattern `m` inverts this module.
        let masks: UInt8
    }

    let version: Version
    /// +1 and -1 for the modules that are dark and light in every code of this version; 0 for the rest.
    let fixed: Plane
    /// 1 on the code and 0 on the margin.
    let inside: Plane
    /// Eight for each codeword, most significant bit first.
    let dataModules: [DataModule]

    var size: Int { version.size }
    var side: Int { fixed.side }
    var codewordCount: Int { dataModules.count / 8 }

    init(_ version: Version) {
        self.version = version
        fixed = Self.fixedModules(of: version)
        dataModules = Self.dataModules(of: version, around: fixed)
        var inside = Plane(side: fixed.side)
        for y in 0..<version.size {
            for x in 0..<version.size { inside[module: x, y] = 1 }
        }
        self.inside = inside
    }

    private static func fixedModules(of version: Version) -> Plane {
        let size = version.size
        var plane = Plane(side: size + 2 * margin, repeating: -1)
        func draw(rings: [Float], x: Int, y: Int) {
            let reach = rings.count - 1
            for dy in -reach...reach {
                for dx in -reach...reach { plane[module: x + dx, y + dy] = rings[max(abs(dx), abs(dy))] }
            }
        }
        for y in 0..<size {
            for x in 0..<size {
                let isTiming = x == 6 || y == 6
                plane[module: x, y] = isTiming ? ((x + y).isMultiple(of: 2) ? 1 : -1) : 0
            }
        }
        for (x, y) in [(3, 3), (size - 4, 3), (3, size - 4)] { draw(rings: finderRings, x: x, y: y) }
        for (x, y) in version.alignmentCentres { draw(rings: alignmentRings, x: x, y: y) }
        for (x, y, isDark) in version.versionModules {
            draw(rings: [isDark ? 1 : -1], x: x, y: y)
            draw(rings: [isDark ? 1 : -1], x: y, y: x)
        }
        return plane
    }

    /// Data snakes up and down in columns two modules wide, from the bottom right.
    private static func dataModules(of version: Version, around fixed: Plane) -> [DataModule] {
        let size = version.size
        func isFormat(_ x: Int, _ y: Int) -> Bool {
            (x == 8 && (y <= 8 || y >= size - 8)) || (y == 8 && (x <= 8 || x >= size - 8))
        }
        func index(_ x: Int, _ y: Int) -> UInt16 { UInt16((y + margin) * fixed.side + x + margin) }
        var modules: [DataModule] = []
        modules.reserveCapacity(size * size)
        let rightColumns = Array(stride(from: size - 1, to: 6, by: -2)) + [5, 3, 1]
        for (turn, right) in rightColumns.enumerated() {
            for step in 0..<2 * size {
                let x = right - step % 2
                let y = turn.isMultiple(of: 2) ? size - 1 - step / 2 : step / 2
                guard fixed[module: x, y] == 0, !isFormat(x, y) else { continue }
                modules.append(DataModule(index: index(x, y), mirroredIndex: index(y, x), masks: masks(x, y)))
            }
        }
        return modules.dropLast(modules.count % 8)
    }

    private static func masks(_ x: Int, _ y: Int) -> UInt8 {
        let product = x * y
        let rules = SIMD8(
            (x + y) % 2, y % 2, x % 3, (x + y) % 3, (y / 2 + x / 3) % 2, product % 2 + product % 3,
            (product + product % 3) % 2, (x + y + product % 3) % 2)
        return (0..<8).reduce(0) { $0 | (rules[$1] == 0 ? 1 : 0) << UInt8($1) }
    }
}

extension Plane {
    /// The value for a module, counted from the code's corner and not from the margin's.
    subscript(module x: Int, y: Int) -> Float {
        get { self[x + Layout.margin, y + Layout.margin] }
        set { self[x + Layout.margin, y + Layout.margin] = newValue }
    }
}
