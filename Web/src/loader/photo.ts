/** Finds the tiles in a photo by the marks at their corners, and reads them. */

import { SIDE, type Words, wordsOf } from "./tile.ts";

type Point = [x: number, y: number];
/** The light at a point of a photo. */
type Light = (x: number, y: number) => number;
/** From the light in each cell of a tile. */
export type Reader = (cells: number[]) => Words | undefined;

/** An iPhone has no larger canvas than a square of this side. */
const LONGEST_SIDE = 4096;
/** Cells are looked for in steps of this factor, up to this many pixels. */
const CELL_STEP = 1.35, MOST_CELL = 20;

/** `least` is the smallest cell to look for, in pixels. Fails for a file that the browser cannot draw. */
export async function tilesIn(photo: Blob, read: Reader, least: number): Promise<Words[]> {
  const bitmap = await createImageBitmap(photo);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const width = bitmap.width * scale | 0, height = bitmap.height * scale | 0;
  const canvas = new OffscreenCanvas(width, height), context = canvas.getContext("2d")!;
  context.drawImage(bitmap, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  // Safari holds a canvas's memory until it is emptied.
  canvas.width = 0;
  bitmap.close();
  return tilesAmong(data, width, height, read, least);
}

/** `pixels` are red, green, blue and alpha. */
export function tilesAmong(
  pixels: Uint8ClampedArray,
  width: number,
  height: number,
  read: Reader,
  least: number,
): Words[] {
  // Squaring undoes the camera's gamma, so that blur is a plain sum of neighbours.
  const pixel: Light = (x, y) => (pixels[4 * ((y | 0) * width + (x | 0)) + 1] || 1) ** 2;
  const light: Light = (x, y) => {
    const right = x - (x | 0), down = y - (y | 0);
    return (pixel(x, y) * (1 - right) + pixel(x + 1, y) * right) * (1 - down) +
      (pixel(x, y + 1) * (1 - right) + pixel(x + 1, y + 1) * right) * down;
  };
  const tiles: Words[] = [], middles: Point[] = [];
  let most = MOST_CELL;
  /** Reads the tile that has about these corners, and then those beside it. */
  function follow(guesses: Point[], side: number, reader: Reader): void {
    const [first, , third] = guesses as [Point, Point, Point];
    const middle: Point = [(first[0] + third[0]) / 2, (first[1] + third[1]) / 2];
    if (near(middles, middle, 0.6 * side)) return;
    const corners = guesses.map((guess) => centred(light, guess, side / SIDE));
    const words = reader(cellsOf(light, corners));
    if (!words) return;
    tiles.push(words);
    middles.push(middle);
    most = CELL_STEP * side / SIDE;
    corners.forEach(([x, y], at) => {
      const across = corners[at + 1 & 3]![0] - x, down = corners[at + 1 & 3]![1] - y;
      follow(corners.map(([x, y]) => [x + across, y + down]), Math.hypot(across, down), read);
    });
  }
  for (let cell = least; cell < most; cell *= CELL_STEP) {
    const marks = marksOf(pixel, width, height, cell);
    for (const first of marks) {
      for (const second of marks) {
        const across = second[0] - first[0], down = second[1] - first[1], side = Math.hypot(across, down);
        if (Math.abs(side / cell - SIDE) > SIDE / 4) continue;
        const [third, fourth] = [second, first].map(([x, y]) =>
          near(marks, [x - down, y + across], side / 4)
        );
        if (third && fourth) follow([first, second, third, fourth], side, readPlainly);
      }
    }
  }
  return tiles;
}

export const readPlainly: Reader = (cells) => wordsOf(sharpened(cells));

function near(points: Point[], [x, y]: Point, reach: number): Point | undefined {
  return points.find((point) => Math.abs(point[0] - x) < reach && Math.abs(point[1] - y) < reach);
}

/** The places that look most like marks with cells of that size, and lie no nearer together than marks can. */
function marksOf(pixel: Light, width: number, height: number, cell: number): Point[] {
  const likely: [number, Point][] = [], marks: Point[] = [], slant = 0.8 * cell;
  for (let y = 0; y < height; y += cell) {
    for (let x = 0; x < width; x += cell) {
      const brightens = (across: number, down: number): boolean =>
        pixel(x + 3 * across, y + 3 * down) > 1.5 * pixel(x + 0.7 * across, y + 0.7 * down) &&
        pixel(x - 3 * across, y - 3 * down) > 1.5 * pixel(x - 0.7 * across, y - 0.7 * down);
      if (brightens(cell, 0) && brightens(0, cell) && brightens(slant, slant) && brightens(slant, -slant)) {
        // How far out the light lies. On even paper it is 5.84.
        const score = meanAround(pixel, x, y, cell, (across, down) => across * across + down * down);
        if (score > 6.5) likely.push([score, [x, y]]);
      }
    }
  }
  for (const [, point] of likely.sort((one, other) => other[0] - one[0])) {
    if (!near(marks, point, 26 * cell)) marks.push(point);
  }
  return marks;
}

/** The mean of `measure` over the cells round a point, each weighed by its light. */
function meanAround(light: Light, x: number, y: number, cell: number, measure: Light): number {
  let sum = 0, total = 0;
  for (let down = -3; down < 4; down++) {
    for (let across = -3; across < 4; across++) {
      const level = across * across + down * down < 11 ? light(x + across * cell, y + down * cell) : 0;
      sum += level * measure(across, down);
      total += level;
    }
  }
  return sum / total;
}

/** Moves away from the light, until that is even on all sides of the mark's dark middle. */
function centred(light: Light, [x, y]: Point, cell: number): Point {
  for (let step = cell / 2; step > cell / 20; step *= 0.7) {
    x -= step * Math.sign(meanAround(light, x, y, cell, (across) => across));
    y -= step * Math.sign(meanAround(light, x, y, cell, (_, down) => down));
  }
  return [x, y];
}

/** The light in each cell of a tile, row by row. Its corners go round it from its top left. */
function cellsOf(light: Light, corners: Point[]): number[] {
  const [a, b, c, d] = corners as [Point, Point, Point, Point];
  const cells = [];
  for (let at = 0; at < SIDE * SIDE; at++) {
    const u = (at % SIDE + 0.5) / SIDE, v = ((at / SIDE | 0) + 0.5) / SIDE;
    const along = (axis: 0 | 1): number =>
      (a[axis] * (1 - u) + b[axis] * u) * (1 - v) + (d[axis] * (1 - u) + c[axis] * u) * v;
    cells.push(light(along(0), along(1)));
  }
  return cells;
}

/** Takes from each cell what its neighbours have blurred into it, and the mean. */
export function sharpened(cells: number[]): number[] {
  const mean = cells.reduce((sum, level) => sum + level) / cells.length;
  const off = (at: number): number => (cells[at] ?? mean) - mean;
  return cells.map((_, at) => off(at) - 0.17 * (off(at - 1) + off(at + 1) + off(at - SIDE) + off(at + SIDE)));
}
