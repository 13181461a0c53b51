/** Turns a drawing into black and white dots, and those into a picture for the self-check. */

import type { Box, Drawing, Text } from "../core/calls/making.ts";
import { canvas, type Grey } from "../pictures/grey.ts";
import { noteGarbage, PAGE_BYTES } from "../core/garbage.ts";
import { DOTS_A_POINT, DOTS_AN_INCH, isInk, type Page, type Placed, rowBytes, type Stencil } from "./page.ts";
import { Recent } from "./recent.ts";
import { drawLine, type Line, linesOf } from "./typeset.ts";

const drawnLines = new Recent<Placed>();

export function stencilled({ width, height, exactDPI, ...drawing }: Drawing, position: number): Page {
  noteGarbage(PAGE_BYTES);
  const words = drawing.texts.flatMap(({ text, x, y }) =>
    linesOf(text).map((line, number): Placed => {
      const key = JSON.stringify([line.spans, text.size, text.tracking, text.language, text.isRightToLeft]);
      const { stencil, box: [left, top, width, height] } = drawnLines.get(key, () =>
        drawnLine(line, text, key));
      const start = x + ((text.width ?? line.width) - line.width) * text.alignment;
      const baseline = y + text.baseline + number * text.lineHeight;
      return { stencil, box: [dots(start) + left, dots(baseline) + top, width, height] };
    })
  );
  const codes = drawing.codes.map(({ x, y, columns, rows, cell, quiet, bits }) => ({
    stencil: { width: columns, height: rows, bits },
    box: [x, y, columns * cell, rows * cell] as Box,
    ground: [x - quiet, y - quiet, columns * cell + 2 * quiet, rows * cell + 2 * quiet] as Box,
  }));
  const rules = drawing.rules.map((box) => box.map(dots) as Box);
  const inked = words.filter(({ stencil }) => stencil.width > 0);
  const languages = [...new Set(drawing.texts.flatMap(({ text }) => text.language ?? []))];
  return { position, width, height, exactDPI, languages, words: inked, rules, codes };
}

function dots(points: number): number {
  return Math.round(points * DOTS_A_POINT);
}

function stencil(width: number, height: number, isDark: (x: number, y: number) => boolean): Stencil {
  const stride = rowBytes({ width });
  const bits = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (isDark(x, y)) bits[y * stride + (x >> 3)]! |= 0x80 >> (x & 7);
  }
  return { width, height, bits };
}

/** Cut to its ink. The box counts from the start of the baseline. */
function drawnLine(line: Line, text: Text, key: string): Placed {
  const margin = dots(text.size) + 1;
  // Captions are many, and in ASCII, which needs few rows. WebKit's own measure of the ink misses Arabic marks.
  const isLow = line.spans.every(({ string }) => /^[ -~]*$/.test(string));
  const [above, below] = isLow ? [margin, Math.ceil(margin / 3)] : [2 * margin, margin];
  const [width, height] = [dots(line.width) + 2 * margin, above + below];
  noteGarbage(8 * width * height);
  const context = canvas(width, height);
  drawLine(context, line, text, margin, above, DOTS_A_POINT);
  const { data } = context.getImageData(0, 0, width, height);
  context.canvas.width = 0;
  // Of an emoji, which keeps its colours, only the darker parts are ink.
  const isDark = (x: number, y: number): boolean =>
    data[4 * (y * width + x) + 3]! >= 128 && data[4 * (y * width + x) + 1]! < 200;
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!isDark(x, y)) continue;
      left = Math.min(left, x), right = Math.max(right, x + 1), top = Math.min(top, y), bottom = y + 1;
    }
  }
  const cut = stencil(
    Math.max(0, right - left),
    Math.max(0, bottom - top),
    (x, y) => isDark(left + x, top + y),
  );
  return { stencil: { ...cut, key }, box: [left - margin, top - above, cut.width, cut.height] };
}

/** One for all pages, since the collector would let many pile up. */
let surface = new Uint8Array();

/** In dots, beyond the quiet zones. */
const AROUND_CODES = 100;

/**
 * The part of the page that has codes, at the coarsest resolution that loses nothing of them.
 *
 * The pixels last until the next call.
 */
export function raster(page: Page): Grey {
  const step = DOTS_AN_INCH / page.exactDPI;
  const [left, right] = extent(page, 0);
  const [top, bottom] = extent(page, 1);
  const [width, height] = [Math.ceil((right - left) / step), Math.ceil((bottom - top) / step)];
  if (surface.length < width * height) surface = new Uint8Array(width * height);
  const pixels = surface.subarray(0, width * height).fill(255);
  const first = (dot: number): number => Math.max(0, Math.ceil(dot / step));
  function paint(box: Box, level: number, stencil?: Stencil): void {
    const [start, head, across, down] = [box[0] - left, box[1] - top, box[2], box[3]];
    for (let y = first(head); step * y < head + down && y < height; y++) {
      const row = stencil ? Math.floor((step * y - head) * stencil.height / down) : 0;
      for (let x = first(start); step * x < start + across && x < width; x++) {
        if (stencil && !isInk(stencil, Math.floor((step * x - start) * stencil.width / across), row)) {
          continue;
        }
        pixels[y * width + x] = level;
      }
    }
  }
  for (const { box, stencil } of page.words) paint(box, 0, stencil);
  for (const box of page.rules) paint(box, 0);
  for (const { ground } of page.codes) paint(ground, 255);
  for (const { box, stencil } of page.codes) paint(box, 0, stencil);
  return { pixels, width, height };
}

/** Where the codes begin and end, across (0) or down (1), with some paper around them. */
function extent(page: Page, axis: 0 | 1): [number, number] {
  const start = Math.min(...page.codes.map(({ ground }) => ground[axis])) - AROUND_CODES;
  const end = Math.max(...page.codes.map(({ ground }) => ground[axis] + ground[axis + 2]!)) + AROUND_CODES;
  return [Math.max(0, start), Math.min(axis === 0 ? page.width : page.height, end)];
}
