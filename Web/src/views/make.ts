/** The form that makes sheets. */

import { OWN_ADDRESS } from "../core/hosting.ts";
import { CoreError } from "../core/instance.ts";
import { Cancelled } from "../core/remote.ts";
import type { Plan, Wishes } from "../core/calls/making.ts";
import { Maker } from "../make/maker.ts";
import { choices } from "../make/press.ts";
import { Choosing } from "./choosing.ts";
import {
  choice,
  field,
  fill,
  h,
  heading,
  inFull,
  notice,
  PRIVATE,
  say,
  select,
  stack,
  wordsFor,
} from "./dom.ts";
import { LockChoice } from "./locks.ts";
import { MadeView } from "./made.ts";
import { Working } from "./working.ts";
import { languageSelect, stationery } from "./language.ts";
import * as t from "../words.ts";

const PLANNING_DELAY_MILLISECONDS = 150;

const DENSITIES: Record<string, (facts: { size: number }) => string> = {
  safe: t.safeDensity,
  standard: t.standardDensity,
  dense: t.denseDensity,
  max: t.maxDensity,
  scanner: t.scannerDensity,
};

export class Make {
  readonly element = stack();
  readonly #maker = new Maker();
  readonly #heading = heading(t.makeHeading());
  readonly #chosen = new Choosing(this.#maker, () => this.#replan());
  readonly #title = h("input", { ...PRIVATE, type: "text" });
  readonly #note = h("input", { ...PRIVATE, type: "text" });
  readonly #hidesTitle = h("input", { type: "checkbox" });
  readonly #paper = select({ a4: "A4", letter: t.letterPaper() });
  readonly #language = languageSelect(t.languageOfScreen());
  readonly #density = select({ auto: t.automatic() });
  readonly #ink = select({ "": t.automatic(), full: t.fullInk(), light: t.lightInk() });
  readonly #appAddress = h("input", { ...PRIVATE, type: "text" });
  readonly #printsOwnAddress = h("input", { type: "checkbox", ...PUBLISHED_AT && { checked: "" } });
  readonly #spare = h("input", { type: "number", min: 0, placeholder: t.automatic() });
  readonly #locks = new LockChoice(this.#maker, () => this.#replan());
  readonly #summary = h("p", { class: "next", role: "status" });
  readonly #failure = notice("", "bad");
  readonly #submit = h("button", { class: "button main" }, t.makePDF());
  readonly #action = stack(this.#submit);
  readonly #working = new Working(() => this.#cancel());
  readonly #fields = h("fieldset", { class: "stack" });
  readonly #form: HTMLElement;
  #made?: MadeView;
  /** Goes up with each change and each cancellation, so that a late answer can tell that it is stale. */
  #turn = 0;
  #planning: Promise<unknown> = Promise.resolve();

