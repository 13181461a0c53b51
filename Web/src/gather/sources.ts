/** Turns a file into jobs: one for each picture, page or text in it. */

import type { Words } from "../core/answers.ts";
import { type Bytes, CoreError } from "../core/instance.ts";
import { aside, Remote } from "../core/remote.ts";
import type { Scan } from "../worker/main.ts";
import { MOST_PAGES, pagesOf } from "./pdf.ts";

export type Job =
  | { name: string; read(reader: Remote): Promise<Scan> }
  | { name: string; text: string }
  | { name: string; failure: unknown };

/** What the core makes of a file's first bytes. */
type Sniffed =
  | { kind: "jpeg" | "png" | "picture" | "zip" | "heif" | "tiff" | "pnm" | "video" | "unknown" }
  | { kind: "pdf"; start: number }
  | { kind: "text"; encoding: string }
  | { kind: "raw" | "other"; message: string; hint: string };

/** A file in a ZIP, or the ZIP itself if the failure is of the whole. */
type Member = { name: string; failure: (Words & { kind: string }) | null };

/** docs/app.md lists these. */
const MOST_MEGABYTES = { picture: 100, PDF: 500, ZIP: 500, text: 50 };
/** The browser holds four bytes for each pixel that it decodes. */
const MOST_MEGAPIXELS = 80;
/** The core looks this far for the start of a PDF. */
const HEAD_BYTES = 1 << 16;

/** What the program reads and this page does not, and what neither knows. */
const UNREAD = {
  heif: [
    "It is a HEIC photo, which this browser cannot read.",
    "Open this page in Safari, or export the photo as JPEG. The camera here works too.",
  ],
  tiff: ["It is a TIFF or a raw photo, which this page does not read.", "Save it as JPEG, PNG or PDF."],
  pnm: ["It is a PNM picture, which this page does not read.", "Save it as JPEG, PNG or PDF."],
  video: ["It is a video.", "Add photos, or use the camera here."],
  unknown: ["It is damaged, or it is not a photo, a PDF or a text.", "Photos can be JPEG, PNG or WebP."],
} satisfies Record<string, [message: string, hint: string]>;

/** Whether nobody needs to hear of it among other files. One that cannot be read will be named in its turn. */
export async function isClutter(file: Blob, path: string, sniffer: Remote): Promise<boolean> {
  try {
    return (await sniffer.call<boolean>("isClutter", [await bytesOf(file.slice(0, HEAD_BYTES)), path]))[0];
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
    const [sniffed] = await sniffer.call<Sniffed>("sniff", [await bytesOf(file.slice(0, HEAD_BYTES))]);
    switch (sniffed.kind) {
      case "jpeg":
        checkSize(file.size, "picture");
        return yield { name, read: (reader) => readJPEG(file, reader) };
      case "zip":
        if (isInZIP) throw unsupported("It is a ZIP inside a ZIP.", "Unpack it, and add the pictures.");
        checkSize(file.size, "ZIP");
        return yield* jobsInZIP(file, name, sniffer);
      case "pdf":
        checkSize(file.size, "PDF");
        return yield* pagesOf(await withHeights(file.slice(sniffed.start), sniffer), name);
      case "text":
        checkSize(file.size, "text");
        return yield { name, text: await textOf(file, sniffed.encoding) };
    }
    const { picture, isCutShort } = sniffed.kind === "png" ? await wholePNG(file) : { picture: file };
    // Of these two, Safari would show the first page or the thumbnail, and say nothing of the rest.
    if (sniffed.kind !== "tiff" && sniffed.kind !== "raw" && await isPicture(picture)) {
      return yield { name, read: (reader) => readPicture(picture, reader, isCutShort) };
    }
    if ("message" in sniffed) throw unsupported(sniffed.message, sniffed.hint);
    if (sniffed.kind === "picture") checkSize(file.size, "picture");
    const [message, hint] =
      UNREAD[sniffed.kind === "picture" || sniffed.kind === "png" ? "unknown" : sniffed.kind];
    throw unsupported(message, hint);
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

async function readPicture(file: Blob, reader: Remote, isCutShort = false): Promise<Scan> {
  const [head, bitmap] = [await bytesOf(file.slice(0, HEAD_BYTES)), await createImageBitmap(file)];
  return reader.run("readBitmap", [bitmap, { head, isCutShort }], [bitmap]);
}

/** A browser refuses a PNG that lacks its end marker, however much of the picture is there. */
async function wholePNG(file: Blob): Promise<{ picture: Blob; isCutShort?: boolean }> {
  checkSize(file.size, "picture");
  if (await file.slice(-8, -4).text() === "IEND") return { picture: file };
  const [isCutShort, mended] = await aside<boolean | null>(
    "mendPNG",
    [await bytesOf(file)],
    MOST_MEGAPIXELS * 1e6,
  );
  return mended ? { picture: new Blob([mended]), isCutShort: !!isCutShort } : { picture: file };
}

/** A sheet feeder may give a picture's height only at its end, where PDF.js does not always find it. */
async function withHeights(pdf: Blob, core: Remote): Promise<Blob> {
  const bytes = await bytesOf(pdf);
  const parts: BlobPart[] = [];
  let done = 0;
  for (const [offset, height] of await core.run("lateHeights", [bytes, MOST_PAGES], [bytes.buffer])) {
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
      const [member, content] = await core.call<Member | null>("nextInZIP");
      if (!member) return;
      if (member.failure) {
        const { kind, message, hint } = member.failure;
        if (member.name === name) throw new CoreError(kind, message, hint);
        yield { name: member.name, failure: new CoreError(kind, message, hint) };
        continue;
      }
      const inner = new Blob([content!]);
      if (!await isClutter(inner, member.name, sniffer)) yield* jobsIn(inner, member.name, sniffer, true);
    }
  } catch (error) {
    if (!(error instanceof CoreError) || error.kind !== "damaged") throw error;
    throw new CoreError(error.kind, "The ZIP is damaged, or ends early.", error.hint);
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

async function textOf(file: Blob, encoding: string): Promise<string> {
  return new TextDecoder(encoding).decode(await file.arrayBuffer());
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
