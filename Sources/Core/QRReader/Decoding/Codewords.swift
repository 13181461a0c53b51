/// Where the bytes of each Reed-Solomon block lie in a code of some version and format.
struct Codewords {
    let layout: Layout
    let format: Format
    let checkBytes: Int
    /// For each block, the numbers of its codewords: data, then checks.
    let blocks: [[Int]]

    init(_ layout: Layout, _ format: Format) {
        let (count, checkBytes) = layout.version.blocks(at: format.level)
        let dataBytes = layout.codewordCount - count * checkBytes
        // Blocks take turns. The last few have one more data byte than the others.
        let (rounds, shortBlocks) = (dataBytes / count, count - dataBytes % count)
        blocks = (0..<count).map { block in
            (0..<rounds).map { $0 * count + block }
                + (block < shortBlocks ? [] : [rounds * count + block - shortBlocks])
                + (0..<checkBytes).map { dataBytes + $0 * count + block }
        }
        self.layout = layout
        self.format = format
        self.checkBytes = checkBytes
    }

    func bytes(ofBlock block: Int, in soft: Plane) -> [UInt8] {
        blocks[block].map { codeword in
            modules(of: codeword).reduce(0) { byte, module in
                byte << 1 | (soft.values[index(of: module)] > 0 ? 1 : 0) ^ maskBit(of: module)
            }
        }
    }

    /// The positions in a block, least sure first. A byte is as sure as its weakest module.
    func doubtfulPositions(ofBlock block: Int, in soft: Plane) -> [Int] {
        let sureness = blocks[block].map { codeword in
            modules(of: codeword).reduce(Float.infinity) { min($0, abs(soft.values[index(of: $1)])) }
        }
        return sureness.indices.sorted { sureness[$0] < sureness[$1] }
    }

    /// Sets the modules of a block to +1 and -1, as `bytes` would have been printed.
    func draw(_ bytes: [UInt8], asBlock block: Int, on plane: inout Plane) {
        precondition(plane.side == layout.side)
        plane.values.withUnsafeMutableBufferPointer { values in
            for (codeword, var byte) in zip(blocks[block], bytes) {
                for module in modules(of: codeword) {
                    values[index(of: module)] = Float(byte >> 7 ^ maskBit(of: module)) * 2 - 1
                    byte <<= 1
                }
            }
        }
    }

    private func modules(of codeword: Int) -> LazyMapSequence<Range<Int>, Layout.DataModule> {
        let all = layout.dataModules
        return (8 * codeword..<8 * codeword + 8).lazy.map { all[$0] }
    }

    private func index(of module: Layout.DataModule) -> Int {
        Int(format.isMirrored ? module.mirroredIndex : module.index)
    }

    private func maskBit(of module: Layout.DataModule) -> UInt8 { module.masks &>> format.mask & 1 }
}
