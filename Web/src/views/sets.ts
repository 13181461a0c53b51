/** Each set as its pages, with the codes filling in. */

import type { SetStatus } from "../core/boundary.ts";
import { counting, fill, h, notice, svg } from "./dom.ts";

/** In a taller stack, a set that is whole takes one line. */
const MOST_WHOLE_MAPS = 3;

export class SetList {
  readonly element = h("div", { class: "sets" });
  /** By the status that each shows. */
  #cards = new Map<string, HTMLElement>();

  update(sets: SetStatus[]): void {
    this.#cards = new Map(sets.map((set) => {
      const shown = set.lock && sets.length > MOST_WHOLE_MAPS ? { ...set, map: null } : set;
      const key = JSON.stringify(shown);
      return [key, this.#cards.get(key) ?? card(shown)];
    }));
    fill(this.element, ...this.#cards.values());
  }
}

function card(set: SetStatus): HTMLElement {
  const { map, typed } = set;
  const amounts = [
    set.count > 0 && `${set.read.toLocaleString("en")} of ${counting(set.count, "code")}`,
    typed && `${typed.read} of ${counting(typed.count, "typed line")}`,
  ];
  const state = set.lock ? "enough" : set.needed > 0 ? `${set.needed.toLocaleString("en")} more needed` : "";
  return h(
    "section",
    { class: "card" },
    h(
      "div",
      { class: "card-head" },
      h("h2", { class: "id" }, `Set ${set.id}`),
      h(
        "p",
        {},
        `${amounts.filter(Boolean).join(", ")} `,
        state && h("strong", { class: set.lock ? "tag good" : "tag" }, state),
      ),
    ),
    map && h("ol", { class: "pages" }, ...map.pages.map((cells, index) => pageMap(cells, index + 1, map))),
    set.damage && notice(set.damage.message, "bad"),
  );
}

export function pageMap(
  cells: string,
  number: number,
  { rows, columns }: { rows: number; columns: number },
): HTMLElement {
  const squares = (wanted: string): string =>
    [...cells].map((cell, at) =>
      cell === wanted ? `M${at % columns + 0.1} ${Math.floor(at / columns) + 0.1}h.8v.8h-.8z` : ""
    ).join("");
  const read = cells.replaceAll("0", "").length;
  return h(
    "li",
    { class: read === cells.length ? "whole" : "" },
    svg(
      "svg",
      {
        viewBox: `0 0 ${columns} ${rows}`,
        role: "img",
        "aria-label": `${read} of ${cells.length} codes on page`,
      },
      svg("path", { class: "missing", d: squares("0") }),
      svg("path", { class: "read", d: squares("1") }),
    ),
    String(number),
  );
}
