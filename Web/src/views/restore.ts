/** Restoring: gather, unlock, take. */

import type { Gathering } from "../gather/gathering.ts";
import type { Outcome } from "../open/opening.ts";
import { looseEnds } from "./concerns.ts";
import { button, fill, h, heading, notice, say } from "./dom.ts";
import { type Gather, troubleList } from "./gather.ts";
import { hasKeySheets, nameOf, nextStep } from "./guidance.ts";
import { omissions } from "./omissions.ts";
import { SetList } from "./sets.ts";
import { Take } from "./take.ts";
import { Unlock } from "./unlock.ts";

const STEPS = [
  "Photograph each page, flat and in good light, in any order. Scans and PDFs work too.",
  "Enter the password, or add the key sheets.",
  "Keep what comes out. A lost or stained page usually does no harm.",
];

export class Restore {
  readonly element = h("div", { class: "stack" });
  readonly #heading = heading("Restore a paper backup");
  readonly #lead = h(
    "p",
    { class: "lead" },
    "Turn printed sheets of codes back into the files that they hold.",
  );
  readonly #steps = h("ol", { class: "steps" }, ...STEPS.map((step) => h("li", {}, step)));
  readonly #next = h("p", { class: "next", role: "status" });
  readonly #sets = new SetList();
  readonly #unlock: Unlock;
  readonly #startAgain: HTMLElement;
  #takes: Take[] = [];
  #failures: Outcome["failures"] = [];
  #isTaking = false;
  #savedVersion = -1;

  constructor(
    private readonly gathering: Gathering,
    private readonly gather: Gather,
    startAgain: () => void,
  ) {
    this.#unlock = new Unlock(gathering, (outcome) => this.#take(outcome), () => gather.startTyping());
    this.#startAgain = button("Start again", () => {
      if (this.hasUnsavedWork && !confirm("Forget all that has been read so far?")) return;
      this.#unlock.cancel();
      startAgain();
    }, "quiet");
  }

  get hasUnsavedWork(): boolean {
    const isSaved = this.#takes.length > 0 && this.#takes.every((take) => take.isSaved);
    return !this.gathering.isEmpty && !(isSaved && this.#savedVersion === this.gathering.version);
  }

  update(): void {
    const { status, progress, isEmpty, version } = this.gathering;
    if (this.#isTaking && !progress && version === this.#savedVersion) return;
    if (this.#isTaking) [this.#isTaking, this.#takes, this.#failures] = [false, [], []];
    this.gather.stopsAtEnough = true;
    this.gather.update();
    this.#sets.update(status.sets);
    const hadPanel = this.#unlock.element.isConnected;
    const { isFilming } = this.gather;
    const panel = isFilming ? undefined : this.#unlock.update(!this.gather.isBusy);
    say(this.#next, progress || isFilming ? "" : nextStep(this.gathering));
    fill(
      this.element,
      this.#heading,
      isEmpty && !isFilming && this.#lead,
      this.#next,
      panel,
      this.gather.controls,
      this.gather.troubles,
      this.#sets.element,
      isEmpty ? !isFilming && this.#steps : this.#startAgain,
    );
    if (panel && !hadPanel && !(document.activeElement instanceof HTMLTextAreaElement)) {
      panel.querySelector("input")?.focus();
    }
  }

  /** All that is not in the file is named: what was short, what stayed shut and what could not be read. */
  #take(outcome: Outcome): void {
    const { status: { sets, superseded, hasIndex, rivalry, stray, typos }, blindSpots, version } =
      this.gathering;
    this.gather.hideTyping();
    const tried = [...outcome.documents, ...outcome.failures].map(({ id }) => id);
    this.#failures = [...this.#failures.filter(({ id }) => !tried.includes(id)), ...outcome.failures];
    this.#takes = [...this.#isTaking ? this.#takes : [], new Take(outcome, superseded)];
    [this.#isTaking, this.#savedVersion] = [true, version];
    const settled = [...this.#takes.flatMap((take) => take.ids), ...this.#failures.map(({ id }) => id)];
    const short = sets.filter(({ id }) => !settled.includes(id)).map((set) => {
      const reason = set.lock
        ? "it came while the rest was opening. Choose “Add more pages” to open it too."
        : `it needs more pages. ${set.typed?.problem ?? ""}`;
      return notice(`Set ${nameOf(set)} is not included: ${reason}`);
    });
    const shut = this.#failures.map((failure) => {
      const lock = sets.find(({ id }) => id === failure.id)?.lock ?? null;
      const anyway = (lock?.isUnlocked || hasKeySheets(lock)) &&
        button("Open it anyway", () => this.#unlock.openAlone(failure.id), "small");
      return h(
        "div",
        { class: "stack" },
        notice({ ...failure, message: `Not included: ${failure.message}` }),
        anyway && h("div", { class: "row" }, anyway),
      );
    });
    const omitted = omissions(this.gathering);
    const [concern] = [...this.#takes.flatMap((take) => take.concerns), ...looseEnds(this.gathering)];
    const amount = short.length + shut.length + omitted.length > 0 ? "Some of it" : concern ? "This" : "It";
    const title = heading(`${amount} is restored${concern ? `, but ${concern}` : ""}`);
    const back = button("Add more pages", () => {
      this.#isTaking = false;
      this.update();
      this.#heading.focus();
    }, "quiet");
    fill(
      this.element,
      title,
      ...this.#takes.map((take) => take.element),
      ...short,
      ...shut,
      ...omitted,
      ...[rivalry, stray, ...typos].map((words) => words && notice(words)),
      sets.length > 1 && !hasIndex &&
        h(
          "p",
          {},
          "If the binder has an index page, add it: it tells whether these are all the documents, and the latest.",
        ),
      blindSpots.length > 0 &&
        h(
          "p",
          {},
          "Nothing could be read in these. If they show pages that you have not added since, a document may be missing.",
        ),
      ...troubleList(blindSpots),
      h("div", { class: "row" }, back, this.#startAgain),
    );
    title.focus();
  }
}
