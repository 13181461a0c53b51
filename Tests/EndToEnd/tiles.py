"""Tiles as Formats.md describes them, written from that alone."""

import numpy as np

SIDE, DATA_BITS, CHECKS, BITS = 48, 1792, 448, 2240
_EDGE = (np.arange(SIDE) + 4) % SIDE < 8
IS_DATA = ~(_EDGE[:, None] & _EDGE[None, :])


def mix(word):
    word = np.asarray(word, np.uint64)
    word = (word ^ word >> np.uint64(16)) * np.uint64(0x7FEB352D) & np.uint64(0xFFFFFFFF)
    word = (word ^ word >> np.uint64(15)) * np.uint64(0x846CA68B) & np.uint64(0xFFFFFFFF)
    return (word ^ word >> np.uint64(16)).astype(np.int64)


def cells_of(words):
    """The 2,240 cells, 1 for ink, of the tile with these 55 words."""
    check = 1
    for word in words:
        check = int(mix(check ^ int(word)))
    data = np.unpackbits(np.array([*words, check], "<u4").view(np.uint8), bitorder="little")
    edges = np.arange(4 * DATA_BITS)
    sums = np.bincount(mix(edges) % (CHECKS // 4) * 4 + edges % 4, data[edges // 4], CHECKS).astype(int)
    bits = np.concatenate([data, np.cumsum(sums) % 2])
    places = np.arange(BITS)
    return bits[places * 1009 % BITS] ^ mix(places + 65536) % 2


def words_of(cells):
    """The 55 words of a tile whose cells are all right."""
    places = np.arange(BITS)
    bits = np.zeros(BITS, np.uint8)
    bits[places * 1009 % BITS] = cells ^ mix(places + 65536) % 2
    return np.packbits(bits[:DATA_BITS], bitorder="little").view("<u4")[:55].copy()


def on_page(page):
    """For each tile of a clean page at 600 dpi, a view of its dots by row of cells and by column."""
    dots, columns, rows = 6, 15, 19
    height, width = ((count * SIDE + 8) * dots for count in (rows, columns))
    top, left = (page.shape[0] - height) // 4 * 2 + 4 * dots, (page.shape[1] - width) // 4 * 2 + 4 * dots
    for row, column in np.ndindex(rows, columns):
        y, x = top + row * SIDE * dots, left + column * SIDE * dots
        yield page[y : y + SIDE * dots, x : x + SIDE * dots].reshape(SIDE, dots, SIDE, dots)
