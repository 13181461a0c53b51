/** One new key sheet. It has its own file and its own print job, so that no printer can join it to another. */

import { faultIn } from "../make/key-sheet-check.ts";
import type { Printout } from "../make/maker.ts";
import { print } from "../paper/print.ts";
import { button, choice, download, fileButton, fill, h, notice, wordsFor } from "./dom.ts";

export class KeySheetView {
  readonly element: HTMLElement;
  readonly #tick = h("input", { type: "checkbox" });
  readonly #result = h("div", { class: "stack", role: "status" });

  /** Its words are not put on the screen. */
  constructor(private readonly sheet: Printout, private readonly number: number, stem: string) {
    const name = `key sheet ${number}`;
    this.element = h(
      "div",
      { class: "document" },
      h(
        "div",
        { class: "row" },
        button(`Print ${name}`, () => print(sheet.pages), "small"),
        button(`Save ${name}`, () => download(sheet.pdf, `${stem}.key-sheet-${number}.pdf`), "small"),
        fileButton(`Check a photo of ${name}`, ([photo]) => this.#check(photo!), "small", {}),
      ),
      this.#result,
      choice(`I have ${name} on paper`, this.#tick),
    );
  }

  /** A print dialog or a download can be cancelled unseen, so only a photo or the person can tell. */
  get isKept(): boolean {
    return this.#tick.checked;
  }

  async #check(photo: File): Promise<void> {
    fill(this.#result, h("p", { class: "soft" }, "Reading the photo."));
    const fault = await faultIn(photo, this.sheet).catch(wordsFor);
    this.#tick.checked = !fault;
    fill(this.#result, fault ? notice(fault, "bad") : notice(`Key sheet ${this.number} reads well.`, "good"));
  }
}
