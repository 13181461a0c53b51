/** Puts a stream's blocks together from any of its tiles. Each tile is the sum of some blocks. */

import { BLOCK_WORDS, mix, type Words } from "./tile.ts";

/** The stream, if these tiles are enough. */
export function solved(tiles: Words[], blocks: number): Uint8Array<ArrayBuffer> | undefined {
  // A row is a tile's block, and then a bit for each block in its sum.
  const rows: Int32Array[] = [];
  const has = (row: Int32Array, block: number): number => row[BLOCK_WORDS + (block >> 5)]! >> block & 1;
  const add = (row: Int32Array, other: Int32Array): void => {
    for (let at = 0; at < row.length; at++) row[at]! ^= other[at]!;
  };
  for (const words of tiles) {
    const row = new Int32Array(BLOCK_WORDS + (blocks >> 5) + 1), number = words[1]! & 4095;
    row.set(words.subarray(2, -1));
    for (let block = 0; block < blocks; block++) {
      row[BLOCK_WORDS + (block >> 5)]! |=
        (number < blocks ? +(number === block) : mix(4096 * number + block) & 1) << block;
    }
    for (let block = 0; block < blocks; block++) {
      if (!has(row, block)) continue;
      if (!rows[block]) {
        rows[block] = row;
        break;
      }
      add(row, rows[block]!);
    }
  }
  const stream = new Int32Array(blocks * BLOCK_WORDS);
  for (let block = blocks; block--;) {
    const row = rows[block];
    if (!row) return;
    for (let later = block + 1; later < blocks; later++) if (has(row, later)) add(row, rows[later]!);
    stream.set(row.subarray(0, BLOCK_WORDS), block * BLOCK_WORDS);
  }
  return new Uint8Array(stream.buffer);
}
