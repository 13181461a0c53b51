/** Checking a printout: the verdict of `coldpress verify`, and the wear drawn on the photos. */

import type { SetCheck, SetStatus, Status } from "../core/boundary.ts";
import type { Gathering, Preview } from "../gather/gathering.ts";
import { button, card, fill, h, heading, notice, p, row, say, soft, stack, svg } from "./dom.ts";
import type { Gather } from "./gather.ts";
import { outlines } from "./marks.ts";
import { Mend } from "./mend.ts";
import { partList } from "./parts.ts";
import { setHeading } from "./sets.ts";
import * as t from "../words.ts";

export class Check {
  readonly element = stack();
  readonly #heading = heading(t.checkHeading());
  readonly #lead = h("p", { class: "lead" }, t.checkLead());
  readonly #verdict = h("p", { role: "status" });
  readonly #results = stack();
  readonly #figures = new WeakMap<Preview, HTMLElement>();
  readonly #more: HTMLElement;
  readonly #mend?: Mend;

  constructor(private readonly gathering: Gathering, private readonly gather: Gather, restore: () => void) {
    if (!IS_ON_PAPER) this.#mend = new Mend(gathering);
    this.#more = row(button(t.tryPassword(), restore), soft(t.passwordUntested()));
  }

  update(): void {
    const { status, previews, progress } = this.gathering;
    const { checks, kit, headline, tone, superseded, hasVerdict, remarks } = status;
    this.gather.stopsAtEnough = false;
    this.gather.update();
    const sets = new Map(status.sets.map((set) => [set.id, set]));
    const isJudged = hasVerdict && !progress && !this.gather.isFilming;

    this.#verdict.className = `next notice ${tone}`;
    say(this.#verdict, isJudged ? headline : "");
    for (const preview of previews) {
      if (!this.#figures.has(preview)) this.#figures.set(preview, figure(preview));
    }
    fill(
      this.#results,
      ...isJudged ? remarks.map((remark) => notice(remark)) : [],
      isJudged && status.lacksIndex && notice(t.addIndex()),
      isJudged && this.#mend?.update(),
      !IS_ON_PAPER && partsCard(status),
      ...checks.map((check) => setCard(check, sets.get(check.id))),
      kit && kitCard(kit),
      ...isJudged ? superseded.map(({ id, step }) => notice(t.oldSet({ set: id, step }))) : [],
      previews.length > 0 && soft(t.legend()),
      previews.length > 0 &&
        h("div", { class: "figures" }, ...previews.map((preview) => this.#figures.get(preview))),
    );
    fill(
      this.element,
      this.#heading,
      !hasVerdict && this.#lead,
      this.#verdict,
      this.gather.controls,
      this.gather.troubles,
      this.#results,
      isJudged && checks.length > 0 && tone !== "bad" && this.#more,
    );
  }
}

function percent(margin: number): string {
  return `${Math.round(100 * margin)}%`;
}

function partsCard({ edition, hasOwnersPage, kit }: Status): HTMLElement | false {
  return edition !== null &&
    card(
      partList([t.indexOfEdition({ edition }), true], [t.ownersPage(), hasOwnersPage], [t.kitHeading(), kit]),
    );
}

function kitCard({ verdict, tone, margin, read, total, advice }: NonNullable<Status["kit"]>): HTMLElement {
  return card(
    h(
      "div",
      { class: "card-head" },
      h("h2", {}, t.kitHeading()),
      h("strong", { class: `tag ${tone}` }, verdict),
    ),
    p(t.kitTiles({ read, total, percent: percent(margin) })),
    advice && notice(advice),
  );
}

function setCard(check: SetCheck, set?: SetStatus): HTMLElement {
  const { id, verdict, tone, margin, spareCodes, advice, unseenKeySheets, pages, isFileOnly } = check;

  const facts = [
    margin !== null &&
    t.margin({ percent: percent(margin) }),
    spareCodes > 0 ? t.spareCodes({ count: spareCodes }) : t.noSpareCodes(),
  ];
  const rows = pages.map(({ number, read, count, margin, condition }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(number)),
      h("td", {}, t.outOf({ read, total: count })),
      h("td", {}, margin === null ? "–" : percent(margin)),
      h("td", {}, condition),
    )
  );
  const head = h(
    "tr",
    {},
    ...[t.pageColumn(), t.codesColumn(), t.marginColumn(), t.stateColumn()].map((title) =>
      h("th", { scope: "col" }, title)
    ),
  );
  return card(
    h(
      "div",
      { class: "card-head" },
      setHeading(set ?? { id, number: null, title: null }),
      h("strong", { class: `tag ${tone}` }, isFileOnly ? t.fileOnly({ verdict }) : verdict),
    ),
    tone !== "bad" && p(facts.filter(Boolean).join(" ")),
    advice && notice(advice),
    unseenKeySheets.length > 0 && notice(t.keySheetsUnseen({ numbers: unseenKeySheets.join(", ") })),
    rows.length > 0 && h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows)),
  );
}

function figure({ name, pixels, width, fullWidth, marks }: Preview): HTMLElement {
  const height = pixels.length / width;
  const image = new ImageData(width, height);
  new Uint32Array(image.data.buffer).set(Uint32Array.from(pixels, (level) => 0xFF000000 + 0x010101 * level));
  const canvas = h("canvas", {
    width,
    height,
    role: "img",
    "aria-label": t.markedPhoto(),
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const overlay = svg("svg", {
    viewBox: `0 0 ${fullWidth} ${fullWidth * height / width}`,
    "aria-hidden": "true",
  }, ...outlines(marks));
  return h(
    "figure",
    {},
    h("div", { class: "photo" }, canvas, overlay),
    h("figcaption", {}, h("bdi", {}, name)),
  );
}
