/** Grey pixels from whatever can be drawn on a canvas. */

import type { Bytes } from "../core/boundary.ts";
import { CoreError } from "../core/instance.ts";
import * as t from "../words.ts";

export type Grey = { pixels: Bytes; width: number; height: number };
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** An iPhone draws nothing on a larger canvas. */
export const MOST_CANVAS_PIXELS = 16_777_216;
/** Bands that are smaller still keep the page answering. */
const BAND_PIXELS = 9_000_000;

let isCanvasTrue = false;

/** A canvas whose pixels can be read back. Browsers that resist fingerprinting give noise instead. */
export function canvas(width: number, height: number): Context {
  const surface = typeof document === "undefined"
    ? new OffscreenCanvas(1, 1)
    : document.createElement("canvas");
  [surface.width, surface.height] = [width, height];
  const context = surface.getContext("2d", { willReadFrequently: true }) as Context;
  if (isCanvasTrue) return context;
  [context.canvas.width, context.canvas.height] = [16, 16];
  context.fillStyle = "#808080";
  context.fillRect(0, 0, 16, 16);
  // Others change the lowest bits only, which does no harm.
  isCanvasTrue = context.getImageData(0, 0, 16, 16).data.every((level, at) =>
    at % 4 === 3 || Math.abs(level - 128) < 8
  );
  if (isCanvasTrue) return canvas(width, height);
  throw new CoreError("system", t.canvasScrambled());
}

/** `paint` draws the picture from its row `top` on. What is transparent comes out white. */
export async function greyOf(
  width: number,
  height: number,
  paint: (context: Context, top: number) => unknown,
): Promise<Grey> {
  const pixels = new Uint8Array(width * height);
  const rows = Math.min(height, Math.ceil(BAND_PIXELS / width));
  const context = canvas(width, rows);
  try {
    for (let top = 0; top < height; top += rows) {
      context.fillStyle = "white";
      context.fillRect(0, 0, width, rows);
      await paint(context, top);
      const { data } = context.getImageData(0, 0, width, Math.min(rows, height - top));
      for (let from = 0, to = top * width; from < data.length; from += 4) {
        pixels[to++] = (77 * data[from]! + 150 * data[from + 1]! + 29 * data[from + 2]! + 128) >> 8;
      }
    }
  } finally {
    // Safari holds a canvas's memory until it is emptied.
    context.canvas.width = 0;
  }
  return { pixels, width, height };
}
