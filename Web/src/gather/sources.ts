/** Turns a file into jobs: one for each picture, page or text in it. */

import { type Bytes, CoreError } from "../core/instance.ts";
import { Remote } from "../core/remote.ts";
import type { Scan } from "../worker/main.ts";
import { pagesOf } from "./pdf.ts";

export type Job =
  | { name: string; read(reader: Remote): Promise<Scan> }
  | { name: string; text: string }
  | { name: string; failure: unknown };

/** docs/app.md lists these. */
const MOST_MEGABYTES = { picture: 100, PDF: 500, ZIP: 500, text: 50 };
/** The browser holds four bytes for each pixel that it decodes. */
const MOST_MEGAPIXELS = 80;
const MOST_IN_ZIP = 10_000;
const HEAD_BYTES = 1024;

/** What file managers leave in folders. */
export function isClutter(path: string): boolean {
  return /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i.test(path);
}

export async function* jobsIn(file: Blob, name: string, isInZIP = false): AsyncGenerator<Job> {
  try {
    const head = String.fromCharCode(...await bytesOf(file.slice(0, HEAD_BYTES)));
    if (head.startsWith("\xFF\xD8\xFF")) {
      checkSize(file.size, "picture");
      yield { name, read: (reader) => readJPEG(file, reader) };
    } else if (head.startsWith("PK\x03\x04")) {
      if (isInZIP) throw unsupported("It is a ZIP inside a ZIP.", "Unpack it, and add the pictures.");
      checkSize(file.size, "ZIP");
      yield* jobsInZIP(file, name);
    } else if (head.includes("%PDF-")) {
      checkSize(file.size, "PDF");
      yield* pagesOf(file, name);
    } else if (/^(II\*\0|MM\0\*)/.test(head)) {
      // Safari would show its first page, or its thumbnail, and say nothing of the rest.
      throw unsupported(
        "It is a TIFF or a raw photo, which this page does not read.",
        "Save it as JPEG, PNG or PDF.",
      );
    } else if (await isPicture(file)) {
      yield { name, read: (reader) => readPicture(file, reader) };
    } else {
      yield { name, text: await textOf(file, head) };
    }
  } catch (failure) {
    yield { name, failure };
  }
}

async function bytesOf(file: Blob): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}

async function readJPEG(file: Blob, reader: Remote): Promise<Scan> {
  const bytes = await bytesOf(file);
  return await reader.run("readJPEG", [bytes], [bytes.buffer]) ?? readPicture(file, reader);
}

async function readPicture(file: Blob, reader: Remote): Promise<Scan> {
  const [head, bitmap] = [await bytesOf(file.slice(0, HEAD_BYTES)), await createImageBitmap(file)];
  return reader.run("readBitmap", [bitmap, { head }], [bitmap]);
}

async function* jobsInZIP(file: Blob, name: string): AsyncGenerator<Job> {
  const core = new Remote();
  const damaged = (): never => {
    throw new CoreError(
      "damaged",
      "The ZIP is damaged or locked.",
      "Download it again, or unpack it and add the pictures.",
    );
  };
  try {
    const bytes = await bytesOf(file);
    await core.run("openZIP", [bytes], [bytes.buffer]).catch(damaged);
    for (let count = 0;; count++) {
      const [entry] = await core.call<{ name: string; size: number } | null>("nextInZIP").catch(damaged);
      if (!entry && count === 0) {
        throw unsupported("The ZIP has no files in it.", "Add the photos themselves.");
      }
      if (!entry) return;
      if (count === MOST_IN_ZIP) {
        throw overLimit(`It holds more than ${MOST_IN_ZIP.toLocaleString("en")} files.`);
      }
      if (isClutter(entry.name)) continue;
      const inner = `${entry.name} in ${name}`;
      try {
        checkSize(entry.size, "picture");
        const [, content] = await core.call("contentInZIP").catch(damaged);
        yield* jobsIn(new Blob([content!]), inner, true);
      } catch (failure) {
        yield { name: inner, failure };
      }
    }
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
    throw overLimit(`It has more than ${MOST_MEGAPIXELS} megapixels.`);
  }
  return isLoaded === true;
}

async function textOf(file: Blob, head: string): Promise<string> {
  if (/^.{4}ftyp(hei|hev|mif|msf)/s.test(head)) {
    throw unsupported(
      "It is a HEIC photo, which this browser cannot read.",
      "Open this page in Safari, or export the photo as JPEG. The camera here works too.",
    );
  }
  if (/^(.{4}ftyp|\cZ\x45\xDF\xA3)/s.test(head)) {
    throw unsupported("It is a video.", "Add photos, or use the camera here.");
  }
  checkSize(file.size, "text");
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    [reader.onload, reader.onerror] = [resolve, reject];
    reader.readAsText(file);
  });
  const text = String(reader.result);
  if (!text.slice(0, 1024).includes("\0")) return text;
  throw unsupported(
    "It is damaged, or it is not a photo, a PDF or a text.",
    "Photos can be JPEG, PNG or WebP.",
  );
}

function checkSize(bytes: number, kind: keyof typeof MOST_MEGABYTES): void {
  if (bytes > MOST_MEGABYTES[kind] * 1e6) throw overLimit(`It is larger than ${MOST_MEGABYTES[kind]} MB.`);
}

function overLimit(message: string): CoreError {
  return new CoreError(
    "over-limit",
    `${message} That is too much for this page.`,
    "Add ordinary photos of the pages instead.",
  );
}

function unsupported(message: string, hint: string): CoreError {
  return new CoreError("unsupported", message, hint);
}
