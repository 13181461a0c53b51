/** From a tile's cells to its words. Formats.md defines both, under "The app on paper". */

/** Cells along a tile, from the middle of one mark to that of the next. */
export const SIDE = 48;
/** Words of a block. A tile has two more in front of them, and a check behind. */
export const BLOCK_WORDS = 53;
const DATA_BITS = 1792;
const CHECKS = 448;
const BITS = 2240;
const MOST_ROUNDS = 30;

/** Of a whole tile: its stream, its place, its block and its check. */
export type Words = Int32Array;

export function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16, 0x7FEB352D);
  word = Math.imul(word ^ word >>> 15, 0x846CA68B);
  return (word ^ word >>> 16) >>> 0;
}

/** For each check, the bits that add up to zero. */
const checks = Array.from(
  { length: CHECKS },
  (_, at) => at ? [DATA_BITS + at, DATA_BITS + at - 1] : [DATA_BITS],
);
for (let edge = 0; edge < 4 * DATA_BITS; edge++) {
  checks[mix(edge) % (CHECKS / 4) * 4 + edge % 4]!.push(edge >> 2);
}

/** Each cell has a brightness that is above zero for paper, and the further from zero the surer. */
export function wordsOf(cells: number[]): Words | undefined {
  const beliefs = new Float32Array(BITS);
  cells.filter((_, at) => (at % SIDE + 4) % SIDE > 7 || (at / SIDE + 4) % SIDE >= 8)
    .forEach((level, at) => beliefs[at * 1009 % BITS] = mix(at + 65536) & 1 ? -level : level);

  // Min-sum decoding: each check tells each of its bits what the others make of it.
  const told = checks.map((bits) => bits.map(() => 0));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    let failures = 0;
    checks.forEach((bits, check) => {
      const last = told[check]!;
      let sign = 0.75, least = 1e9, next = 1e9;
      bits.forEach((bit, at) => {
        const belief = beliefs[bit]! -= last[at]!;
        if (belief < 0) sign = -sign;
        next = Math.min(next, Math.max(least, Math.abs(belief)));
        least = Math.min(least, Math.abs(belief));
      });
      if (sign < 0) failures++;
      bits.forEach((bit, at) => {
        const belief = beliefs[bit]!;
        beliefs[bit]! += last[at] = (belief < 0 ? -sign : sign) * (Math.abs(belief) > least ? least : next);
      });
    });
    // Half of the checks fail by chance, as for a tile that is read the wrong way up.
    if (failures > 0.42 * CHECKS) return;
    const words = new Int32Array(BLOCK_WORDS + 3);
    for (let bit = 0; bit < DATA_BITS; bit++) words[bit >> 5]! |= +(beliefs[bit]! < 0) << bit;
    if (!words.reduce((hash, word) => mix(hash ^ word), 1)) return words;
  }
}
