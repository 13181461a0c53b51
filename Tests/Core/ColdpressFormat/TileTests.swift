import ColdpressFormat
import TestSupport
import Testing

private func stream(blocks: Int, using random: inout Seeded) -> TileStream {
    TileStream((0..<blocks * Tile.blockBytes - 7).map { _ in UInt8.random(in: 0...255, using: &random) })
}

private func levels(of tile: Tile) -> [Float] { tile.cells.map { $0 == 1 ? -1 : 1 } }

@Test func aTileSaysWhereItBelongs() {
    var random = Seeded(1)
    let tile = stream(blocks: 30, using: &random).tile(4095, kit: 0xFEDC_BA98, pageCount: 14, isLoader: true)
    #expect(
        (tile.kit, tile.number, tile.blocks, tile.pageCount, tile.isLoader) == (
            0xFEDC_BA98, 4095, 30, 14, true
        ))
}

@Test func aNoisyTileIsReadExactlyOrNotAtAll() {
    var random = Seeded(2)
    let source = stream(blocks: 20, using: &random)
    for number in 0..<40 {
        let tile = source.tile(number, kit: 7, pageCount: 3, isLoader: false)
        // At 1.02, one cell in a hundred has the wrong sign. At 2, one in four has.
        #expect(Tile(levels: levels(of: tile).map { $0 + .random(in: -1.02...1.02, using: &random) }) == tile)
        #expect(Tile(levels: levels(of: tile).map { $0 + .random(in: -2...2, using: &random) }) == nil)
        #expect(Tile(levels: levels(of: tile).reversed()) == nil)
    }
}

@Test func aStreamComesBackWithAnyOnePageLost() {
    var random = Seeded(3)
    let (source, page) = (stream(blocks: 270, using: &random), 100)
    let tiles = (0..<4 * page).map { source.tile($0, kit: source.name, pageCount: 6, isLoader: false) }
    for lost in 0..<4 {
        let rest = tiles.filter { $0.number / page != lost }.shuffled(using: &random)
        #expect(TileStream(solving: rest)?.name == source.name)
        #expect(TileStream(solving: Array(rest.prefix(269))) == nil)
    }
}

@Test func aFalseTileChangesTheStreamsName() throws {
    var random = Seeded(4)
    let source = stream(blocks: 10, using: &random)
    var tiles = (0..<10).map { source.tile($0, kit: 1, pageCount: 3, isLoader: false) }
    tiles[3] = Tile(words: tiles[3].words.dropLast() + [~tiles[3].words[Tile.wordCount - 1]])
    #expect(try #require(TileStream(solving: tiles)).name != source.name)
}
