/** Breaks the core's texts into lines, in the browser's fonts, which cover every script that the device does. */

import type { Context } from "../pictures/grey.ts";
import type { Text } from "../core/calls/making.ts";
import { Recent } from "./recent.ts";

type Span = Text["spans"][number];
export type Line = { spans: Span[]; width: number };

const SANS = '"Noto Sans", "DejaVu Sans", "Helvetica Neue", Arial, sans-serif';
const FONTS = {
  serif: ["400", '"Noto Serif", Georgia, "DejaVu Serif", serif'],
  sans: ["400", SANS],
  bold: ["700", SANS],
  // In each of these, the zero is marked.
  mono: ["400", '"DejaVu Sans Mono", Menlo, Consolas, "Liberation Mono", monospace'],
};
/** Text is measured at this size, where hinting does not matter. */
const MEASURING_SIZE = 200;

let ruler: Context | undefined;
const brokenTexts = new Recent<Line[]>();

/** Chinese and Japanese have no spaces. A line may end after any of their letters, but not before closing marks. */
const HAN = "\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}";
const WORD = new RegExp(
  `\\n|[「（“]*(?:[${HAN}]|[^ \\n${HAN}「（]+)[、。，：；！？）」”ーっゃゅょッャュョ]* *|[^\\n] *`,
  "gu",
);

/** The language chooses among the forms of Chinese characters, where the browser has that setting. */
function setFont(context: Context, face: Span["face"], size: number, text: Text): void {
  Object.assign(context, {
    lang: text.language ?? "en",
    direction: text.isRightToLeft && face !== "mono" ? "rtl" : "ltr",
    textAlign: "left",
    font: `${FONTS[face][0]} ${size}px ${FONTS[face][1]}`,
  });
}

/** Whether no font has any of these letters, so that each has the outline of one that does not exist. */
export function lacksFont(letters: string): boolean {
  const context = ruler ??= new OffscreenCanvas(1, 1).getContext("2d")!;
  context.font = `${MEASURING_SIZE}px ${SANS}`;
  const outline = (letter: string): string => {
    const { width, actualBoundingBoxAscent, actualBoundingBoxRight } = context.measureText(letter);
    return [width, actualBoundingBoxAscent, actualBoundingBoxRight].join();
  };
  return letters.match(/\p{L}/gu)!.every((letter) => outline(letter) === outline("\u0378"));
}

function characters(string: string): string[] {
  return string.match(/\P{M}\p{M}*(?:\u200D\P{M}\p{M}*)*|\p{M}+/gu) ?? [];
}

function widthOf(spans: Span[], text: Text): number {
  const context = ruler ??= new OffscreenCanvas(1, 1).getContext("2d")!;
  return spans.reduce((sum, { string, face }) => {
    setFont(context, face, MEASURING_SIZE, text);
    const tracking = text.tracking && text.tracking * characters(string).length;
    return sum + text.size * (context.measureText(string).width / MEASURING_SIZE + tracking);
  }, 0);
}

/** Neighbours in one face become one span, so that they are shaped together. Spaces at the end go. */
function lineOf(pieces: Span[], text: Text): Line {
  const spans: Span[] = [];
  for (const piece of pieces) {
    if (spans.at(-1)?.face === piece.face) spans.at(-1)!.string += piece.string;
    else spans.push({ ...piece });
  }
  if (text.width !== null && spans.length > 0) spans.at(-1)!.string = spans.at(-1)!.string.trimEnd();
  return { spans, width: widthOf(spans, text) };
}

export function linesOf(text: Text): Line[] {
  return brokenTexts.get(JSON.stringify(text), () => broken(text));
}

function broken(text: Text): Line[] {
  const fits = (pieces: Span[]): boolean =>
    text.width === null || lineOf(pieces, text).width <= text.width + 0.01;
  const lines: Span[][] = [[]];
  for (const { string, face } of text.spans) {
    for (const word of string.match(WORD) ?? []) {
      if (word === "\n") {
        lines.push([]);
        continue;
      }
      // A word that is longer than a line breaks anywhere.
      for (const string of fits([{ string: word, face }]) ? [word] : characters(word)) {
        const [line, piece] = [lines.at(-1)!, { string, face }];
        if (line.length === 0 || fits([...line, piece])) line.push(piece);
        else lines.push([piece]);
      }
    }
  }
  if (text.mostLines !== null && lines.splice(text.mostLines).length > 0) {
    const last = lines.at(-1)!;
    const ellipsis = { string: "…", face: last.at(-1)?.face ?? "sans" };
    while (last.length > 0 && !fits([...last, ellipsis])) last.pop();
    last.push(ellipsis);
  }
  return lines.map((pieces) => lineOf(pieces, text));
}

export function measure(text: Text): [width: number, lines: number] {
  const lines = linesOf(text);
  return [Math.max(...lines.map((line) => line.width)), lines.length];
}

/** Draws from `x` along the baseline `y`, with `scale` pixels a point. */
export function drawLine(
  context: Context,
  line: Line,
  text: Text,
  x: number,
  y: number,
  scale: number,
): void {
  for (const { string, face } of text.isRightToLeft ? [...line.spans].reverse() : line.spans) {
    setFont(context, face, text.size * scale, text);
    for (const piece of text.tracking ? characters(string) : [string]) {
      context.fillText(piece, x, y);
      x += scale * widthOf([{ string: piece, face }], text);
    }
  }
}
