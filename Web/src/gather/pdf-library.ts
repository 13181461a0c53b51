/** PDF.js, as far as it is used. */

import { scriptAddress } from "../core/embedded.ts";
import { unpacked } from "../core/remote.ts";

export type Matrix = [number, number, number, number, number, number];
type Viewport = { width: number; height: number; transform: Matrix };
/** Unless `kind` says otherwise, there is a bit a pixel, with 0 for ink. */
export type Samples = { width: number; height: number; kind?: number; data: Uint8Array };
type Objects = { get(id: string, take: (samples: Samples | null) => void): void };
export type Page = {
  userUnit: number;
  objs: Objects;
  commonObjs: Objects;
  getViewport(options: { scale: number; offsetY?: number }): Viewport;
  getAnnotations(): Promise<{ subtype: string }[]>;
  getOperatorList(): Promise<{ fnArray: number[]; argsArray: unknown[][] }>;
  render(
    options: { canvasContext: unknown; canvasFactory?: object; viewport: Viewport; intent: "print" },
  ): { promise: Promise<void> };
  cleanup(): void;
};
export type PDF = {
  numPages: number;
  getPage(number: number): Promise<Page>;
  getAttachments(): Promise<object | null>;
  getMetadata(): Promise<{ info: { Creator?: string } }>;
};
export type PDFJS = {
  OPS: Record<string, number>;
  PDFWorker: new (options: { port: Worker; verbosity: number }) => unknown;
  getDocument(options: object): { promise: Promise<PDF>; destroy(): Promise<void> };
};

let address: Promise<string> | undefined;

/** Also sets the global `pdfjsLib`. */
export async function startWorker(): Promise<Worker> {
  return new Worker(await (address ??= load()));
}

/** Returns the address of its worker. The page's policy knows this script by its hash. */
async function load(): Promise<string> {
  const script = document.createElement("script");
  script.textContent = await unpacked("pdf");
  document.head.append(script);
  // The worker would give each stencil a canvas of its full size. With none to be had, it hands over the bits.
  return scriptAddress(`self.OffscreenCanvas = undefined;${await unpacked("pdf-worker")}`);
}
