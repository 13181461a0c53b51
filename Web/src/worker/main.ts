/** The worker's side of core/remote.ts. Its first message is the compiled core. */

import type { Reading } from "../core/answers.ts";
import { type Bytes, CoreError, type Input, Instance } from "../core/instance.ts";
import type { Drawing, Page } from "../paper/page.ts";
import { raster, stencilled } from "../paper/stencils.ts";
import { measure } from "../paper/typeset.ts";
import { type Grey, greyOf } from "../pictures/grey.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** What was read from a picture, its record for the pile, and its preview. */
export type Scan = [Reading, Bytes, Bytes];
export type Tasks = typeof tasks;
export type Request = { task: keyof Tasks; parameters: unknown[] };
export type Reply = { value: unknown } | { error: [string, string, string | null] } | { trap: string };

let core: Instance;

function bytesOf(blob: Blob): Bytes {
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
}

function read({ pixels, width, height }: Grey, { head, isOwnFile = false, milliseconds = 0 }: {
  head?: Bytes;
  isOwnFile?: boolean;
  milliseconds?: number;
} = {}): Scan {
  return core.call<Reading>(
    "readPixels",
    [pixels, head],
    width,
    height,
    Number(isOwnFile),
    milliseconds,
  ) as Scan;
}

async function pixelsOf(bitmap: ImageBitmap): Promise<Grey> {
  try {
    return await greyOf(bitmap.width, bitmap.height, (context, top) => context.drawImage(bitmap, 0, -top));
  } finally {
    bitmap.close();
  }
}

async function readPicture(file: Blob): Promise<Scan> {
  return read(await pixelsOf(await createImageBitmap(file)), { head: bytesOf(file.slice(0, 1024)) });
}

const tasks = {
  call: (name: string, inputs?: Input[], ...numbers: number[]): unknown =>
    core.call(name, inputs, ...numbers),
  read,
  readPicture,

  /** In the core, since some browsers spoil what passes through a canvas. */
  readJPEG(file: Blob): Scan | Promise<Scan> {
    const scan = core.call<Reading | null>("readJPEG", [bytesOf(file)]);
    return scan[0] ? scan as Scan : readPicture(file);
  },

  async readFrame(frame: ImageBitmap, milliseconds: number): Promise<Scan> {
    return read(await pixelsOf(frame), { milliseconds });
  },

  openZIP(file: Blob): void {
    core.services.readZIP = (offset, count) => bytesOf(file.slice(offset, offset + count));
    core.call("openZIP", [], file.size);
  },

  draw(printout: number, page: number): Page {
    const [drawing, ...modules] = core.call<Drawing>("draw", [], printout, page);
    return stencilled(drawing, modules);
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
