/** Pages on their way from the core to a PDF or a printer. */

import type { Bytes } from "../core/instance.ts";

export const DOTS_AN_INCH = 600;
export const DOTS_A_POINT = DOTS_AN_INCH / 72;

/** In points. `alignment` is the share of a line's spare room that goes on its left. */
export type Text = {
  spans: { string: string; face: "serif" | "sans" | "bold" | "mono" }[];
  size: number;
  lineHeight: number;
  baseline: number;
  width: number | null;
  mostLines: number | null;
  tracking: number;
  alignment: number;
};

export type Box = [x: number, y: number, width: number, height: number];

/** As the core gives it: the paper and the codes in dots, and the rest in points. */
export type Drawing = {
  width: number;
  height: number;
  /** The coarsest resolution at which the codes are whole pixels. */
  exactDPI: number;
  codes: { x: number; y: number; side: number; cell: number; quiet: number }[];
  texts: { text: Text; x: number; y: number }[];
  rules: Box[];
};

/** A bit a pixel, 1 for ink, with each row in whole bytes. Those with the same `key` are the same. */
export type Stencil = { width: number; height: number; bits: Bytes; key?: string };
export type Placed = { stencil: Stencil; box: Box };

/** In dots. The words come first, then the rules, and then each code on its white `ground`. */
export type Page = {
  width: number;
  height: number;
  exactDPI: number;
  words: Placed[];
  rules: Box[];
  codes: (Placed & { ground: Box })[];
};

export function rowBytes(stencil: { width: number }): number {
  return Math.ceil(stencil.width / 8);
}

export function isInk(stencil: Stencil, x: number, y: number): boolean {
  return (stencil.bits[y * rowBytes(stencil) + (x >> 3)]! << (x & 7) & 0x80) !== 0;
}
