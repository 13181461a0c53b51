/** Restoring: gather, unlock, take. */

import { FILE_FROM_PAPER } from "../core/hosting.ts";
import type { Gathering } from "../gather/gathering.ts";
import { isClipboardWritten } from "../look/clipboard.ts";
import { copyStatus } from "../look/views/copying.ts";
import { forgetControl, forgettingStatus } from "../look/views/forgetting.ts";
import { Looking } from "../look/views/looking.ts";
import type { Outcome } from "../open/opening.ts";
import { ask, button, fill, h, heading, isolated, notice, p, row, say, soft, stack } from "./dom.ts";
import { type Gather, troubleList } from "./gather.ts";
import { omissions } from "./omissions.ts";
import { SetList } from "./sets.ts";
import { Take } from "./take.ts";
import { hasKeySheets, Unlock } from "./unlock.ts";
import * as t from "../words.ts";

const STEPS = [
  IS_ON_PAPER ? t.stepPhotographOnly() : t.stepPhotograph(),
  t.stepUnlock(),
  t.stepKeep(),
];

export class Restore {
  readonly element = stack();
  /** Whether a check has sent the person here, to try what opens the pages. */
  isTrial = false;
  readonly #heading = heading(t.restoreHeading());
  readonly #lead = h("p", { class: "lead" }, FILE_FROM_PAPER ? t.fromPaper() : t.restoreLead());
  readonly #steps = h("ol", { class: "steps" }, ...STEPS.map((step) => h("li", {}, step)));
  readonly #next = h("p", { class: "next", role: "status" });
  readonly #sets = new SetList();
  readonly #unlock: Unlock;
  readonly #startAgain: HTMLElement;
  readonly #forget: HTMLElement;
  #looking?: Looking;
  #takes: Take[] = [];
  #failures: Outcome["failures"] = [];
  #isTaking = false;
  #savedVersion = -1;

  /** `startAgain` drops this view and its pages. `forgetAll` drops what the other views hold too. */
  constructor(
    private readonly gathering: Gathering,
    private readonly gather: Gather,
    startAgain: () => void,
    forgetAll: () => void,
  ) {
    this.#unlock = new Unlock(gathering, (outcome) => this.#take(outcome), () => gather.startTyping());
    this.#startAgain = button(t.startAgain(), () => {
      if (this.hasUnsavedWork && !ask(t.askForgetReading())) return;
      this.#close();
      startAgain();
    }, "quiet");
    this.#forget = forgetControl(() => {
      this.#close();
      forgetAll();
    });
  }

  get hasUnsavedWork(): boolean {
    const isSaved = this.#takes.length > 0 && this.#takes.every((take) => take.isSaved);
    return !this.gathering.isEmpty && !(isSaved && this.#savedVersion === this.gathering.version);
  }

  update(): void {
    const { status, progress, isEmpty, version } = this.gathering;
    if (this.#isTaking && !progress && version === this.#savedVersion) return;
    if (this.#isTaking) [this.#isTaking, this.#takes, this.#failures] = [false, [], []];
    this.#stopLooking();
    if (!isEmpty) fill(forgettingStatus);
    this.gather.stopsAtEnough = true;
    this.gather.update();
    this.#sets.update(status.sets);
    const hadPanel = this.#unlock.element.isConnected;
    const { isFilming } = this.gather;
    const panel = isFilming ? undefined : this.#unlock.update(!this.gather.isBusy);
    say(this.#next, progress || isFilming ? "" : status.nextStep);
    fill(
      this.element,
      this.#heading,
      forgettingStatus,
      isEmpty && !isFilming && this.#lead,
      this.#next,
      panel,
      this.gather.controls,
      this.gather.troubles,
      this.#sets.element,
      isEmpty ? !isFilming && this.#steps : this.#startAgain,
      isClipboardWritten() && this.#forget,
    );
    if (panel && !hadPanel && !(document.activeElement instanceof HTMLTextAreaElement)) {
      panel.querySelector<HTMLElement>("form input")?.focus();
    }
  }

  #close(): void {
    this.#unlock.cancel();
    this.#stopLooking();
  }

  #stopLooking(): void {
    this.#looking?.close();
    this.#looking = undefined;
  }

  /** All that is not in the file is named: what was short, what stayed shut and what could not be read. */
  #take(outcome: Outcome): void {
    const { status, blindSpots, version } = this.gathering;
    const { sets, superseded, edition, lacksIndex, rivalry, stray, typos, looseEnd } = status;
    this.gather.hideTyping();
    const tried = [...outcome.documents, ...outcome.failures].map(({ id }) => id);
    this.#failures = [...this.#failures.filter(({ id }) => !tried.includes(id)), ...outcome.failures];
    this.#takes = [...this.#isTaking ? this.#takes : [], new Take(outcome, superseded)];
    [this.#isTaking, this.#savedVersion] = [true, version];
    const settled = [...this.#takes.flatMap((take) => take.ids), ...this.#failures.map(({ id }) => id)];
    const short = sets.filter(({ id }) => !settled.includes(id)).map((set) => {
      const reason = set.lock ? t.cameLate() : t.needsMorePages({ problem: set.typed?.problem ?? "" });
      return notice(
        t.setLeftOut({ set: set.title === null ? set.id : `${set.id} (${isolated(set.title)})`, reason }),
      );
    });
    const shut = this.#failures.map((failure) => {
      const lock = sets.find(({ id }) => id === failure.id)?.lock ?? null;
      const anyway = (lock?.isUnlocked || hasKeySheets(lock)) &&
        button(t.openAnyway(), () => this.#unlock.openAlone(failure.id), "small");
      return stack(
        notice({ ...failure, message: t.leftOut({ cause: failure.message }) }),
        anyway && row(anyway),
      );
    });
    const omitted = omissions(this.gathering);
    const concern = this.#takes.flatMap((take) => take.concerns)[0] ?? looseEnd;
    const isAll = short.length + shut.length + omitted.length === 0;
    const [plain, qualified] = isAll ? [t.allRestored, t.restoredBut] : [t.someRestored, t.someRestoredBut];
    const title = heading(concern ? qualified({ concern }) : plain());
    const back = button(t.addMorePages(), () => {
      this.#isTaking = false;
      this.update();
      this.#heading.focus();
    }, "quiet");
    const files = this.#takes.flatMap((take) => take.files);
    this.#stopLooking();
    if (files.length > 0) this.#looking = new Looking(files);
    fill(
      this.element,
      title,
      isAll && edition !== null && !concern && p(t.indexListsNoMore()),
      ...this.isTrial ? this.#takes.flatMap((take) => take.proofs).map((proof) => notice(proof, "good")) : [],
      ...this.#takes.map((take) => take.element),
      this.#looking?.element,
      ...this.#takes.map((take) => take.documentList),
      ...short,
      ...shut,
      ...omitted,
      ...[rivalry, stray, ...typos].map((words) => words && notice(words)),
      lacksIndex && p(t.addIndex()),
      blindSpots.length > 0 &&
        p(t.nothingReadIn()),
      ...troubleList(blindSpots),
      this.#forget,
      this.#takes.some((take) => take.hasKeyPhotos) && soft(t.deleteKeyPhotos()),
      row(back, this.#startAgain),
      copyStatus,
    );
    title.focus();
  }
}