  constructor(private readonly check: () => void, private readonly startAgain: () => void) {
    const what = h(
      "fieldset",
      { class: "card" },
      h("legend", {}, t.whatToKeep()),
      this.#chosen.element,
      field(t.title(), this.#title, t.titleHelp()),
      !!OWN_ADDRESS && choice(t.printAddress({ address: OWN_ADDRESS }), this.#printsOwnAddress),
    );
    const more = h(
      "details",
      { class: "card" },
      h("summary", {}, t.moreOptions()),
      stack(
        field(t.note(), this.#note, t.noteHelp()),
        choice(t.hideTitle(), this.#hidesTitle),
        field(t.pagesLanguage(), this.#language, t.pagesLanguageHelp()),
        field(t.paper(), this.#paper),
        field(t.density(), this.#density, t.densityHelp()),
        field(t.ink(), this.#ink),
        field(t.appAddress(), this.#appAddress, t.appAddressHelp()),
        field(t.sparePages(), this.#spare, t.sparePagesHelp()),
      ),
    );
    what.oninput = more.oninput = (event) =>
      (event.target as HTMLInputElement).type !== "file" && this.#replan();
    fill(this.#fields, what, this.#locks.element, more);
    this.#form = h(
      "form",
      { class: "stack" },
      this.#fields,
      h("div", { role: "alert" }, this.#failure),
      this.#action,
      // It comes by itself, and above the button it would push that from under a finger.
      this.#summary,
    );
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#make();
    };
    this.#planning = choices().then(({ paper, densities, mostKeySheets, mostSparePages }) => {
      this.#spare.max = String(mostSparePages);
      this.#paper.value = paper;
      this.#locks.limit(mostKeySheets);
      for (const { name, bytes } of densities) {
        this.#density.add(h("option", { value: name }, DENSITIES[name]!({ size: Math.round(bytes / 1e3) })));
      }
    }, () => {});
    fill(this.element, this.#heading, this.#form);
  }

  get hasUnsavedWork(): boolean {
    return this.#made ? !this.#made.isKept : !this.#chosen.isEmpty;
  }

  /** Adds to what was chosen before. */
  take(files: File[]): void {
    if (!this.#made && !this.#fields.disabled) this.#chosen.add(files);
  }

  get #wishes(): Wishes {
    return {
      text: this.#chosen.text,
      title: this.#title.value.trim(),
      note: this.#note.value.trim(),
      hidesTitle: this.#hidesTitle.checked,
      paper: stationery(this.#paper.value, this.#language.value),
      density: this.#density.value,
      ink: this.#ink.value,
      appAddress: this.#appAddress.value || (this.#printsOwnAddress.checked ? OWN_ADDRESS : ""),
      sparePages: this.#spare.value === "" ? -1 : Number(this.#spare.value),
      hasTwoLocks: this.#locks.hasTwoLocks,
    };
  }

  /** One plan at a time, of the form as it is by then. */
  #replan(): void {
    const turn = ++this.#turn;
    say(this.#failure, "");
    const pause = new Promise((resolve) => setTimeout(resolve, PLANNING_DELAY_MILLISECONDS));
    this.#planning = Promise.allSettled([this.#planning, this.#chosen.settled(), pause]).then(async () => {
      if (turn !== this.#turn) return;
      let plan: Plan | undefined;
      try {
        plan = this.#chosen.isEmpty ? undefined : await this.#maker.plan(this.#wishes);
        if (turn === this.#turn) {
          say(this.#summary, plan ? `${t.pageCount({ count: plan.pages })}. ${plan.promise}` : "");
        }
      } finally {
        // Files that are too large for a plan may yet shrink.
        await this.#review(plan, turn);
      }
    }).catch((error) => {
      if (turn !== this.#turn) return;
      say(this.#summary, "");
      this.#fail(error);
    });
  }

  #review(plan: Plan | undefined, turn: number): Promise<void> {
    const look = { paper: stationery(this.#paper.value), hasSparePages: false, density: this.#density.value };
    return this.#chosen.review(look, plan?.pages, () => turn === this.#turn);
  }

  async #make(): Promise<void> {
    say(this.#failure, "");
    // Nothing may change between the plan and the sealing.
    this.#fields.disabled = true;
    await this.#chosen.settled();
    await this.#planning.catch(() => {});
    const turn = ++this.#turn;
    const progress = (stage: string, share?: number): void => {
      if (turn !== this.#turn) throw new Cancelled();
      fill(this.#action, this.#working.show(stage, share));
    };
    try {
      if (this.#chosen.isEmpty) throw new CoreError("usage", t.needsContent());
      progress(t.gettingReady());
      this.#chosen.checkSeen();
      await this.#review(await this.#maker.plan(this.#wishes), turn);
      const made = await this.#maker.make(await this.#locks.locks(), progress);
      progress(t.done());
      this.#made = new MadeView(made, this.#chosen, this.check, this.startAgain);
      fill(this.element, this.#made.element);
      this.element.querySelector("h1")?.focus();
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#cancel();
      this.#fail(error);
    }
  }

  #cancel(): void {
    this.#turn++;
    this.#maker.stop();
    this.#fields.disabled = false;
    fill(this.#action, this.#submit);
    this.#submit.focus();
  }

  #fail(error: unknown): void {
    if (error instanceof Cancelled) return;
    say(this.#failure, inFull(wordsFor(error)));
    this.#failure.scrollIntoView({ block: "nearest" });
  }
}
