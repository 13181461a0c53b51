/** The three things that the app does, and what belongs to the whole page. */

import { droppedFiles } from "../gather/dropped.ts";
import { Gathering } from "../gather/gathering.ts";
import { forgetPrinted } from "../paper/print.ts";
import { Check } from "./check.ts";
import { button, fill } from "./dom.ts";
import { Gather } from "./gather.ts";
import { Make } from "./make.ts";
import { Restore } from "./restore.ts";
import { guardTaps } from "./taps.ts";
import * as t from "../words.ts";

const MODES = { restore: t.restore(), check: t.checkMyPrintout(), make: t.makeSheets() };
type Mode = keyof typeof MODES;

export class App {
  #mode: Mode = "restore";
  #reading = this.#newReading();
  #make?: Make;
  readonly #tabs = (Object.keys(MODES) as Mode[]).filter((mode) => !IS_ON_PAPER || mode !== "make").map((
    mode,
  ) => [mode, button(MODES[mode], () => this.#show(mode), "tab")] as const);

  constructor(nav: Element, private readonly main: Element) {
    fill(nav, ...this.#tabs.map(([, tab]) => tab));
    this.#update();
    guardTaps(main);
    addEventListener("beforeunload", (event) => {
      if (this.#reading.restore.hasUnsavedWork || this.#make?.hasUnsavedWork) event.preventDefault();
    });
    // Left to itself, a browser leaves the page to show a dropped file.
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", async (event) => {
      if (!event.dataTransfer?.types.includes("Files") && isBox(event.target)) return;
      event.preventDefault();
      if (!event.dataTransfer) return;
      if (this.#mode !== "make") this.#reading.gathering.add(await droppedFiles(event.dataTransfer));
      else if (event.dataTransfer.files.length > 0) this.#make?.choose([...event.dataTransfer.files]);
    });
    document.addEventListener("paste", ({ clipboardData, target }) => {
      if (!clipboardData || this.#mode === "make" || isBox(target)) return;
      const text = clipboardData.getData("text/plain");
      const files = clipboardData.files.length > 0
        ? [...clipboardData.files]
        : text
        ? [new File([text], t.pasted())]
        : [];
      this.#reading.gathering.add(files);
    });
  }

  #newReading(): { gathering: Gathering; gather: Gather; restore: Restore; check: Check } {
    const gathering = new Gathering();
    const gather = new Gather(gathering);
    gathering.onChange = () => this.#update();
    const restore = new Restore(gathering, gather, () => {
      gather.stopCamera();
      gathering.close();
      this.#reading = this.#newReading();
      this.#show("restore");
    });
    return { gathering, gather, restore, check: new Check(gathering, gather, () => this.#show("restore")) };
  }

  #show(mode: Mode): void {
    this.#mode = mode;
    this.#reading.gather.stopCamera();
    forgetPrinted();
    this.#update();
    this.main.querySelector("h1")?.focus();
  }

  #update(): void {
    for (const [mode, tab] of this.#tabs) tab.setAttribute("aria-current", String(mode === this.#mode));
    if (this.#mode === "make") {
      if (IS_ON_PAPER) return;
      this.#make ??= new Make(() => this.#show("check"), () => {
        this.#make = undefined;
        this.#show("make");
      });
      return fill(this.main, this.#make.element);
    }
    const view = this.#reading[this.#mode];
    fill(this.main, view.element);
    view.update();
  }
}

function isBox(target: EventTarget | null): boolean {
  return target instanceof HTMLTextAreaElement ||
    target instanceof HTMLInputElement && target.type !== "file";
}
