/** Each set as its pages, with the codes filling in. */

import type { SetStatus } from "../core/boundary.ts";
import { card, fill, h, notice, p, svg } from "./dom.ts";
import * as t from "../words.ts";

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
      return [key, this.#cards.get(key) ?? setCard(shown)];
    }));
    fill(this.element, ...this.#cards.values());
  }
}

/** In a binder, a set is called as the index and its own pages call it. */
export function setHeading({ id, number, title }: Pick<SetStatus, "id" | "number" | "title">): HTMLElement {
  if (number === null) return h("h2", { class: "id" }, t.setName({ set: id }));
  const name = h("h2", {}, t.setName({ set: number }), title !== null && h("bdi", {}, `, ${title}`));
  return h("div", {}, name, h("div", { class: "id" }, id));
}

function setCard(set: SetStatus): HTMLElement {
  const { map, typed } = set;
  const amounts = [
    set.count > 0 && t.codesRead(set),
    typed && t.linesRead(typed),
  ];
  const state = set.lock ? t.enough() : set.needed > 0 ? t.moreNeeded({ count: set.needed }) : "";
  return card(
    h(
      "div",
      { class: "card-head" },
      setHeading(set),
      p(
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
        "aria-label": t.codesOnPage({ read, total: cells.length }),
      },
      svg("path", { class: "missing", d: squares("0") }),
      svg("path", { class: "read", d: squares("1") }),
    ),
    String(number),
  );
}
