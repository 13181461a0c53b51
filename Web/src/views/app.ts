/** The things that the app does, and what belongs to the whole page. */

import { Remote } from "../core/remote.ts";
import { droppedFiles } from "../gather/dropped.ts";
import { Gathering } from "../gather/gathering.ts";
import { forgetPrinted } from "../paper/print.ts";
import { NewBinder } from "./binder/new.ts";
import { UpdateBinder } from "./binder/update.ts";
import { Check } from "./check.ts";
import { ask, button, fill, h, notice } from "./dom.ts";
import { Gather } from "./gather.ts";
import { guardLeaving } from "./leaving.ts";
import { Make } from "./make.ts";
import { Restore } from "./restore.ts";
import { guardTaps } from "./taps.ts";
import { worded } from "../language/languages.ts";
import * as t from "../words.ts";

/** A screen that makes pages. It keeps its work while another is shown, and `take`s dropped files. */
type Form = { element: HTMLElement; hasUnsavedWork: boolean; take(files: File[]): void; leave?(): void };
type Making = "binder" | "update" | "sheets";
type Mode = "restore" | "check" | Making;

export class App {
  #mode: Mode = "restore";
  #reading = this.#newReading();
  readonly #forms = new Map<Mode, Form>();
  readonly #tabs: [Mode, HTMLElement][];
  readonly #welcome = !IS_ON_PAPER &&
    h("p", { class: "welcome" }, button(t.newHere(), () => this.#show("binder"), "quiet"));
  #loss?: HTMLElement;

  constructor(nav: Element, private readonly main: Element) {
    const labels: [Mode, string][] = [["restore", t.restore()], ["check", t.checkMyPrintout()]];
    if (!IS_ON_PAPER) {
      labels.push(["binder", t.makeABinder()], ["update", t.updateABinder()], ["sheets", t.makeSheets()]);
    }
    this.#tabs = labels.map(([mode, label]) => [mode, button(label, () => this.#show(mode), "tab")]);
    fill(nav, ...this.#tabs.map(([, tab]) => tab));
    const hasLostWork = guardLeaving(() =>
      [this.#reading.restore, ...this.#forms.values()].some((view) => view.hasUnsavedWork)
    );
    if (hasLostWork) this.#loss = h("div", { class: "loss", role: "alert" }, notice(t.workWasLost()));
    this.#update();
    guardTaps(main);
    // Left to itself, a browser leaves the page to show a dropped file.
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", async (event) => {
      if (!event.dataTransfer?.types.includes("Files") && isBox(event.target)) return;
      event.preventDefault();
      if (!event.dataTransfer) return;
      const form = this.#forms.get(this.#mode);
      if (!form) this.#reading.gathering.add(await droppedFiles(event.dataTransfer));
      else if (event.dataTransfer.files.length > 0) form.take([...event.dataTransfer.files]);
    });
    document.addEventListener("paste", ({ clipboardData, target }) => {
      if (!clipboardData || this.#forms.has(this.#mode) || isBox(target)) return;
      const text = clipboardData.getData("text/plain");
      const files = clipboardData.files.length > 0
        ? [...clipboardData.files]
        : text
        ? [new File([text], worded(t.pasted()))]
        : [];
      this.#reading.gathering.add(files);
    });
  }

  #newReading(): { gathering: Gathering; gather: Gather; restore: Restore; check: Check } {
    const gathering = new Gathering();
    const gather = new Gather(gathering);
    gathering.onChange = () => this.#update();
    const startAgain = (): void => {
      gather.stopCamera();
      gathering.close();
      this.#reading = this.#newReading();
      this.#show("restore");
    };
    const restore = new Restore(gathering, gather, startAgain, () => {
      const forms = [...this.#forms.values()];
      if (!forms.some((form) => form.hasUnsavedWork) || ask(t.askForgetMaking())) {
        this.#forms.clear();
        Remote.stopAll();
      }
      startAgain();
    });
    const check = new Check(gathering, gather, () => {
      restore.isTrial = true;
      this.#show("restore");
    });
    return { gathering, gather, restore, check };
  }

  #newForm(mode: Making): Form | undefined {
    const check = (): void => this.#show("check");
    const again = (): void => {
      this.#forms.delete(mode);
      this.#show(mode);
    };
    return IS_ON_PAPER
      ? undefined
      : mode === "binder"
      ? new NewBinder(check, again)
      : mode === "update"
      ? new UpdateBinder(again)
      : new Make(check, again);
  }

  #show(mode: Mode): void {
    this.#forms.get(this.#mode)?.leave?.();
    this.#reading.gather.stopCamera();
    [this.#mode, this.#loss] = [mode, undefined];
    forgetPrinted();
    this.#update();
    this.main.querySelector("h1")?.focus();
  }

  #update(): void {
    const mode = this.#mode;
    for (const [own, tab] of this.#tabs) tab.setAttribute("aria-current", String(own === mode));
    if (mode === "restore" || mode === "check") {
      const isFirstScreen = mode === "restore" && this.#reading.gathering.isEmpty;
      fill(this.main, this.#loss, this.#reading[mode].element, isFirstScreen && this.#welcome);
      return this.#reading[mode].update();
    }
    const form = this.#forms.get(mode) ?? this.#newForm(mode)!;
    this.#forms.set(mode, form);
    fill(this.main, form.element);
  }
}

function isBox(target: EventTarget | null): boolean {
  return target instanceof HTMLTextAreaElement ||
    target instanceof HTMLInputElement && target.type !== "file";
}
