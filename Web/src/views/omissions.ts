/** What a stack of pages may lack, beyond the sets that were seen. */

import type { Gathering } from "../gather/gathering.ts";
import { h, notice, p } from "./dom.ts";
import * as t from "../words.ts";

const MOST_ABSENT_SHOWN = 50;

export function omissions({ status: { absent }, skipped }: Gathering): HTMLElement[] {
  const rows = absent.slice(0, MOST_ABSENT_SHOWN).map(({ number, id, title }) =>
    h(
      "li",
      {},
      t.setName({ set: number }),
      title !== null && h("bdi", {}, `, ${title}`),
      h("div", { class: "id" }, id),
    )
  );
  return [
    skipped > 0 && notice(t.cancelledReading({ count: skipped })),
    absent.length > 0 &&
    h(
      "div",
      { class: "notice warning" },
      p(t.indexListsMore({ count: absent.length })),
      h("ul", {}, ...rows, absent.length > rows.length && h("li", {}, t.andMore())),
    ),
  ].filter((element) => element !== false);
}
