/**
 * The worker's side of core/remote.ts. Its first message is the compiled core.
 *
 * It is given bytes, never a Blob: in WebKit, the workers of a local page cannot read one.
 */

import type { Reading } from "../core/answers.ts";
import { type Bytes, CoreError, type Input, Instance } from "../core/instance.ts";
import type { Drawing, Page } from "../paper/page.ts";
import { raster, stencilled } from "../paper/stencils.ts";
import { measure } from "../paper/typeset.ts";
import { type Grey, greyOf } from "../pictures/grey.ts";

/** What was read from a picture, its record for the pile, and its preview. */
export type Scan = [Reading, Bytes, Bytes];
export type Tasks = typeof tasks;
export type Request = { task: keyof Tasks; parameters: unknown[] };
export type Reply = { value: unknown } | { error: [string, string, string | null] } | { trap: string };

/** `head` is the start of the picture's file, and `milliseconds` a limit. */
type Options = { head?: Bytes; isOwnFile?: boolean; isCutShort?: boolean; milliseconds?: number };

let core: Instance;

function read(
  { pixels, width, height }: Grey,
  { head, isOwnFile = false, isCutShort = false, milliseconds = 0 }: Options = {},
): Scan {
  return core.call<Reading>(
    "readPixels",
    [pixels, head],
    width,
    height,
    Number(isOwnFile),
    milliseconds,
    Number(isCutShort),
  ) as Scan;
}

async function pixelsOf(bitmap: ImageBitmap): Promise<Grey> {
  try {
    return await greyOf(bitmap.width, bitmap.height, (context, top) => context.drawImage(bitmap, 0, -top));
  } finally {
    bitmap.close();
  }
}

const tasks = {
  call: (name: string, inputs?: Input[], ...numbers: number[]): unknown =>
    core.call(name, inputs, ...numbers),
  read,

  /** In the core, since some browsers spoil what passes through a canvas. Null if the browser must decode it. */
  readJPEG(file: Bytes): Scan | null {
    const scan = core.call<Reading | null>("readJPEG", [file]);
    return scan[0] && scan as Scan;
  },

  async readBitmap(bitmap: ImageBitmap, options: Options): Promise<Scan> {
    return read(await pixelsOf(bitmap), options);
  },

  openZIP(file: Bytes, name: string, mostMemberBytes: number): void {
    core.services.readFile = (offset, count) => file.subarray(offset, offset + count);
    core.call("openZIP", [name], file.length, mostMemberBytes);
  },

  /** Of the JPEGs in a PDF, at most `most`. */
  lateHeights(file: Bytes, most: number): [offset: number, height: number][] {
    core.services.readFile = (offset, count) => file.subarray(offset, offset + count);
    try {
      return core.call<[number, number][]>("lateHeights", [], file.length, most)[0];
    } finally {
      delete core.services.readFile;
    }
  },

  draw(printout: number, page: number): Page {
    const [drawing, ...cells] = core.call<Drawing>("draw", [], printout, page);
    return stencilled(drawing, cells);
  },

  readBack: (page: Page): string[] => read(raster(page))[0].codes.map((code) => code.text),
};

async function reply({ task, parameters }: Request): Promise<Reply> {
  try {
    return { value: await (tasks[task] as (...parameters: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    return error instanceof CoreError
      ? { error: [error.kind, error.message, error.hint] }
      : { trap: String(error) };
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  let last = Instance.start(module).then((instance) => {
    core = instance;
    core.services.measure = (json) => measure(JSON.parse(json));
  }, (error) => postMessage({ trap: String(error) }));
  onmessage = ({ data }: MessageEvent<Request>) => {
    last = last.then(async () => postMessage(await reply(data)));
  };
};
