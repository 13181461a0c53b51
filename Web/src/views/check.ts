/** Checking a printout: the verdict of `coldpress verify`, and the wear drawn on the photos. */

import type { SetCheck, Verdict } from "../core/boundary.ts";
import type { Gathering, Preview } from "../gather/gathering.ts";
import { flaws, looseEnds } from "./concerns.ts";
import { button, counting, fill, h, heading, notice, say, svg } from "./dom.ts";
import type { Gather } from "./gather.ts";
import { outlines } from "./marks.ts";

const VERDICTS: Record<Verdict, [style: string, sentence: string]> = {
  "good": ["good", "The paper is good: it restores, with room to spare."],
  "reprint soon": [
    "warning",
    "It restores, but with little to spare. Add any pages that are left, or reprint soon.",
  ],
  "not restorable": ["bad", "These pictures do not restore it yet."],
};
const LEGEND =
  "Green codes read well. Amber ones, struck once, are weak. Red ones, struck twice, were not read.";

export class Check {
  readonly element = h("div", { class: "stack" });
  readonly #heading = heading("Check a printout");
  readonly #lead = h(
    "p",
    { class: "lead" },
    "Photograph every page, to see whether the paper reads and how much margin it has. This needs no password.",
  );
  readonly #verdict = h("p", { role: "status" });
  readonly #results = h("div", { class: "stack" });
  readonly #figures = new WeakMap<Preview, HTMLElement>();
  readonly #more: HTMLElement;

  constructor(private readonly gathering: Gathering, private readonly gather: Gather, restore: () => void) {
    this.#more = h(
      "div",
      { class: "row" },
      button("Try the password or key sheets", restore),
      h("p", { class: "soft" }, "The check does not test them."),
    );
  }

  update(): void {
    const { status: { checks, verdict, superseded }, previews, progress } = this.gathering;
    this.gather.stopsAtEnough = false;
    this.gather.update();
    const isJudged = checks.length > 0 && !progress && !this.gather.isFilming;
    const [style, sentence] = headline(this.gathering);
    this.#verdict.className = `next notice ${style}`;
    say(this.#verdict, isJudged ? sentence : "");
    for (const preview of previews) {
      if (!this.#figures.has(preview)) this.#figures.set(preview, figure(preview));
    }
    fill(
      this.#results,
      ...checks.map(card),
      ...isJudged ? superseded.map(({ id, step }) => notice(`Set ${id} is an old one. ${step}`)) : [],
      previews.length > 0 && h("p", { class: "soft" }, LEGEND),
      previews.length > 0 &&
        h("div", { class: "figures" }, ...previews.map((preview) => this.#figures.get(preview))),
    );
    fill(
      this.element,
      this.#heading,
      checks.length === 0 && this.#lead,
      this.#verdict,
      this.gather.controls,
      this.gather.troubles,
      this.#results,
      isJudged && verdict !== "not restorable" && this.#more,
    );
  }
}

/** The worst fact decides. */
function headline(gathering: Gathering): [style: string, sentence: string] {
  const { checks, verdict, absent, rivalry, superseded } = gathering.status;
  if (rivalry) return ["bad", `${rivalry.message} Destroy nothing.`];
  if (absent.length > 0) {
    return ["bad", "The binder is not whole: the index lists sets that are not in these pictures."];
  }
  if (!verdict || verdict === "not restorable") return VERDICTS["not restorable"];
  if (checks.some((check) => check.isFileOnly)) {
    return ["warning", "This is the file, not the paper. Print it, and add photos of the pages."];
  }
  if (verdict !== "good") return VERDICTS[verdict];
  if (checks.some((check) => check.margin === null)) {
    return ["warning", "It restores from this text. To judge the paper, add photos of the pages."];
  }
  const old = superseded.length > 0 ? ["the index knows a set as out of date"] : [];
  const [concern] = [...looseEnds(gathering), ...checks.flatMap(flaws), ...old];
  return concern ? ["warning", `The pages restore, but ${concern}. See below.`] : VERDICTS.good;
}

function percent(margin: number): string {
  return `${Math.round(100 * margin)}%`;
}

function card(check: SetCheck): HTMLElement {
  const { id, verdict, margin, spareCodes, advice, unseenKeySheets, pages, isFileOnly } = check;
  const isQualified = verdict === "good" && (isFileOnly || margin === null || flaws(check).length > 0);
  const facts = [
    margin !== null &&
    `The margin is ${
      percent(margin)
    }, where 100% is as printed and 0% is unreadable. That is of the weakest codes, whose loss would lose the set, so a page's average can be higher.`,
    spareCodes > 0 ? `Any ${counting(spareCodes, "more code")} may be lost.` : "No more codes may be lost.",
  ];
  const rows = pages.map(({ number, read, count, margin, condition }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(number)),
      h("td", {}, `${read} of ${count}`),
      h("td", {}, margin === null ? "–" : percent(margin)),
      h("td", {}, condition),
    )
  );
  const head = h(
    "tr",
    {},
    ...["Page", "Codes read", "Average margin", "State"].map((title) => h("th", { scope: "col" }, title)),
  );
  return h(
    "section",
    { class: "card" },
    h(
      "div",
      { class: "card-head" },
      h("h2", { class: "id" }, `Set ${id}`),
      h(
        "strong",
        { class: `tag ${isQualified ? "" : VERDICTS[verdict][0]}` },
        isFileOnly ? `file only: ${verdict}` : verdict,
      ),
    ),
    verdict !== "not restorable" && h("p", {}, facts.filter(Boolean).join(" ")),
    advice && notice(advice),
    unseenKeySheets.length > 0 && notice(`Key sheets not seen: ${unseenKeySheets.join(", ")}.`),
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
    "aria-label": "The photo, with its codes marked",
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
