/** Turns a file into jobs: one for each picture, page or text in it. */

import type { Bytes, Reading, Sniffed } from "../core/boundary.ts";
import { CoreError } from "../core/instance.ts";
import { aside, Remote } from "../core/remote.ts";
import type { Job } from "./job.ts";
import { MOST_PAGES, pagesOf } from "./pdf.ts";
import * as t from "../words.ts";

/** docs/app.md lists these. */
const MOST_MEGABYTES = { picture: 100, PDF: 500, ZIP: 500, text: 50 };
/** The browser holds four bytes for each pixel that it decodes. */
const MOST_MEGAPIXELS = 80;
/** The core looks this far for the start of a PDF. */
const HEAD_BYTES = 1 << 16;

/** Whether nobody needs to hear of it among other files. One that cannot be read will be named in its turn. */
export async function isClutter(file: Blob, path: string, sniffer: Remote): Promise<boolean> {
  try {
    return await sniffer.call("isClutter", { head: await headOf(file), path });
  } catch {
    return false;
  }
}

/** `sniffer` tells what kind of file each is. */
export async function* jobsIn(
  file: Blob,
  name: string,
  sniffer: Remote,
  isInZIP = false,
): AsyncGenerator<Job> {
  try {
    const sniffed = await sniffer.call("sniff", { head: await headOf(file) });
    if (sniffed.kind === "text") {
      checkSize(file.size, "text");
      return yield { name, text: await bytesOf(file) };
    }
    if (sniffed.kind === "jpeg") {
      checkSize(file.size, "picture");
      return yield {
        name,
        read: (reader) => IS_ON_PAPER ? readPicture(file, reader) : readJPEG(file, reader),
      };
    }
    if (sniffed.kind !== "other") {
      if (IS_ON_PAPER) throw new CoreError("unsupported", t.notOnPaper());
      else return yield* jobsInContainer(file, name, sniffer, sniffed, isInZIP);
    }
    const { picture, isCutShort } = !IS_ON_PAPER && sniffed.isPNG ? await wholePNG(file) : { picture: file };
    if (sniffed.mayDecode && await isPicture(picture)) {
      return yield { name, read: (reader) => readPicture(picture, reader, isCutShort) };
    }
    if (sniffed.isPicture) checkSize(file.size, "picture");
    throw CoreError.from(sniffed.refusal);
  } catch (failure) {
    yield { name, failure };
  }
}

async function* jobsInContainer(
  file: Blob,
  name: string,
  sniffer: Remote,
  sniffed: Extract<Sniffed, { kind: "zip" | "pdf" }>,
  isInZIP: boolean,
): AsyncGenerator<Job> {
  checkSize(file.size, sniffed.kind === "pdf" ? "PDF" : "ZIP");
  if (sniffed.kind === "pdf") {
    return yield* pagesOf(await withHeights(file.slice(sniffed.start), sniffer), name);
  }
  if (isInZIP) throw new CoreError("unsupported", t.innerZIP());
  yield* jobsInZIP(file, name, sniffer);
}

async function bytesOf(file: Blob): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}

function headOf(file: Blob): Promise<Bytes> {
  return bytesOf(file.slice(0, HEAD_BYTES));
}

async function readJPEG(file: Blob, reader: Remote): Promise<Reading> {
  const bytes = await bytesOf(file);
  return await reader.run("readJPEG", [bytes], [bytes.buffer]) ?? readPicture(file, reader);
}

async function readPicture(file: Blob, reader: Remote, isCutShort = false): Promise<Reading> {
  const [head, bitmap] = [await headOf(file), await createImageBitmap(file)];
  return reader.run("readBitmap", [bitmap, { head, isCutShort }], [bitmap]);
}

async function wholePNG(file: Blob): Promise<{ picture: Blob; isCutShort?: boolean }> {
  checkSize(file.size, "picture");
  if (await file.slice(-8, -4).text() === "IEND") return { picture: file };
  const mended = await aside("mendPNG", { file: await bytesOf(file), mostPixels: MOST_MEGAPIXELS * 1e6 });
  return mended ? { picture: new Blob([mended.file]), isCutShort: mended.isCutShort } : { picture: file };
}

/** A sheet feeder may give a picture's height only at its end, where PDF.js does not always find it. */
async function withHeights(pdf: Blob, core: Remote): Promise<Blob> {
  const bytes = await bytesOf(pdf);
  const parts: BlobPart[] = [];
  let done = 0;
  for (const { offset, height } of await core.run("lateHeights", [bytes, MOST_PAGES], [bytes.buffer])) {
    parts.push(pdf.slice(done, offset), Uint8Array.of(height >> 8, height & 0xFF));
    done = offset + 2;
  }
  return new Blob([...parts, pdf.slice(done)]);
}

async function* jobsInZIP(file: Blob, name: string, sniffer: Remote): AsyncGenerator<Job> {
  const core = new Remote();
  try {
    const bytes = await bytesOf(file);
    await core.run("openZIP", [bytes, name, MOST_MEGABYTES.picture * 1e6], [bytes.buffer]);
    while (true) {
      const member = await core.call("nextInZIP");
      if (!member) return;
      if (member.failure) {
        if (member.name === name) throw CoreError.from(member.failure);
        yield { name: member.name, failure: CoreError.from(member.failure) };
        continue;
      }
      const inner = new Blob([member.content!]);
      if (!await isClutter(inner, member.name, sniffer)) yield* jobsIn(inner, member.name, sniffer, true);
    }
  } catch (error) {
    if (!(error instanceof CoreError) || error.kind !== "damaged") throw error;
    throw new CoreError(error.kind, { message: t.zipDamaged(), hint: error.hint });
  } finally {
    core.stop();
  }
}

/** The browser tells a picture's size without decoding it. */
async function isPicture(file: Blob): Promise<boolean> {
  if (file.size > MOST_MEGABYTES.picture * 1e6) return false;
  const image = new Image();
  const isLoaded = await new Promise((resolve) => {
    [image.onload, image.onerror] = [() => resolve(true), () => resolve(false)];
    // With no type, no picture is taken for an SVG document.
    image.src = URL.createObjectURL(file.slice());
  });
  URL.revokeObjectURL(image.src);
  if (image.naturalWidth * image.naturalHeight > MOST_MEGAPIXELS * 1e6) {
    throw overLimit(t.tooManyMegapixels({ limit: MOST_MEGAPIXELS }));
  }
  return isLoaded === true;
}

function checkSize(bytes: number, kind: keyof typeof MOST_MEGABYTES): void {
  if (bytes > MOST_MEGABYTES[kind] * 1e6) {
    throw overLimit(t.tooManyMegabytes({ limit: MOST_MEGABYTES[kind] }));
  }
}

function overLimit(message: string): CoreError {
  return new CoreError("over-limit", t.tooMuchForPage({ fact: message }));
}
