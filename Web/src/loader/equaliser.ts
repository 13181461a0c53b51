/** The second step's reader. It learns from each tile how printer and camera have smeared its cells. */

import { type Reader, sharpened } from "./photo.ts";
import { SIDE, wordsOf } from "./tile.ts";

/** The cells within two steps of one, by their distance from it in a row-by-row list. */
const AROUND = [0, 1, SIDE, SIDE - 1, SIDE + 1, 2, 2 * SIDE].flatMap((step) => step ? [step, -step] : [0]);

const CORNERS = [0, SIDE - 1, SIDE * (SIDE - 1), SIDE * SIDE - 1];

export const readCarefully: Reader = (cells) => {
  let levels = sharpened(cells);
  // Beyond the pattern's edge, there are no marks.
  if (CORNERS.some((corner) => levels[corner]! > 0)) return;
  const plain = wordsOf(levels);
  if (plain) return plain;
  for (let pass = 0; pass < 2; pass++) levels = equalised(cells, levels);
  return wordsOf(levels);
};

/** The sum of each cell's neighbours that best gives the signs of the `guesses`. */
function equalised(cells: number[], guesses: number[]): number[] {
  const mean = cells.reduce((sum, level) => sum + level) / cells.length;
  const count = AROUND.length + 4;
  const terms = new Float32Array(cells.length * (count + 1));
  const sums = Array.from({ length: count }, () => new Float64Array(count + 1));
  for (let at = 0; at < cells.length; at++) {
    let next = at * (count + 1);
    const start = next;
    for (const step of AROUND) terms[next++] = (cells[at + step] ?? mean) / mean - 1;
    terms[next++] = 1;
    terms[next++] = at % SIDE / SIDE;
    terms[next++] = at / cells.length;
    terms[next++] = terms[start]! ** 2;
    terms[next] = Math.sign(guesses[at]!);
    for (let row = 0; row < count; row++) {
      const sum = sums[row]!, term = terms[start + row]!;
      for (let column = 0; column <= count; column++) sum[column]! += term * terms[start + column]!;
    }
  }
  sums.forEach((pivot, at) => {
    for (const row of sums) {
      const factor = row === pivot ? 0 : row[at]! / pivot[at]!;
      pivot.forEach((value, column) => row[column]! -= factor * value);
    }
  });
  const weights = sums.map((row, at) => row[count]! / row[at]!);
  return cells.map((_, at) =>
    weights.reduce((sum, weight, term) => sum + weight * terms[at * (count + 1) + term]!, 0)
  );
}
