/** The pages of a PDF, drawn by PDF.js. */

import { scriptAddress } from "../core/embedded.ts";
import { CoreError } from "../core/instance.ts";
import { type Remote, unpacked } from "../core/remote.ts";
import { greyOf } from "../pictures/grey.ts";
import type { Scan } from "../worker/main.ts";
import type { Job } from "./sources.ts";

type Viewport = { width: number; height: number };
type Page = {
  getViewport(options: { scale: number; offsetY?: number }): Viewport;
  render(
    options: { canvasContext: unknown; viewport: Viewport; intent: "print" },
  ): { promise: Promise<void> };
  cleanup(): void;
};
type PDF = {
  numPages: number;
  getPage(number: number): Promise<Page>;
  getMetadata(): Promise<{ info: { Creator?: string } }>;
};
declare const pdfjsLib: {
  PDFWorker: new (options: { port: Worker; verbosity: number }) => unknown;
  getDocument(options: object): { promise: Promise<PDF>; destroy(): Promise<void> };
};

/** At 300 dpi, each module of our own pages is whole pixels. */
const PIXELS_A_POINT = 300 / 72;
/** Scanning apps take a pixel for a point, which makes pages a metre high. */
const LONGEST_SIDE = 4200;
export const MOST_PAGES = 10_000;

let address: Promise<string> | undefined;

/** Returns the address of its worker. The page's policy knows this script by its hash. */
async function loadLibrary(): Promise<string> {
  const script = document.createElement("script");
  script.textContent = await unpacked("pdf");
  document.head.append(script);
  return scriptAddress(await unpacked("pdf-worker"));
}

export async function* pagesOf(file: Blob, name: string): AsyncGenerator<Job> {
  const port = new Worker(await (address ??= loadLibrary()));
  const loading = pdfjsLib.getDocument({
    data: new Uint8Array(await file.arrayBuffer()),
    worker: new pdfjsLib.PDFWorker({ port, verbosity: 0 }),
    // A font in a PDF must never become a script, and the words are not needed.
    isEvalSupported: false,
    disableFontFace: true,
    maxImageSize: 150e6,
    verbosity: 0,
  });
  const reads: Promise<unknown>[] = [];
  try {
    const pdf = await loading.promise.catch((error: Error) => {
      throw error.name === "PasswordException"
        ? new CoreError(
          "unsupported",
          "The PDF itself is locked with a password.",
          "Save a copy without one.",
        )
        : new CoreError(
          "damaged",
          "The PDF is damaged.",
          "Copy it again from where it came, or scan the pages again.",
        );
    });
    if (pdf.numPages > MOST_PAGES) {
      throw new CoreError(
        "over-limit",
        "The PDF has more than 10,000 pages.",
        "Add just the pages with codes.",
      );
    }
    const isOwnFile = (await pdf.getMetadata()).info.Creator === "coldpress";
    for (let number = 1; number <= pdf.numPages; number++) {
      const read = (reader: Remote): Promise<Scan> => {
        const scan = pdf.getPage(number).then((page) => readPage(page, reader, isOwnFile));
        reads.push(scan.then(() => {}, () => {}));
        return scan;
      };
      yield { name: `${name}, page ${number}`, read };
    }
  } finally {
    Promise.all(reads).then(() => loading.destroy()).finally(() => port.terminate());
  }
}

/** A page that shows codes and does not give them is drawn again, twice as fine. */
async function readPage(page: Page, reader: Remote, isOwnFile: boolean): Promise<Scan> {
  async function readAt(scale: number): Promise<Scan> {
    const { width, height } = page.getViewport({ scale });
    const grey = await greyOf(
      Math.ceil(width),
      Math.ceil(height),
      (canvasContext, top) =>
        page.render({ canvasContext, viewport: page.getViewport({ scale, offsetY: -top }), intent: "print" })
          .promise,
    );
    return reader.run("read", [grey, { isOwnFile }], [grey.pixels.buffer]);
  }
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.min(PIXELS_A_POINT, LONGEST_SIDE / Math.max(width, height));
  try {
    const first = await readAt(scale);
    if (["no-codes", "cut-off", undefined].includes(first[0].diagnosis?.kind)) return first;
    const second = await readAt(2 * scale);
    return second[0].codes.length > first[0].codes.length ? second : first;
  } finally {
    page.cleanup();
  }
}
