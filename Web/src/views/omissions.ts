/** What a stack of pages may lack, beyond the sets that were seen. */

import type { Gathering } from "../gather/gathering.ts";
import { counting, h, notice } from "./dom.ts";

const MOST_ABSENT_SHOWN = 50;

export function omissions({ status: { absent }, skipped }: Gathering): HTMLElement[] {
  const rows = absent.slice(0, MOST_ABSENT_SHOWN).map(({ number, id, title }) =>
    h("li", {}, `Set ${number}`, title !== null && h("bdi", {}, `, ${title}`), h("div", { class: "id" }, id))
  );
  return [
    skipped > 0 && notice(`You cancelled before ${counting(skipped, "file")} had been read. Add them again.`),
    absent.length > 0 && h(
      "div",
      { class: "notice warning" },
      h(
        "p",
        {},
        `The index lists ${counting(absent.length, "more document")}. Add the pages that bear these set IDs:`,
      ),
      h("ul", {}, ...rows, absent.length > rows.length && h("li", {}, "And more.")),
    ),
  ].filter((element) => element !== false);
}
