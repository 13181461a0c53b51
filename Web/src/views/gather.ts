/** The three ways to bring pages in, and what came of them. Restoring and checking share it. */

import type { Words } from "../core/boundary.ts";
import type { Gathering, Trouble } from "../gather/gathering.ts";
import { Camera } from "./camera.ts";
import { button, fileButton, fill, h, inFull, notice, stack } from "./dom.ts";
import { omissions } from "./omissions.ts";
import { slips, Typing } from "./typing.ts";
import { Working } from "./working.ts";
import * as t from "../words.ts";

const MOST_TROUBLES_SHOWN = 50;

export class Gather {
  readonly controls = stack();
  readonly troubles = stack();
  /** Whether the camera stops once there is enough to restore. A check wants every code. */
  stopsAtEnough = true;
  readonly #add: HTMLElement;
  readonly #ways: HTMLElement;
  readonly #working: Working;
  #camera?: { view: Camera; version: number };
  #cameraFailure?: Words;
  #typing?: Typing;
  #isTyping = false;
  #shown = "";

  constructor(private readonly gathering: Gathering, { takesTyping = true } = {}) {
    this.#working = new Working(() => gathering.cancel());
    this.#add = fileButton(t.addPhotos(), (files) => gathering.add(files));
    this.#ways = h(
      "div",
      { class: "ways" },
      this.#add,
      // A page that was started from paper is given no camera.
      "mediaDevices" in navigator && button(t.useCamera(), () => this.#startCamera()),
      takesTyping && button(t.typeInstead(), () => this.startTyping()),
    );
  }

  get cameraFailure(): HTMLElement | undefined {
    return this.#cameraFailure && notice(this.#cameraFailure);
  }

  get isFilming(): boolean {
    return !!this.#camera;
  }

  /** Whether more is on its way, from a file or from the keyboard. */
  get isBusy(): boolean {
    return !!this.gathering.progress || this.#isTyping && !!this.#typing?.isMidWord;
  }

  stopCamera(): void {
    this.#camera?.view.stop();
  }

  /** The words of key sheets need not stay in view once they have done their work. */
  hideTyping(): void {
    this.#isTyping = false;
  }

  update(): void {
    const { progress, status, version } = this.gathering;
    const isEnough = status.sets.length > 0 && status.sets.every((set) => set.isReady);
    const isAll = status.sets.every((set) => set.read === set.count);
    if (isEnough && (this.stopsAtEnough || isAll) && this.#camera && this.#camera.version !== version) {
      this.stopCamera();
    }
    this.#add.classList.toggle("main", !isEnough);
    this.#typing?.update();

    fill(
      this.controls,
      this.#camera?.view.element ?? this.#ways,
      progress && this.#showProgress(progress),
      this.#isTyping && this.#typing?.element,
    );
    this.#showTroubles(isEnough && this.stopsAtEnough);
  }

  #showProgress({ name, done, total }: NonNullable<Gathering["progress"]>): HTMLElement {
    if (total <= 1) return this.#working.show(t.reading({ name }));
    return this.#working.show(
      t.readingOneOf({ name, number: Math.min(done + 1, total), total }),
      done / total,
    );
  }

  /** Once there is enough, a poor picture no longer matters. One that gave nothing may have shown another set. */
  #showTroubles(isEnough: boolean): void {
    const { status, skipped, progress } = this.gathering;
    const troubles = this.gathering.troubles.filter(({ isBlank }) =>
      !(isBlank && status.takesBlanksForBacks)
    );
    // To a check, the kit or an owner's page is no stray.
    const isChecked = status.kit?.isAlone ?? (status.hasVerdict && status.tone === "good");
    const stray = isChecked && !this.stopsAtEnough ? null : status.stray;
    const words = [this.#cameraFailure, stray, ...this.#isTyping ? [] : slips(status)];
    const facts = status.superseded.map(({ fact }) => notice(fact));
    const key = JSON.stringify([
      troubles.length,
      isEnough,
      words,
      !progress,
      skipped,
      status.absent,
      status.superseded,
    ]);
    if (key === this.#shown) return;
    this.#shown = key;
    const [pressing, past] = [true, false].map((side) =>
      troubles.filter(({ gaveNothing }) => (gaveNothing || !isEnough) === side)
    );
    fill(
      this.troubles,
      ...words.map((words) => words && h("div", { role: "alert" }, notice(words))),
      ...progress ? [] : omissions(this.gathering),
      ...facts,
      ...troubleList(pressing!),
      past!.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, t.picturesGaveLittle({ count: past!.length })),
          stack(...troubleList(past!)),
        ),
    );
  }

  #startCamera(): void {
    const view = new Camera(this.gathering, (failure) => {
      [this.#camera, this.#cameraFailure] = [undefined, failure];
      queueMicrotask(() => {
        this.gathering.onChange();
        if (document.activeElement === document.body) {
          this.#ways.querySelector("button")?.focus({ preventScroll: true });
        }
      });
    });
    [this.#camera, this.#cameraFailure] = [{ view, version: this.gathering.version }, undefined];
    this.gathering.onChange();
    view.element.querySelector("button")?.focus({ preventScroll: true });
  }

  startTyping(): void {
    this.#typing ??= new Typing(this.gathering);
    this.#isTyping = true;
    this.gathering.onChange();
    this.#typing.box.focus();
  }
}

export function troubleList(troubles: Trouble[]): HTMLElement[] {
  const shown = troubles.slice(-MOST_TROUBLES_SHOWN).map((trouble) =>
    h("p", { class: "notice warning" }, h("strong", {}, h("bdi", {}, trouble.name)), `: ${inFull(trouble)}`)
  );
  const rest = troubles.length - shown.length;
  return rest > 0 ? [notice(t.earlierGaveLittle({ count: rest })), ...shown] : shown;
}
