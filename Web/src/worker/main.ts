/**
 * The worker's side of core/remote.ts. Its first message is the compiled core.
 *
 * It is given bytes, never a Blob: in WebKit, the workers of a local page cannot read one.
 */

import type { Bytes, Failure, Reading } from "../core/boundary.ts";
import { type Answer, type Call, CoreError, Instance } from "../core/instance.ts";
import { MARK } from "../language/phrase.ts";
import type { Page } from "../paper/page.ts";
import { raster, stencilled } from "../paper/stencils.ts";
import { measure } from "../paper/typeset.ts";
import { type Grey, greyOf } from "../pictures/grey.ts";

export type Tasks = typeof allTasks;
export type Request = { task: keyof Tasks; parameters: unknown[] };
export type Reply = { value: unknown } | { failure: Failure } | { trap: string };

/** `head` is the start of the picture's file, and `milliseconds` a limit. */
type Options = { head?: Bytes; isOwnFile?: boolean; isCutShort?: boolean; milliseconds?: number };

let core: Instance;

function read(grey: Grey, options: Options = {}): Reading {
  return core.call("readPixels", { ...grey, ...options });
}

async function pixelsOf(bitmap: ImageBitmap): Promise<Grey> {
  try {
    return await greyOf(bitmap.width, bitmap.height, (context, top) => context.drawImage(bitmap, 0, -top));
  } finally {
    bitmap.close();
  }
}

function call(...[name, ...request]: Call): unknown {
  return core.call(name, ...request);
}

async function readBitmap(bitmap: ImageBitmap, options: Options): Promise<Reading> {
  return read(await pixelsOf(bitmap), options);
}

const allTasks = {
  call,
  readBitmap,
  read,

  /** In the core, since some browsers spoil what passes through a canvas. Null if the browser must decode it. */
  readJPEG: (file: Bytes): Reading | null => core.call("readJPEG", { file }),

  openZIP(file: Bytes, name: string, mostMemberBytes: number): void {
    core.services.readFile = (offset, count) => file.subarray(offset, offset + count);
    core.call("openZIP", { name, size: file.length, mostMemberBytes });
  },

  /** Of the JPEGs in a PDF, at most `most`. */
  lateHeights(file: Bytes, most: number): Answer<"lateHeights"> {
    core.services.readFile = (offset, count) => file.subarray(offset, offset + count);
    try {
      return core.call("lateHeights", { size: file.length, most });
    } finally {
      delete core.services.readFile;
    }
  },

  addContent: (piece: Bytes): void => core.call("addContent", { piece }),
  draw: (page: number): Page => stencilled(core.call("draw", { page }), page),
  readBack: (page: Page): string[] => page.codes.length > 0 ? core.call("readBack", raster(page)) : [],
};

const tasks: Partial<Tasks> = IS_ON_PAPER ? { call, readBitmap } : allTasks;

async function reply({ task, parameters }: Request): Promise<Reply> {
  try {
    return { value: await (tasks[task] as (...parameters: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    return error instanceof CoreError
      ? { failure: { kind: error.kind, message: error.message, hint: error.hint } }
      : { trap: String(error) };
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  let last = Instance.start(module).then((instance) => {
    core = instance;
    core.call("takeMark", { mark: MARK });
    if (!IS_ON_PAPER) core.services.measure = (json) => measure(JSON.parse(json));
  }, (error) => postMessage({ trap: String(error) }));
  onmessage = ({ data }: MessageEvent<Request>) => {
    last = last.then(async () => postMessage(await reply(data)));
  };
};
