/** Who gets a key sheet, and how many of them it takes. */

import { FEWEST_KEY_SHEETS, USUAL_SPLIT } from "../../make/split.ts";
import { button, field, fill, h, p, PRIVATE, row, select, stack } from "../dom.ts";
import { languageSelect } from "../language.ts";
import * as t from "../../words.ts";

export class Holders {
  readonly element: HTMLElement;
  /** Until the core has said. */
  most = USUAL_SPLIT.total;
  readonly #boxes: HTMLInputElement[] = [];
  readonly #fields = stack();
  readonly #languages: HTMLSelectElement[] = [];
  readonly #languageFields = stack();
  readonly #needed = select({});
  readonly #add = button(t.addHolder(), () => this.#resize(this.total + 1, true), "small");
  readonly #drop = button(t.dropHolder(), () => this.#resize(this.total - 1, true), "small");

  constructor() {
    this.element = h(
      "fieldset",
      { class: "card" },
      h("legend", {}, t.whoHoldsKeys()),
      p(t.holdersHelp()),
      this.#fields,
      row(this.#add, this.#drop),
      field(t.keySheetsNeeded(), this.#needed),
      h("details", {}, h("summary", {}, t.otherLanguages()), this.#languageFields),
    );
    this.#resize(USUAL_SPLIT.total, false);
  }

  /** None if no name is given: the sheets then have lines to fill in by pen. */
  get names(): string[] {
    const names = this.#boxes.map(({ value }) => value.trim().normalize("NFC"));
    return names.some(Boolean) ? names : [];
  }

  get languageTags(): string[] {
    return this.#languages.map(({ value }) => value);
  }

  get total(): number {
    return this.#boxes.length;
  }

  get needed(): number {
    return Number(this.#needed.value);
  }

  #resize(total: number, takesFocus: boolean): void {
    const needed = Math.min(this.needed || USUAL_SPLIT.needed, total);
    if (total < this.total) {
      this.#boxes.pop();
      this.#fields.lastChild!.remove();
      this.#languages.pop();
      this.#languageFields.lastChild!.remove();
    }
    while (this.total < total) {
      const box = h("input", { ...PRIVATE, type: "text", autocapitalize: "words" });
      this.#fields.append(field(t.holder({ number: this.#boxes.push(box) }), box));
      const language = languageSelect(t.languageOfPages());
      this.#languageFields.append(
        field(t.sheetLanguage({ number: this.#languages.push(language) }), language),
      );
    }
    const counts = Array.from(
      { length: total - FEWEST_KEY_SHEETS + 1 },
      (_, position) => FEWEST_KEY_SHEETS + position,
    );
    fill(
      this.#needed,
      ...counts.map((count) => h("option", { value: count }, t.someOfAll({ needed: count, total }))),
    );
    this.#needed.value = String(needed);
    [this.#add.hidden, this.#drop.hidden] = [takesFocus && total >= this.most, total <= FEWEST_KEY_SHEETS];
    if (takesFocus) this.#boxes.at(-1)!.focus();
  }
}
