/**
 * Draws a PDF page's pictures strip by strip.
 *
 * PDF.js gives each picture a canvas of its full size, which for a 600 dpi scan is twice what an iPhone allows.
 */

import { canvas, type Context } from "../pictures/grey.ts";
import type { Matrix, Page, PDFJS, Samples } from "./pdf-library.ts";

declare const pdfjsLib: PDFJS;

/** `ink` is the colour of a stencil. The matrix takes the unit square to the picture's place on the page. */
export type Picture = { samples: Samples; matrix: DOMMatrix; ink?: number[] };

const STRIP_PIXELS = 2_000_000;
/** Strips overlap by so many rows, which leaves no pale seam. */
const OVERLAP = 4;
/** PDF.js's kinds of samples. */
const [RGB, RGBA] = [2, 3];
const [BLACK, WHITE, CLEAR] = [[0, 0, 0, 255], [255, 255, 255, 255], [0, 0, 0, 0]];

/** In the order in which they are painted. */
export async function picturesOn(page: Page): Promise<Picture[]> {
  const { OPS } = pdfjsLib;
  const { fnArray, argsArray } = await page.getOperatorList();
  const samplesOf = (id: string): Promise<Samples | null> =>
    new Promise((resolve) => (id.startsWith("g_") ? page.commonObjs : page.objs).get(id, resolve));
  const pictures: Picture[] = [];
  let state = { matrix: new DOMMatrix(), ink: BLACK };
  const saved: (typeof state)[] = [];
  const transform = (by: Matrix | null): unknown =>
    state = { ...state, matrix: state.matrix.multiply(new DOMMatrix([...by ?? [1, 0, 0, 1, 0, 0]])) };
  for (const [at, operation] of fnArray.entries()) {
    const operands = argsArray[at]!;
    if (operation === OPS.save || operation === OPS.paintFormXObjectBegin) saved.push(state);
    if (operation === OPS.restore || operation === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    if (operation === OPS.transform) transform(operands as Matrix);
    if (operation === OPS.paintFormXObjectBegin) transform(operands[0] as Matrix | null);
    if (operation === OPS.setFillRGBColor) state = { ...state, ink: [...operands as number[], 255] };
    if (operation === OPS.paintImageXObject) {
      const samples = await samplesOf(operands[0] as string);
      if (samples) pictures.push({ samples, matrix: state.matrix });
    }
    if (operation === OPS.paintImageMaskXObject) {
      const samples = await samplesOf((operands[0] as { data: string }).data);
      if (samples) pictures.push({ samples, ...state });
    }
  }
  return pictures;
}

/** `view` takes the page to the context's pixels. */
export function paint(context: Context, view: Matrix, { samples, matrix, ink }: Picture): void {
  const { width, height } = samples;
  const rows = Math.ceil(STRIP_PIXELS / width);
  const strip = canvas(width, 1);
  context.save();
  context.setTransform(new DOMMatrix(view).multiply(matrix).translate(0, 1).scale(1 / width, -1 / height));
  context.imageSmoothingQuality = "high";
  for (let top = 0; top < height; top += rows) {
    strip.canvas.height = Math.min(rows + OVERLAP, height - top);
    strip.putImageData(rowsOf(samples, top, strip.canvas.height, ink), 0, 0);
    context.drawImage(strip.canvas, 0, top);
  }
  context.restore();
  strip.canvas.width = 0;
}

function rowsOf({ width, kind, data }: Samples, top: number, count: number, ink?: number[]): ImageData {
  const image = new ImageData(width, count);
  if (kind === RGBA) {
    image.data.set(data.subarray(4 * width * top, 4 * width * (top + count)));
  } else if (kind === RGB) {
    image.data.fill(255);
    for (let from = 3 * width * top, to = 0; to < image.data.length; to++) {
      if (to % 4 < 3) image.data[to] = data[from++] ?? 255;
    }
  } else {
    const colours = new Uint32Array(Uint8Array.from(ink ? [...ink, ...CLEAR] : [...BLACK, ...WHITE]).buffer);
    const [pixels, stride] = [new Uint32Array(image.data.buffer), Math.ceil(width / 8)];
    for (let y = 0; y < count; y++) {
      for (let x = 0; x < width; x++) {
        pixels[y * width + x] = colours[(data[(top + y) * stride + (x >> 3)] ?? 255) >> (7 - x % 8) & 1]!;
      }
    }
  }
  return image;
}
