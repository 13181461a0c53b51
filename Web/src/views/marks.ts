import type { Mark } from "../core/boundary.ts";
import { svg } from "./dom.ts";

/** A weak code is also struck through once and an unread one twice, for those who cannot tell the colours apart. */
export function outlines(marks: Mark[]): SVGElement[] {
  return marks.map(({ corners: [a, b, c, d], mark }) => {
    const strokes = [`M${b}L${d}`, `M${a}L${c}`].slice(0, { good: 0, weak: 1, unread: 2 }[mark]);
    return svg("path", { class: `mark ${mark}`, d: `M${a}L${b}L${c}L${d}z${strokes.join("")}` });
  });
}
